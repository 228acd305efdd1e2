import { join, relative } from 'pathe';
import { setKey } from '../../../formats/frontmatter.ts';
import { importOf } from '../../../formats/mentions.ts';
import { relocateImports, relocateLinks } from '../../../formats/relocate.ts';
import { appended, fromUtf16 } from '../../../formats/saved-text.ts';
import { asScalar } from '../../../formats/values.ts';
import type { Recipe, Rewrite, Subject } from '../../../model/refactor.ts';
import { InputError } from '../../../repo/input-error.ts';
import { childPath, parentPath, stemOf } from '../../../repo/path.ts';
import { requirePath } from '../../../repo/typed-path.ts';
import { changeableText, freePath, plainName, realFolderOf } from '../../common/guards.ts';
import { coveredFolder } from '../discovery/memory.ts';
import { readablePath } from '../discovery/strays.ts';

// Refactors that get a whole file read.

export const rename: Recipe = {
  suggest: ({ source }, given) => ({ options: { newPath: given.newPath ?? readablePath(source.path) } }),
  async rewrite({ project: { tree }, source, path }, { newPath = '' }) {
    if (source.path !== path) throw new InputError(`\`${source.path}\` is reached by a link. Rename that yourself.`);
    const target = freePath(tree, requirePath(newPath, tree));
    const saved = await changeableText(tree, path);
    const move = { tree, from: parentPath(path), to: realFolderOf(tree, target) };
    const text = relocateImports(relocateLinks(saved, move), move, 'memory');
    const edits = { [path]: null, [target]: text === saved ? { copyOf: path } : text };
    return { edits, target, moves: [{ from: path, to: target }], outcome: `The client finds it as \`${target}\`.` };
  },
};

export const importAgents: Recipe = {
  async rewrite({ project: { tree }, source }) {
    const candidates = ['CLAUDE.md', '.claude/CLAUDE.md'].map((name) => childPath(coveredFolder(source), name));
    const importer = candidates.find((path) => tree.kind(path)) ?? freePath(tree, candidates[0] ?? '');
    const saved = tree.kind(importer) ? await changeableText(tree, importer) : '';
    const line = importOf(relative(`/${realFolderOf(tree, importer)}`, `/${source.path}`));
    return {
      edits: { [importer]: appended(saved, `${line}\n`) },
      target: source.path,
      outcome: `It loads with \`${importer}\`.`,
    };
  },
};

export const importLink: Recipe = {
  async rewrite({ project: { tree }, source, path }) {
    const written = (await changeableText(tree, path)).trim();
    const linked = join(parentPath(path), written);
    if (tree.kind(linked) !== 'file' || !source.imports)
      throw new InputError('Only a memory file or a rule can import the file that it names. Restore the link instead.');
    return {
      edits: { [path]: `${importOf(written)}\n` },
      target: linked,
      outcome: `\`${linked}\` loads, also where links do not survive.`,
      cautions: ['If this file is still a link in your own checkout, it works there, and the patch will not apply.'],
    };
  },
};

export const toUtf8: Recipe = {
  async rewrite({ project: { tree }, source, path }) {
    const text = fromUtf16(await tree.read(path));
    if (text === undefined) throw new InputError('The file is not valid UTF-16.');
    return { edits: { [path]: text }, target: source.path, outcome: 'The model gets the text instead of noise.' };
  },
};

// Refactors that set one frontmatter key.

async function withKey(subject: Subject, key: string, value: string | boolean, outcome: string): Promise<Rewrite> {
  const { project, source, path } = subject;
  const edits = { [path]: setKey(await changeableText(project.tree, path), key, value) };
  return { edits, target: source.path, outcome };
}

export const manualOnly: Recipe = {
  async rewrite(subject) {
    const { project, source, scenario } = subject;
    if (source.userInvocable === false)
      throw new InputError('It has `user-invocable: false`, so nobody could invoke it any more.');
    const outcome = `It leaves the skill list, and loads only when someone types \`/${source.name}\`.`;
    const isThis = (name: string): boolean => name === source.name || name === source.alias;
    const preloading = project.sources.filter(({ kind, skills }) => kind === 'agent' && skills?.some(isThis));
    return {
      ...(await withKey(subject, 'disable-model-invocation', true, outcome)),
      cautions: preloading.map(({ name }) => `The subagent \`${name}\` can no longer preload it.`),
      // Otherwise those steps would fail, and the skill's whole body would look like a saving.
      steps: scenario.steps.map((step) => {
        if (!('skill' in step) || !isThis(step.skill)) return step;
        const { skill, ...rest } = step;
        return { ...rest, slash: skill };
      }),
    };
  },
};

export const quoteDescription: Recipe = {
  rewrite(subject) {
    const { keys, data } = subject.source.frontmatter;
    const written = keys.findLast(({ name }) => name === 'description')?.written ?? '';
    if (/^["'|>]/.test(written) || !/(^|\s)#/.test(written) || !written.startsWith(asScalar(data.description) ?? ''))
      throw new InputError('The description is not one plain line with a `#` in it. Mend it in the editor.');
    return withKey(subject, 'description', written, 'The whole description reaches the model.');
  },
};

export const nameAgent: Recipe = {
  suggest: ({ source }, given) => ({ options: { name: given.name ?? stemOf(source.path) } }),
  rewrite: (subject, { name }) => withKey(subject, 'name', plainName(name), `Claude can delegate to \`${name}\`.`),
};

export const keepCoding: Recipe = {
  rewrite: (subject) =>
    withKey(subject, 'keep-coding-instructions', true, "The style adds to the client's coding instructions."),
};
