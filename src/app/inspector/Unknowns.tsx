import type { ReactElement } from 'react';
import { UnknownField } from '../setup/UnknownField.tsx';
import { ShortList } from '../ui/ShortList.tsx';
import { Part } from './Part.tsx';
import type { Unknown } from '../../session/session.ts';

export function Unknowns({ unknowns }: { readonly unknowns: readonly Unknown[] }): ReactElement | null {
  if (unknowns.length === 0) return null;
  return (
    <Part title="What files cannot tell">
      <ShortList items={unknowns} initially={4}>
        {(unknown) => (
          <UnknownField unknown={unknown.kind === 'hook-output' ? { ...unknown, label: 'Its output' } : unknown} />
        )}
      </ShortList>
    </Part>
  );
}
