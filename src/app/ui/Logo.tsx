import type { ReactElement } from 'react';

export function Logo({ size }: { readonly size: number }): ReactElement {
  return (
    <svg viewBox="0 0 24 24" width={size} height={size} aria-hidden>
      <rect x="2" y="16" width="20" height="5" rx="1.2" fill="var(--memory)" />
      <rect x="8" y="9.5" width="14" height="5" rx="1.2" fill="var(--rule)" />
      <rect x="14" y="3" width="8" height="5" rx="1.2" fill="var(--skill)" />
    </svg>
  );
}
