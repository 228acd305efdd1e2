import { loadAnswerReader } from '../../clients/registry.ts';
import type { Project, ScenarioInput, TranscriptReader } from '../../model/client.ts';
import { type Scenario, withPathChanged } from '../../model/scenario.ts';
import { InputError } from '../../repo/input-error.ts';
import { cleanPath } from '../../repo/path.ts';
import { type StreamedFile, wholeText } from '../../repo/streamed-file.ts';
import type { FileTree } from '../../repo/tree.ts';
import { readPath } from '../../repo/typed-path.ts';
import { parseScenario } from './scenario-file.ts';

// A scenario that comes as a file may have been written by hand, or for other files, so it is held against the
// repository. One from a link or from saved work is the app's own, and is never checked.

/** Reads one scenario file, or any number of transcripts. */
export function readScenarioFiles(
  files: readonly StreamedFile[],
  tree: FileTree,
  transcripts?: TranscriptReader,
): ScenarioInput {
  if (transcripts && files.every(transcripts.isTranscript)) return transcripts.scenarioFromTranscript(files, tree);
  const [file, ...more] = files;
  if (more.length > 0) throw new InputError('Give one scenario at a time. Only transcripts can be played together.');

  const saved = parseScenario(file ? wholeText(file) : '');
  const notes = new Set<string>();
  /** A path is rewritten only where that is safe: it was absolute, or names an existing file in another way. */
  function fromRoot(written: string): string {
    const { value, problem } = readPath(written, tree, saved.checkoutPath);
    if (problem !== undefined) notes.add(problem);
    const isClear = value && value !== cleanPath(written) && (tree.kind(value) || /^([/~]|\w:)/.test(written));
    return isClear ? value : written;
  }
  const steps = saved.steps.map((step) => withPathChanged(step, fromRoot));
  const cwd = saved.cwd && { cwd: readPath(saved.cwd, tree, saved.checkoutPath).value ?? saved.cwd };
  const plugins = saved.plugins && { plugins: saved.plugins.map(fromRoot) };
  return { scenario: { ...saved, ...cwd, ...plugins, steps }, notes: [...notes] };
}

/** Notes on the answers that these files have no use for. It throws for an id that no files could have. */
export async function checkAnswerIds(project: Project, scenario: Scenario): Promise<string[]> {
  if (!scenario.given) return [];
  return (await loadAnswerReader(project.client))?.checkAnswerIds(project, scenario) ?? [];
}
