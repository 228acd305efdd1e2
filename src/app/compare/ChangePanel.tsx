import { ChevronRight } from 'lucide-react';
import { memo, type ReactElement, useState } from 'react';
import {
  changeOf,
  type CompactionState,
  type Comparison,
  mapBoth,
  type PassageChange,
  type PathGroup,
  SIDES,
  type SkillChange,
} from '../../analysis/compare/comparison.ts';
import {
  describeCauses,
  describeMoments,
  describePaths,
  describeRoute,
  describeSkill,
  describeSource,
  isLost,
  savesNothing,
  skillTokens,
} from '../../analysis/compare/wording.ts';
import { pathAndLine, SEVERITY_NOUNS } from '../../analysis/findings/wording.ts';
import { groupBy } from '../../common/collections.ts';
import { code, formatChange, formatNumber, formatShort, listOf, plural } from '../../common/format.ts';
import { totalTokens } from '../../model/categories.ts';
import { titleOf } from '../../model/finding-codes.ts';
import type { Finding } from '../../model/finding.ts';
import { SEVERITY_TONES } from '../findings/FindingsCount.tsx';
import { moveCursor, useChoice } from '../state/store.ts';
import type { Choices } from '../state/workspace.ts';
import { Segments } from '../ui/controls.tsx';
import { Badge, Change, PathLabel, Sentence, Swatch } from '../ui/marks.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { Group, type ListProps, Remark, Row } from './ChangeRow.tsx';
import { HarmList } from './HarmList.tsx';
import { SIDE_LABELS } from './sides.ts';
import styles from './ChangePanel.module.css';

/** What a reviewer must know comes first. */
const FATES = [
  { fate: 'lost', title: 'No longer loads anywhere', tone: 'bad' },
  { fate: 'futile', title: 'Moved, but saves nothing', tone: 'warn' },
  { fate: 'deleted', title: 'Deleted' },
  { fate: 'moved', title: 'Moved' },
  { fate: 'edited', title: 'Edited' },
  { fate: 'added', title: 'Added' },
  { fate: 'deduplicated', title: 'Deleted, but still said elsewhere' },
] as const;

function fateOf(passage: PassageChange): (typeof FATES)[number]['fate'] {
  if (isLost(passage)) return 'lost';
  return savesNothing(passage) ? 'futile' : passage.kind;
}

function PassageList(props: ListProps): ReactElement {
  const {
    comparison: { passages, lost, harms },
    onShow,
  } = props;
  if (passages.length + harms.length === 0) return <Remark>No text was moved, edited, added or deleted.</Remark>;
  const byFate = groupBy(
    passages.toSorted((a, b) => b.tokens - a.tokens),
    fateOf,
  );
  const reasons = new Map(lost.map(({ source, reason }) => [source, reason]));
  return (
    <>
      <HarmList {...props} />
      {FATES.map(({ fate, ...heading }) => {
        const items = byFate.get(fate) ?? [];
        return (
          <Group key={fate} {...heading} aside={plural(totalTokens(items), 'token')} items={items}>
            {(passage) => (
              <Row
                title={
                  <>
                    <span className="truncate">{passage.title}</span>{' '}
                    {fate !== 'lost' && <Badge>{describeMoments(passage)}</Badge>}
                  </>
                }
                aside={formatNumber(passage.tokens)}
                details={[
                  describeRoute(passage) + (passage.reworded ? ', with edits' : ''),
                  fate === 'lost' ? (reasons.get(passage.after?.source ?? '') ?? '') : '',
                ]}
                onOpen={() => onShow({ passage })}
              />
            )}
          </Group>
        );
      })}
    </>
  );
}

function ReadRow({ group, atStart }: { readonly group: PathGroup; readonly atStart: number }): ReactElement {
  const [expanded, setExpanded] = useState(false);
  const { paths, change, bySource } = group;
  return (
    <>
      <Row
        title={
          <>
            <Sentence as="span" className="truncate" text={describePaths(paths)} />
            <ChevronRight aria-hidden className="chevron" />
          </>
        }
        aside={<Change tokens={change} />}
        details={[
          describeCauses(bySource),
          atStart === 0 ? '' : `With the start, ${formatChange(change + atStart)} in all.`,
        ]}
        expanded={expanded}
        onOpen={() => setExpanded(!expanded)}
      />
      {expanded && (
        <ShortList items={paths} initially={12} className={styles.paths}>
          {(path) => <PathLabel path={path} />}
        </ShortList>
      )}
    </>
  );
}

function ReadList({ comparison: { paths, unchangedPaths, start } }: ListProps): ReactElement {
  if (paths.length === 0) return <Remark>Reading any file pulls in what it did before.</Remark>;
  return (
    <>
      <Group title="First read of a file" aside="Change" items={paths}>
        {(group) => <ReadRow group={group} atStart={changeOf(start)} />}
      </Group>
      {unchangedPaths > 0 && <Remark>No change for {plural(unchangedPaths, 'other file')}.</Remark>}
    </>
  );
}

function describeSizes(change: SkillChange): string {
  const { entry, invoke } = skillTokens(change);
  const [listed, invoked] = [entry, invoke].map((both) => Object.values(mapBoth(both, formatNumber)).join(' → '));
  return `Invoked ${invoked} · in the list at start ${listed}`;
}

function describeLosses({ cut, dropped }: CompactionState): string[] {
  const named = (names: readonly string[]): string => listOf(names.map(code), 6);
  const losses = [cut.length > 0 && `Cuts ${named(cut)}.`, dropped.length > 0 && `Drops ${named(dropped)}.`];
  return [losses.filter(Boolean).join(' ') || 'No skill is cut or dropped.'];
}

function SkillList({ comparison: { skills, compaction }, onOpen }: ListProps): ReactElement {
  return (
    <>
      {skills.length === 0 && <Remark>Every skill is listed and invoked as it was before.</Remark>}
      <Group title="Skills that changed" aside="When invoked" items={skills}>
        {(change) => {
          const { name = '', source = '' } = change.after ?? change.before ?? {};
          return (
            <Row
              title={
                <>
                  <Swatch category="skill" /> <span>{name}</span>{' '}
                  <Sentence as="span" className="faint truncate" text={describeSkill(change)} />
                </>
              }
              aside={<Change tokens={changeOf(skillTokens(change).invoke)} />}
              details={[describeSizes(change)]}
              onOpen={() => onOpen(source)}
            />
          );
        }}
      </Group>
      {compaction && (
        <Group title="The scenario’s compaction" aside="Sent again" items={SIDES}>
          {(side) => (
            <Row
              title={SIDE_LABELS[side]}
              aside={formatNumber(compaction[side].tokens)}
              details={describeLosses(compaction[side])}
              onOpen={() => moveCursor(compaction.step)}
            />
          )}
        </Group>
      )}
    </>
  );
}

function FindingList({ comparison: { findings }, onOpen }: ListProps): ReactElement {
  const { added, fixed } = findings;
  if (added.length + fixed.length === 0) return <Remark>No finding is fixed, and none is new.</Remark>;

  function newRow(finding: Finding): ReactElement {
    const { code, severity, message, fix, source } = finding;
    return (
      <Row
        title={titleOf(code)}
        aside={<Badge tone={SEVERITY_TONES[severity]}>{SEVERITY_NOUNS[severity]}</Badge>}
        details={[pathAndLine(finding), `${message} ${fix}`]}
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
          <Row
            title={titleOf(finding.code)}
            aside={<Badge tone="good">fixed</Badge>}
            details={[pathAndLine(finding)]}
          />
        )}
      </Group>
    </>
  );
}

function FileList({ comparison: { sources }, onShow }: ListProps): ReactElement {
  if (sources.length === 0) return <Remark>Every source has the same text on both sides.</Remark>;
  return (
    <Group title="Sources that changed" aside="Loads" items={sources}>
      {(change) => (
        <Row
          title={
            <>
              <Swatch category={change.category} /> <PathLabel path={change.label} />
            </>
          }
          aside={<Badge tone={change.after?.moment === 'never' ? 'bad' : 'plain'}>{describeMoments(change)}</Badge>}
          details={[describeSource(change)]}
          onOpen={() => onShow({ change })}
        />
      )}
    </Group>
  );
}

type Tab = Choices['compareTab'];

const LISTS = { Text: PassageList, Paths: ReadList, Skills: SkillList, Findings: FindingList, Files: FileList };

function countsOf({ passages, paths, skills, findings, sources }: Comparison): Record<Tab, number> {
  return {
    Text: passages.length,
    Paths: paths.length,
    Skills: skills.length,
    Findings: findings.added.length + findings.fixed.length,
    Files: sources.length,
  };
}

/** Everything that differs, whatever the cursor. */
export const ChangePanel = memo(function ChangePanel(props: ListProps): ReactElement {
  const [tab, showTab] = useChoice('compareTab');
  const options = Object.entries(countsOf(props.comparison)).map(([name, count]) => ({
    value: name as Tab,
    label: (
      <>
        {name} <span className={`${styles.count} figure`}>{formatShort(count)}</span>
      </>
    ),
  }));
  const List = LISTS[tab];
  return (
    <section aria-label="What changed" className={styles.panel}>
      <div className={styles.tabs}>
        <Segments label="Kind of change" value={tab} options={options} onChange={showTab} />
      </div>
      <div key={tab} role="group" aria-label={tab} tabIndex={0} className={styles.lists}>
        <List {...props} />
      </div>
    </section>
  );
});
