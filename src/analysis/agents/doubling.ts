// An import that brings a file to one agent can send it twice to another, which reads that file by itself.
import { CLIENT_IDS, clientInfo } from '../../clients/registry.ts';
import { code, formatNumber } from '../../common/format.ts';
import { totalTokens } from '../../model/categories.ts';
import type { Project } from '../../model/client.ts';
import type { Options } from '../../model/scenario.ts';
import { lastName } from '../../repo/path.ts';
import { reachOfEach, repeatsOf } from './reach.ts';

const importsIn = ({ sources, tree }: Project): Set<string> =>
  new Set(sources.flatMap(({ imports = [] }) => imports.flatMap(({ target }) => tree.realPath(target) ?? [])));

/** A sentence for each file that a change newly imports and an agent then gets twice. It needs no files of its own for that. */
export async function describeDoubling(before: Project, after: Project, options: Options): Promise<string[]> {
  const imported = importsIn(before);
  const sentences: string[] = [];
  for (const path of [...importsIn(after)].filter((one) => !imported.has(one))) {
    const readers = CLIENT_IDS.map(clientInfo).filter(({ layout }) => layout.instructionFiles.includes(lastName(path)));
    for (const reach of (await reachOfEach(after, options, readers)) ?? []) {
      const file = reach.got.get(path);
      const repeats = file ? await repeatsOf(reach, file) : [];
      if (repeats.length === 0) continue;
      const [once, all] = [repeats.slice(0, 1), repeats].map((loads) => formatNumber(totalTokens(loads)));
      sentences.push(
        `${reach.project.client.label} would send ${code(path)} twice: ${all} tokens, up from ${once}. A link in place of the import is sent once.`,
      );
    }
  }
  return sentences;
}
