import type { Content, Files, MockServer } from '../case.ts';
import type { Random } from './random.ts';

/** A case in the making. Paths start with `~/` in the home folder and with `/` in the managed one. */
export class Draft {
  readonly contents = new Map<string, Content>();
  /** What the steps can choose from. */
  readonly targets: string[] = [];
  readonly skills: string[] = [];
  readonly agents: string[] = [];
  readonly styles: string[] = [];
  readonly plugins: string[] = [];
  readonly mcpTools: string[] = [];
  readonly servers: Record<string, MockServer> = {};

  constructor(
    readonly random: Random,
    /** Each is `''` or ends in a slash. */
    readonly folders: string[],
    readonly startFolder: string,
  ) {}

  /** The first file at a place wins, so that nothing is written through a link or over a folder. */
  add(path: string, content: Content): void {
    const taken = [...this.contents.keys()].some(
      (other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`),
    );
    if (!taken) this.contents.set(path, content);
  }

  /** Mostly a `.claude` folder that is read at start, sometimes a nested, personal or managed one. */
  claudeFolder(): string {
    const { random, folders, startFolder } = this;
    const rare = [random.pick(folders), random.pick(folders), '~/', '~/', '~/', '/'];
    return `${random.chance(0.65) ? random.pick(['', startFolder]) : random.pick(rare)}.claude/`;
  }

  trees(): { files: Files; home: Files; managed: Files } {
    const under = (prefix: RegExp): Files =>
      Object.fromEntries(
        [...this.contents]
          .filter(([path]) => prefix.test(path))
          .map(([path, content]) => [path.replace(prefix, ''), content]),
      );
    return { files: under(/^(?![~/])/), home: under(/^~\//), managed: under(/^\//) };
  }
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
