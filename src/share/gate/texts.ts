import { groupBy } from '../../common/collections.ts';
import { memoize } from '../../common/memoize.ts';
import { parseFrontmatter } from '../../formats/frontmatter.ts';
import { runnerOf } from '../../formats/tasks.ts';
import { isBinary } from '../../formats/text.ts';
import { asData } from '../../formats/values.ts';
import type { Project } from '../../model/client.ts';
import { BUDGET_FILE } from '../../model/finding.ts';
import { isDocument, isSkill, type Source } from '../../model/source.ts';
import { locationsOf, resolvePath } from '../../repo/locations.ts';
import { lastName } from '../../repo/path.ts';
import type { Aliases } from './aliases.ts';
import { sharedBudget } from './budget.ts';
import type { FileContext } from './commands.ts';
import { sharedMarkdown, withheldText } from './documents.ts';
import { rulesOf } from './personal.ts';
import { sharedData, sharedJson } from './settings.ts';
import { Withholder } from './stand-ins.ts';

export function isMarkdownPath(path: string): boolean {
  return /\.(?:md[xc]?|markdown)$|(?:^|\/)\.(?:cursor|windsurf|cline)rules$/i.test(path);
}

/** Decides, by the kind of each file, what of its text may be shared. */
export class SharedTexts {
  private readonly projects: readonly Project[];
  private readonly aliases: Aliases;
  private readonly withholder: Withholder;
  private lines?: Promise<Set<string>>;
  private readonly sourcesByFile = memoize(({ sources, disk }: Project) =>
    groupBy(sources, ({ path }) => disk.realPath(path)),
  );
  /** Each file is worked out once, though its lines are asked for too. */
  private readonly done = memoize<Project, Map<string, Promise<string>>>(() => new Map());

  constructor(projects: readonly Project[], aliases: Aliases) {
    this.projects = projects;
    this.aliases = aliases;
    this.withholder = new Withholder(projects.flatMap(({ client, countedBy }) => (countedBy ? [] : client.models)));
  }

  /** `path` has its links resolved. */
  of(project: Project, path: string, text: string): Promise<string> {
    const shared = this.done(project).get(path) ?? this.rewrite(project, path, text);
    this.done(project).set(path, shared);
    return shared;
  }

  private async rewrite(project: Project, path: string, text: string): Promise<string> {
    const sources: readonly Source[] = this.sourcesByFile(project).get(path) ?? [];
    const context = await this.contextOf(project, path, sources);
    const isMarkdown = isMarkdownPath(path);
    const parsed = isMarkdown ? sources.filter(isDocument).find(({ raw }) => raw === text) : undefined;
    const read = parsed?.frontmatter ?? parseFrontmatter(isMarkdown ? text : '');
    // One client mends YAML that another refuses, and the copy must be refused too.
    const isRefused = read.status === 'repaired' && parsed?.flaw?.cause === 'bad-shape';
    const frontmatter = isRefused ? { ...read, status: 'unreadable' as const } : read;
    if (this.isProse(project, path, text)) return sharedMarkdown(text, frontmatter, context);
    if (sources.length === 0) {
      if (isBinary(text)) return '\0';
      if (/^\.(git|gemini)ignore$/.test(lastName(path))) return context.renamePath(text.replace(/^#.*/gm, ''));
      if (lastName(path) === BUDGET_FILE) return sharedBudget(text, context.renamePath);
      // Of git's own files only folders matter. The rest can hold a user's name or credentials.
      if (lastName(path) === '.git') return /[^/]+\/\.git\/worktrees\/.*/.exec(context.rename(text))?.[0] ?? '';
      if (path === '.gitmodules') return text.replace(/^(?![ \t]*path\b).*/gm, '');
    }
    const { values, manifests, stringify } = context.rules;
    if (values && !isMarkdown) {
      const settings = project.settingsFiles?.find((file) => project.disk.realPath(file.path) === path);
      if (settings && stringify && !settings.path.endsWith('.json'))
        return stringify(asData(await sharedData([], settings.data, context)), settings.path);
      if (settings || manifests?.test(path) || sources.some(({ kind }) => kind === 'hook' || kind === 'mcp-server'))
        return sharedJson(text, context);
    }
    const lines = sources.length === 0 ? new Set<string>() : await (this.lines ??= this.sharedLines());
    return withheldText(text, frontmatter, lines, context, runnerOf(path));
  }

  private isProse(project: Project, path: string, text: string): boolean {
    return isMarkdownPath(path) && !this.aliases.isPersonal(project)(path) && !text.includes('\0');
  }

  /** Every line of the repository's own instructions, as it is shared. */
  private async sharedLines(): Promise<Set<string>> {
    const texts = this.projects.flatMap((project) =>
      [...this.sourcesByFile(project)].flatMap(([path = '', sources]) => {
        const raw = sources.find(isDocument)?.raw;
        return raw !== undefined && this.isProse(project, path, raw) ? [this.of(project, path, raw)] : [];
      }),
    );
    return new Set((await Promise.all(texts)).flatMap((text) => text.split(/\r?\n/)));
  }

  private async contextOf(project: Project, path: string, sources: readonly Source[]): Promise<FileContext> {
    const { rename, renameAll } = this.aliases;
    const rules = await rulesOf(project);
    const shell = rules.commands?.shellFor(path, sources);
    const isPersonal = this.aliases.isPersonal(project);
    const isFile = (named: string): boolean => project.disk.kind(named) === 'file';
    const imports = sources.flatMap((source) => source.imports ?? []).filter(({ outcome }) => outcome === 'file');
    return {
      rules,
      shell,
      cache: project.disk.cache,
      withholder: this.withholder,
      rename,
      isPersonal: isPersonal(path),
      renamePath: isPersonal(path) ? renameAll : rename,
      isSkill: sources.some(isSkill),
      isSent: sources.some(({ kind }) => kind === 'import'),
      // The hooks of one file repeat the same words.
      isSharedFile: memoize(
        (word) => shell?.pathsOf(word).some((named) => isFile(named) && !isPersonal(named)) ?? false,
      ),
      renameAll,
      isNamed: (word) =>
        isFile(resolvePath(locationsOf(project), '', word)) || project.sources.some(({ name }) => name === word),
      bringsFile: (named) =>
        sources.some(isSkill)
          ? isFile(resolvePath(locationsOf(project), '', named))
          : imports.some(({ written }) => written === named),
    };
  }
}
