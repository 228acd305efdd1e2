import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import {
  ASSUMPTION_LABELS,
  type Assumptions,
  type CostBasis,
  costOf,
  formatDollars,
  numberKindOf,
  sessionsPerMonth,
} from '../../analysis/cost/cost.ts';
import { measuredUsage } from '../../analysis/usage/totals.ts';
import { formatNumber, plural } from '../../common/format.ts';
import { modelLabel } from '../../model/client.ts';
import { useAnswer, useModel } from '../engine/use-answer.ts';
import { change } from '../state/history.ts';
import { showView, useClient, useStore } from '../state/store.ts';
import { EMPTY_WORKSPACE, pick } from '../state/workspace.ts';
import { Button } from '../ui/Button.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import styles from './CostPanel.module.css';

type AssumptionKey = keyof Assumptions;

const PRICE_KEYS: readonly AssumptionKey[] = ['input', 'cacheWrite', 'cacheRead'];

function assume(model: string, key: AssumptionKey, value: number): void {
  const { teamUsage, prices } = useStore.getState();
  if (key === 'onDemandTokens') change({ onDemandTokens: value }, key);
  else if (PRICE_KEYS.includes(key))
    change({ prices: { ...prices, [model]: { ...prices[model], [key]: value } } }, key);
  else change({ teamUsage: { ...teamUsage, [key]: value } }, key);
}

function resetAssumptions(): void {
  change(pick(EMPTY_WORKSPACE, ['teamUsage', 'prices', 'onDemandTokens']));
}

interface Costing {
  readonly basis: CostBasis;
  readonly assumptions: Assumptions;
  readonly isChanged: boolean;
  /** The number of real sessions that take the place of the guesses. */
  readonly measuredIn: number;
}

export function useCosting(): Costing | undefined {
  const basis = useAnswer('cost').data;
  const model = useModel();
  const given = useStore(
    useShallow(({ teamUsage, prices, onDemandTokens }) => ({
      ...teamUsage,
      ...prices[model],
      ...(onDemandTokens !== undefined && { onDemandTokens }),
    })),
  );
  const digest = useStore((state) => state.transcripts);
  if (!basis) return undefined;
  const assumptions = { ...basis.defaults, ...(digest && measuredUsage(digest)), ...given };
  return { basis, assumptions, isChanged: Object.keys(given).length > 0, measuredIn: digest?.sessions.length ?? 0 };
}

const USAGE_KEYS = (Object.keys(ASSUMPTION_LABELS) as AssumptionKey[]).filter((key) => !PRICE_KEYS.includes(key));

function Field({ name, value }: { readonly name: AssumptionKey; readonly value: number }): ReactElement {
  const model = useModel();
  return (
    <NumberField
      kind={numberKindOf(name)}
      value={value}
      onChange={(typed) => typed !== undefined && assume(model, name, typed)}
    >
      {(input) => (
        <label className={styles.field}>
          {ASSUMPTION_LABELS[name]}
          {input}
        </label>
      )}
    </NumberField>
  );
}

export function CostPanel({ basis, assumptions, isChanged, measuredIn }: Costing): ReactElement {
  const [isOpen, setOpen] = useState(isChanged);
  const { session, month, monthWithoutCache, parts } = costOf(basis, assumptions);
  const client = useClient();
  const inUse = useAnswer('models').data?.inUse;
  const pricedAs = inUse
    ? ` of ${client.findModel(inUse.model)?.pricedAs ?? modelLabel(client, inUse.model, inUse.modelChoice)}`
    : '';
  const lines = [
    ['Loaded at start', parts.start],
    ['Loaded on demand', parts.onDemand],
    ...(parts.repeated > 0 ? [['Added again and again', parts.repeated] as const] : []),
    ['Without caching', monthWithoutCache],
  ] as const;
  const fields = (keys: readonly AssumptionKey[]): ReactElement[] =>
    keys.map((key) => <Field key={key} name={key} value={assumptions[key]} />);
  return (
    <section className={styles.panel} aria-label="Cost">
      <div className={styles.summary}>
        <div>
          <p aria-live="polite">
            <strong className="figure">{formatDollars(month)}</strong> a month for your files
          </p>
          <p className="small-print">
            {formatDollars(session)} a session, {plural(sessionsPerMonth(assumptions), 'session')},{' '}
            {measuredIn > 0 ? `measured from ${formatNumber(measuredIn)}` : 'by round guesses'}
          </p>
        </div>
        <dl className={styles.parts}>
          {lines.map(([label, dollars]) => (
            <div key={label}>
              <dt className="small-print">{label}</dt>
              <dd className="figure">{formatDollars(dollars)}</dd>
            </div>
          ))}
        </dl>
        <Button
          look="quiet"
          icon={isOpen ? ChevronDown : ChevronRight}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          Assumptions
        </Button>
      </div>
      {isOpen && (
        <div className={styles.inputs}>
          <fieldset>
            <legend className="eyebrow">The team</legend>
            {fields(USAGE_KEYS.slice(0, 3))}
          </fieldset>
          <fieldset>
            <legend className="eyebrow">A session</legend>
            {fields(USAGE_KEYS.slice(3))}
          </fieldset>
          <fieldset>
            <legend className="eyebrow">Dollars a million tokens</legend>
            {fields(PRICE_KEYS)}
          </fieldset>
          <div className={styles.note}>
            <p className="small-print">
              API prices{pricedAs}, which may be out of date. The client’s baseline, the conversation and anything of
              unknown size are left out.
              {measuredIn === 0 && ' On demand, the guess is one read, one skill and the tool hooks of 30 calls.'}
            </p>
            {measuredIn === 0 && !client.lacks.includes('transcripts') && (
              <Button onClick={() => showView('usage')}>Measure from transcripts</Button>
            )}
            {isChanged && <Button onClick={resetAssumptions}>Reset assumptions</Button>}
          </div>
        </div>
      )}
    </section>
  );
}
