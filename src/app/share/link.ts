import { InputError, refuseNewerVersion } from '../../repo/input-error.ts';
import { type State, VIEWS } from '../state/store.ts';

const LINK_VERSION = 1;

/** Where someone is in the workspace. */
export type Position = Pick<State, 'view' | 'cursor' | 'selection' | 'swapped' | 'presenting' | 'lesson'>;

/** A bundled sample, or the name of something that only its owner can drop. */
export type Named = { readonly sample: string } | { readonly name: string };

export interface Link {
  readonly repo: Named;
  readonly before?: Named;
  readonly position: Position;
  readonly model?: string;
  /** The rest of the scenario, packed. */
  readonly scenario?: string;
}

const SAMPLE = /^(lessons\/)?[\w-]{1,80}$/;
const NAME = /^.{1,255}$/s;
const NUMBER = /^\d{1,9}$/;

export function formatLink({ repo, before, position, model, scenario }: Link): string {
  const { view, cursor, selection, swapped, presenting, lesson } = position;
  const fields = {
    v: LINK_VERSION,
    ...('sample' in repo ? repo : { repo: repo.name }),
    ...(before && ('sample' in before ? { beforeSample: before.sample } : { before: before.name })),
    lesson: lesson?.id,
    page: lesson?.page,
    view,
    step: cursor,
    model,
    source: selection?.source,
    line: selection?.line,
    swap: swapped ? 1 : undefined,
    present: presenting ? 1 : undefined,
    scenario,
  };
  const given = Object.entries(fields).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return `#${new URLSearchParams(given).toString()}`;
}

export function damagedLink(part: string): InputError {
  return new InputError(`Its ${part} is damaged. A link can get cut short when it is sent; ask for it again.`);
}

/** Reads a URL's fragment, which anyone may have written. Undefined where it is no link of ours. */
export function parseLink(fragment: string): Link | undefined {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  function field(key: string, shape: RegExp): string | undefined {
    const value = fields.get(key) ?? undefined;
    if (value !== undefined && !shape.test(value)) throw damagedLink(`\`${key}\``);
    return value;
  }
  function named(sampleKey: string, nameKey: string): Named | undefined {
    const [sample, name] = [field(sampleKey, SAMPLE), field(nameKey, NAME)];
    return sample === undefined ? (name === undefined ? undefined : { name }) : { sample };
  }

  const version = field('v', /^[1-9]\d{0,8}$/);
  if (version === undefined) return undefined;
  refuseNewerVersion('It', Number(version), LINK_VERSION);
  const lesson = field('lesson', SAMPLE);
  const repo = named('sample', 'repo') ?? (lesson && { sample: `lessons/${lesson}` });
  const view = VIEWS.find((name) => name === (fields.get('view') ?? VIEWS[0]));
  if (!repo || !view) throw damagedLink(repo ? '`view`' : 'repository');
  const [source, line] = [field('source', /^.{1,5000}$/s), field('line', /^(cut|\d{1,9})$/)];
  const position: Position = {
    view,
    cursor: Number(field('step', NUMBER) ?? 0),
    selection:
      source === undefined ? undefined : { source, line: line === undefined || line === 'cut' ? line : Number(line) },
    swapped: field('swap', /^1$/) !== undefined,
    presenting: field('present', /^1$/) !== undefined,
    lesson: lesson === undefined ? undefined : { id: lesson, page: Number(field('page', NUMBER) ?? 0) },
  };
  return {
    repo,
    before: named('beforeSample', 'before'),
    position,
    model: field('model', /^[\w.[\]-]{1,80}$/),
    scenario: field('scenario', /^[\w-]+$/),
  };
}
