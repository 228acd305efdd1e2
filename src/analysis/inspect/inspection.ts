import { type ImportMention, type Source } from '../../model/source.ts';
import { runScenario } from '../project.ts';
import { isBinary } from '../../formats/text.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Unknown } from '../../model/session.ts';
import type { Project } from '../../model/client.ts';
import { type SourceRow, sourceRows } from '../sources/source-rows.ts';

export interface BundledFile {
  readonly path: string;
  /** Absent for a file that is not text, or that cannot be read. */
  readonly tokens?: number;
}

/** The source at the other end of an import. */
export interface RelatedSource extends Pick<ImportMention, 'written' | 'line'> {
  readonly row: SourceRow;
}

/** What there is to say about a selection, its text aside. */
export interface Inspection {
  readonly id: string;
  /** Absent for a path that is no source. */
  readonly row?: SourceRow;
  readonly onDisk?: 'file' | 'folder';
  readonly imports: readonly RelatedSource[];
  readonly importedBy: readonly RelatedSource[];
  /** The other sources in the same file. */
  readonly declares: readonly SourceRow[];
  /** The skill in whose folder a file lies. */
  readonly bundledIn?: SourceRow;
  readonly files: readonly BundledFile[];
  /** Whether or not a step of the scenario comes to them. */
  readonly unknowns: readonly Unknown[];
}

const MOST_BUNDLED_FILES = 300;
const IMPORTABLE: readonly Source['kind'][] = ['memory', 'rule', 'import'];

function importsOf(source: Source | undefined): readonly ImportMention[] {
  return source?.imports?.filter(({ outcome }) => outcome === 'file') ?? [];
}

async function bundledFiles(project: Project, scenario: Scenario, source?: Source): Promise<BundledFile[]> {
  const setup = project.configure(scenario);
  const paths = source?.files?.slice(0, MOST_BUNDLED_FILES) ?? [];
  const files = await Promise.all(
    paths.map(async (path) => {
      const text = await project.disk.read(path);
      return { path, tokens: text === undefined || isBinary(text) ? undefined : setup.tokensOf(text) };
    }),
  );
  return files.sort((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0));
}

async function unknownsOf(project: Project, scenario: Scenario, row?: SourceRow): Promise<readonly Unknown[]> {
  if (!row || row.when === 'never') return [];
  if (row.when !== 'start') return project.configure(scenario).unknownsOnDemand(row.id);
  const { unknowns } = await runScenario(project, { ...scenario, steps: [] });
  return unknowns.filter((unknown) => unknown.source === row.id);
}

export async function inspect(project: Project, scenario: Scenario, id: string): Promise<Inspection> {
  const { sources, byId } = project;
  const importable = sources.filter(({ kind, flaw }) => IMPORTABLE.includes(kind) && !flaw);
  const rows = await sourceRows(project, scenario);
  const rowsById = new Map(rows.map((row) => [row.id, row]));
  const source = byId.get(id);
  const related = (other: Source | undefined, { written, line }: ImportMention): RelatedSource[] => {
    const row = other && rowsById.get(other.id);
    return row ? [{ row, written, line }] : [];
  };
  return {
    id,
    row: rowsById.get(id),
    onDisk: project.disk.kind(id),
    imports: importsOf(source).flatMap((mention) =>
      related(
        importable.find(({ path }) => path === mention.target),
        mention,
      ),
    ),
    importedBy: importable.flatMap((importer) =>
      importsOf(importer).flatMap((mention) => (mention.target === source?.path ? related(importer, mention) : [])),
    ),
    declares: rows.filter((row) => row.path === id && row.id !== id),
    bundledIn: rowsById.get(sources.find(({ files }) => files?.includes(id))?.id ?? ''),
    files: await bundledFiles(project, scenario, source),
    unknowns: await unknownsOf(project, scenario, rowsById.get(id)),
  };
}
