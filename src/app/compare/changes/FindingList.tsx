import type { ReactElement } from 'react';
import { placeOf } from '../../../insights/compare/wording.ts';
import { titleOf } from '../../../insights/findings/codes.ts';
import type { Finding } from '../../../insights/findings/finding.ts';
import { Badge } from '../../ui/marks.tsx';
import type { ListProps } from './list-props.ts';
import { Group, Remark, Row } from './Row.tsx';

const TONES = { error: 'bad', warning: 'warn', info: 'plain' } as const;

export function FindingList({ comparison: { findings }, onOpen }: ListProps): ReactElement {
  const { added, fixed } = findings;
  if (added.length + fixed.length === 0) return <Remark>No finding is fixed, and none is new.</Remark>;

  function newRow(finding: Finding): ReactElement {
    const { code, severity, message, fix, source } = finding;
    return (
      <Row
        title={titleOf(code)}
        aside={<Badge tone={TONES[severity]}>{severity}</Badge>}
        details={[placeOf(finding), `${message} ${fix}`]}
        onOpen={source === undefined ? undefined : () => onOpen(source)}
      />
    );
  }

  return (
    <>
      <Group title="New findings" items={added}>
        {newRow}
      </Group>
      <Group title="Fixed findings" items={fixed}>
        {(finding) => (
          <Row title={titleOf(finding.code)} aside={<Badge tone="good">fixed</Badge>} details={[placeOf(finding)]} />
        )}
      </Group>
    </>
  );
}
