// Settings that come in layers, where a later file beats an earlier one key by key.
import { parse, type ParseError } from 'jsonc-parser';
import { listOf } from '../../../common/format.ts';
import { lineFinder, withoutByteOrderMark } from '../../../formats/text.ts';
import { asData, asString, asStrings, type Data, isData } from '../../../formats/values.ts';
import type { Disk } from '../../../repo/disk.ts';
import { childPath } from '../../../repo/path.ts';
import type { Finder, SettingsFile } from './finder.ts';

/** Reads those of the paths that exist, as JSON with comments. */
export function readJsonSettings(
  finder: Finder,
  paths: readonly string[],
  { allowTrailingComma }: { readonly allowTrailingComma: boolean },
): Promise<SettingsFile[]> {
  function parseText(saved: string): Data {
    const [text, errors] = [withoutByteOrderMark(saved), [] as ParseError[]];
    const data: unknown = parse(text, errors, { allowTrailingComma, allowEmptyContent: true }) ?? {};
    if (errors[0]) throw new Error(`It is not valid JSON at line ${lineFinder(text)(errors[0].offset)}.`);
    if (!isData(data)) throw new Error('It is not a JSON object.');
    return data;
  }
  return finder.settings(paths, parseText);
}

/** `key` has dots between its parts. */
export function valueAt({ data }: SettingsFile, key: string): unknown {
  return key.split('.').reduce<unknown>((value, part) => asData(value)[part], data);
}

function merged(earlier: unknown, later: unknown): unknown {
  if (!isData(earlier) || !isData(later)) return later ?? earlier;
  return Object.fromEntries(
    Object.keys({ ...earlier, ...later }).map((key) => [key, merged(earlier[key], later[key])]),
  );
}

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' ? Object.keys(value ?? {}).length === 0 : !value;

const leftOut = (path: string, what: string): string => `\`${path}\` has ${what}, which these figures leave out.`;

/** A sentence for each file of a folder whose effect is not modelled. `labels` says what each file holds. */
export function fileCaveats(disk: Disk, folder: string, labels: Readonly<Record<string, string>>): string[] {
  return Object.entries(labels).flatMap(([name, label]) => {
    const path = childPath(folder, name);
    return disk.kind(path) ? leftOut(path, label) : [];
  });
}

export class Settings {
  readonly files: readonly SettingsFile[];

  /** `paths` are those that a session reads, the weakest first. */
  constructor(all: readonly SettingsFile[], paths: readonly string[]) {
    this.files = paths.flatMap((path) => all.filter((file) => file.path === path));
  }

  /** The file that decides a key. */
  fileOf(key: string): SettingsFile | undefined {
    return this.files.findLast((file) => valueAt(file, key) !== undefined);
  }

  value(key: string): unknown {
    return this.files.map((file) => valueAt(file, key)).reduce(merged, undefined);
  }

  text(key: string): string | undefined {
    return asString(this.value(key));
  }

  number(key: string): number | undefined {
    const value = this.value(key);
    return typeof value === 'number' && value >= 0 ? value : undefined;
  }

  /** For a list that each file adds to. */
  union(key: string): string[] {
    return [...new Set(this.files.flatMap((file) => asStrings(valueAt(file, key))))];
  }

  /** A key's text with the file that decides it. */
  named(key: string): { name: string; path: string } | undefined {
    const [name, path] = [this.text(key), this.fileOf(key)?.path];
    return name && path ? { name, path } : undefined;
  }

  /** A sentence for each file that sets keys whose effect is not modelled. `labels` says what each key holds. */
  caveats(labels: Readonly<Record<string, string>>): string[] {
    return this.files.flatMap((file) => {
      const set = Object.entries(labels).flatMap(([key, label]) => (isEmpty(valueAt(file, key)) ? [] : label));
      return set.length > 0 ? leftOut(file.path, listOf([...new Set(set)])) : [];
    });
  }
}
