import { CircleCheck, Equal, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { changeOf } from '../../insights/compare/both.ts';
import type { Comparison } from '../../insights/compare/comparison.ts';
import { keyFigures } from '../../insights/compare/outline.ts';
import { formatNumber } from '../../insights/format.ts';
import { Sentence } from '../ui/Sentence.tsx';
import { Change } from './Change.tsx';
import styles from './VerdictBand.module.css';

const ICONS = { plain: Equal, good: CircleCheck, warn: TriangleAlert, bad: OctagonAlert };

export function VerdictBand({ comparison }: { readonly comparison: Comparison }): ReactElement {
  const { tone, headline, remarks } = comparison.verdict;
  const Icon = ICONS[tone];
  return (
    <section aria-label="Verdict" className={styles.band} data-tone={tone}>
      <div className={styles.words}>
        <Icon aria-hidden />
        <h2>{headline}</h2>
        <p>
          <Sentence text={remarks.join(' ')} />
        </p>
      </div>
      <dl className={styles.figures}>
        {keyFigures(comparison).map((figure) => (
          <div key={figure.label}>
            <dt>{figure.label}</dt>
            <dd>
              <Change tokens={changeOf(figure)} />
            </dd>
            <dd className="figure">
              {formatNumber(figure.before)} → {formatNumber(figure.after)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
