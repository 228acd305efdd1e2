import type { ReactElement } from 'react';
import { plural } from '../../../common/format.ts';
import type { RefactorKind, RefactorOptions, Suggestion } from '../../../model/refactor.ts';
import { useAnswer } from '../../engine/use-answer.ts';
import { Segments, Switch } from '../../ui/controls.tsx';
import styles from './refactor.module.css';

const DESTINATIONS = [
  { value: 'rule', label: 'Scoped rule' },
  { value: 'nested', label: 'Nested file' },
  { value: 'skill', label: 'Skill' },
  { value: 'page', label: 'Page' },
] as const;

const TEXT_FIELDS = [
  { key: 'globs', label: 'Paths', placeholder: 'src/api/**, **/*.sql' },
  { key: 'folder', label: 'Folder', placeholder: 'packages/api' },
  { key: 'name', label: 'Name' },
  { key: 'newPath', label: 'New path' },
  { key: 'replacement', label: 'Write instead' },
] satisfies { key: keyof RefactorOptions; label: string; placeholder?: string }[];

const FOLDERS = 'refactor-folders';

function FolderList({ search }: { readonly search: string }): ReactElement {
  const folders = useAnswer('startFolders', search).data?.filter(({ folder }) => folder !== '');
  return (
    <datalist id={FOLDERS}>
      {folders?.map(({ folder }) => (
        <option key={folder}>{folder}</option>
      ))}
    </datalist>
  );
}

interface OptionFieldsProps {
  readonly kind: RefactorKind;
  readonly suggestion: Suggestion;
  /** What the user has set, which is ahead of the suggestion while they type. */
  readonly given: RefactorOptions;
  readonly onChange: (given: RefactorOptions) => void;
}

/** A field for each option that the refactor uses. */
export function OptionFields({ kind, suggestion, given, onChange }: OptionFieldsProps): ReactElement {
  const { options, lines } = suggestion;
  const set = (patch: RefactorOptions): void => onChange({ ...given, line: options.line, ...patch });
  const line = lines?.find((choice) => choice.line === given.line)?.line ?? options.line;
  const outermost = (lines ?? []).reduce((least, { depth }) => Math.min(least, depth), Infinity);
  return (
    <>
      {lines && lines.length > 0 && (
        <label className={styles.field}>
          <span className="small-print soft">{kind === 'split-skill' ? 'Move everything from' : 'Section'}</span>
          {/* Another section calls for other paths and another name. */}
          <select value={line} onChange={(event) => onChange({ line: Number(event.target.value) })}>
            {lines.map((choice) => (
              <option key={choice.line} value={choice.line}>
                {`${'\u2003'.repeat(choice.depth - outermost)}${choice.label} · ${plural(choice.tokens, 'token')}${choice.suggested ? ' · suggested' : ''}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {options.to && (
        <div className={styles.field}>
          <span className="small-print soft">Move it to</span>
          <Segments
            label="Move it to"
            value={given.to ?? options.to}
            options={DESTINATIONS}
            onChange={(to) => set({ to })}
          />
        </div>
      )}
      {TEXT_FIELDS.filter(({ key }) => options[key] !== undefined).map(({ key, label, placeholder }) => (
        <label key={key} className={styles.field}>
          <span className="small-print soft">{label}</span>
          <input
            value={given[key] ?? options[key]}
            placeholder={placeholder}
            list={key === 'folder' ? FOLDERS : undefined}
            spellCheck={false}
            autoComplete="off"
            onChange={(event) => set({ [key]: event.target.value })}
          />
        </label>
      ))}
      {options.folder !== undefined && <FolderList search={given.folder ?? options.folder} />}
      {options.description !== undefined && (
        <label className={styles.field}>
          <span className="small-print soft">Description: what it does, and when to use it</span>
          <textarea
            rows={3}
            value={given.description ?? options.description}
            onChange={(event) => set({ description: event.target.value })}
          />
        </label>
      )}
      {options.bundle !== undefined && (
        <Switch checked={given.bundle ?? options.bundle} onChange={(bundle) => set({ bundle })}>
          Take the rest of its folder along
        </Switch>
      )}
    </>
  );
}
