import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Comparison } from '../../insights/compare/comparison.ts';
import { comparisonMarkdown } from '../../insights/compare/markdown.ts';
import { notifyFailure } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { useSides } from './sides.ts';

const COPIED_MS = 2000;

export function CopyMarkdown({ comparison }: { readonly comparison: Comparison }): ReactElement {
  const [copied, setCopied] = useState(false);
  const { names } = useSides();
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(comparisonMarkdown({ ...comparison, names }));
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <Button
      icon={copied ? Check : Copy}
      onClick={() => void copy().catch((error: unknown) => notifyFailure('The browser did not allow copying', error))}
    >
      Copy as Markdown
      <span role="status" className="visually-hidden">
        {copied && 'Copied'}
      </span>
    </Button>
  );
}
