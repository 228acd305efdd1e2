import type { Disk } from '../repo/disk.ts';
import type { Locations } from '../repo/locations.ts';
import { type MarkdownFile, parseFrontmatter } from './frontmatter.ts';
import { type Markdown, scanMarkdown } from './markdown.ts';
import { byteOrderMarkOf, withoutByteOrderMark } from './text.ts';

export function splitFile(raw: string): Omit<MarkdownFile, 'path'> {
  const frontmatter = parseFrontmatter(raw);
  const stripped = frontmatter.status === 'absent' ? [] : [frontmatter.range];
  return { raw, frontmatter, stripped, body: raw.slice(frontmatter.range.end) };
}

/** A byte order mark changes how the first line is read, so it is part of what is scanned. */
function scanMarked(text: string): Markdown {
  return scanMarkdown(withoutByteOrderMark(text), byteOrderMarkOf(text));
}

/** Reads and parses Markdown files for any client. A text that the cache has seen is not parsed again. */
export class Reader {
  readonly disk: Disk;
  readonly locations: Locations;
  readonly answerIds?: ReadonlyMap<string, string>;

  constructor(disk: Disk, locations: Locations, answerIds?: ReadonlyMap<string, string>) {
    this.answerIds = answerIds;
    this.disk = disk;
    this.locations = locations;
  }

  async document(path: string): Promise<MarkdownFile | undefined> {
    const raw = await this.disk.read(path);
    return raw === undefined ? undefined : { path, ...this.disk.cache.parsed(raw, splitFile) };
  }

  /** The documents at those of the paths that can be read. */
  async documentsAt(paths: readonly string[]): Promise<MarkdownFile[]> {
    const documents = await Promise.all(paths.map((path) => this.document(path)));
    return documents.filter((document) => document !== undefined);
  }

  /** Every `.md` file at or beneath a path. */
  markdownIn(path: string): string[] {
    return (this.disk.kind(path) === 'file' ? [path] : this.disk.filesIn(path)).filter((file) => file.endsWith('.md'));
  }

  scan({ raw, body, frontmatter }: MarkdownFile): Markdown {
    return this.disk.cache.parsed(frontmatter.status === 'absent' ? raw : body, scanMarked);
  }
}
