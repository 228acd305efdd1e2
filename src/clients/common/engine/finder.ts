import type { MarkdownFile } from '../../../formats/frontmatter.ts';
import type { Reader } from '../../../formats/reader.ts';
import type { Data } from '../../../formats/values.ts';
import type { Category, DocumentSource, Scope, Source } from '../../../model/source.ts';
import type { Disk } from '../../../repo/disk.ts';
import { isInRepository } from '../../../repo/locations.ts';
import { childPath, lastName, parentPath, stemOf } from '../../../repo/path.ts';
import type { FileTree } from '../../../repo/tree.ts';

const CATEGORIES = {
  memory: 'memory',
  import: 'memory',
  rule: 'rule',
  skill: 'skill',
  command: 'skill',
  agent: 'agent',
  'system-prompt': 'style',
} as const satisfies Record<string, Category>;

export type FileKind = keyof typeof CATEGORIES;

/** A source that is a whole file. Its `body` is all of the file, unless the client's `discover` says otherwise. */
export interface FileSource extends DocumentSource {
  readonly realPath: string;
}

export interface SettingsFile {
  readonly path: string;
  readonly raw: string;
  readonly data: Data;
  /** Why it could not be parsed. Its data is then empty. */
  readonly error?: string;
}

/** What looks like instructions for some agent. The first match decides. */
const INSTRUCTIONS: readonly (readonly [RegExp, FileKind])[] = [
  [/(^|\/)SKILL\.md$/, 'skill'],
  [/(^|\/)\.(claude|cursor|windsurf|agents)\/rules\/.*\.mdc?$|(^|\/)\.github\/instructions\/.*\.md$/, 'rule'],
  [/(^|\/)((CLAUDE|AGENTS|GEMINI)(\.local|\.override)?\.md|\.(cursor|windsurf|cline)rules)$/, 'memory'],
  [/(^|\/)\.github\/copilot-instructions\.md$/, 'memory'],
  [/(^|\/)\.claude\/commands\/.*\.md$/, 'command'],
  [/(^|\/)\.claude\/agents\/.*\.md$/, 'agent'],
];

/** Few paths end as these do, and that is quickly tested. */
const ANY_INSTRUCTIONS = new RegExp(`(mdc?|rules)$(?<=${INSTRUCTIONS.map(([{ source }]) => source).join('|')})`, 's');

export function scopeOf(path: string): Scope {
  return isInRepository(path) ? 'project' : path.startsWith('~') ? 'user' : 'managed';
}

/** Whether the last name of a path is itself a link, whatever the folders above it are. */
export function isLink(disk: Disk, path: string): boolean {
  return disk.realPath(path) !== childPath(disk.realPath(parentPath(path)) ?? '', lastName(path));
}

function nameOf(path: string, kind: FileKind): string {
  if (kind === 'skill') return lastName(parentPath(path)) || path;
  return kind === 'command' || kind === 'agent' ? stemOf(path) : path;
}

/** What a client's `discover` reads files with. It keeps the sources and the settings that were found. */
export class Finder {
  readonly tree: FileTree;
  readonly reader: Reader;
  readonly disk: Disk;
  readonly files = new Map<string, FileSource>();
  /** Sources that are a part of a file, such as a setting's text. */
  readonly parts: Source[] = [];
  readonly settingsFiles: SettingsFile[] = [];

  constructor(tree: FileTree, reader: Reader) {
    this.tree = tree;
    this.reader = reader;
    this.disk = reader.disk;
  }

  /** The repository's folders that hold a file, folder or link of one of these names, sorted. */
  foldersWith(...names: readonly string[]): string[] {
    const folders = new Set<string>();
    const anyName = new RegExp(names.map((name) => name.replace(/\W/g, '\\$&')).join('|'));
    for (const paths of [this.tree.pathsMatching(anyName), this.tree.links.keys()]) {
      for (const path of paths) {
        const parts = path.split('/');
        for (const [depth, part] of parts.entries())
          if (names.includes(part)) folders.add(parts.slice(0, depth).join('/'));
      }
    }
    return [...folders].sort();
  }

  /**
   * Makes a source of the file at a path, if there is one. A path is one source, whichever call came first.
   * `details` gets the file split at its frontmatter, and can give the source its name, description, body or flaw.
   */
  async add(
    path: string,
    kind: FileKind,
    details?: (document: MarkdownFile) => Partial<FileSource>,
  ): Promise<FileSource | undefined> {
    const document = await this.reader.document(path);
    if (!document || this.files.has(path)) return this.files.get(path);
    const source: FileSource = {
      ...document,
      id: path,
      kind,
      category: CATEGORIES[kind],
      scope: scopeOf(path),
      name: nameOf(path, kind),
      realPath: this.disk.realPath(path) ?? path,
      body: document.raw,
      stripped: [],
      ...(CATEGORIES[kind] === 'skill' && { userInvocable: true }),
      ...(kind === 'skill' && { files: this.filesBeside(path) }),
      ...details?.(document),
    };
    this.files.set(path, source);
    return source;
  }

  async addAll(paths: readonly string[], ...how: [FileKind, Parameters<Finder['add']>[2]?]): Promise<FileSource[]> {
    return (await Promise.all(paths.map((path) => this.add(path, ...how)))).filter((source) => source !== undefined);
  }

  /** Reads those of the settings files that exist. `parse` throws for a text that the client cannot read. */
  async settings(paths: readonly string[], parse: (text: string) => Data): Promise<SettingsFile[]> {
    const read = paths.map(async (path): Promise<SettingsFile[]> => {
      const raw = await this.disk.read(path);
      if (raw === undefined) return [];
      try {
        return [{ path, raw, data: parse(raw) }];
      } catch (error) {
        return [{ path, raw, data: {}, error: (error as Error).message.split('\n')[0] }];
      }
    });
    const files = (await Promise.all(read)).flat();
    this.settingsFiles.push(...files);
    return files;
  }

  /** Adds what looks like instructions and is no source yet, so that the user sees that it never loads. */
  async addStrays(clientLabel: string): Promise<void> {
    const claimed = new Set(
      [...this.files.values()].flatMap(({ realPath, files = [] }) => [
        realPath,
        ...files.map((file) => this.disk.realPath(file)),
      ]),
    );
    const flaw = { cause: 'other-tool', reason: `${clientLabel} does not look for it here.` } as const;
    const strays = this.tree.pathsMatching(ANY_INSTRUCTIONS).flatMap((path) => {
      const [, kind] = INSTRUCTIONS.find(([pattern]) => pattern.test(path)) ?? [];
      if (!kind || !isInRepository(path) || claimed.has(this.disk.realPath(path))) return [];
      return this.add(path, kind, () => ({ flaw }));
    });
    await Promise.all(strays);
  }

  private filesBeside(path: string): string[] {
    // A skill at the root would claim the whole repository.
    return parentPath(path) === '' ? [] : this.disk.filesIn(parentPath(path)).filter((file) => file !== path);
  }
}
