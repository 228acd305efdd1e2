import { isSpecimenFolder } from '../../../clients/common/working-copy.ts';
import { groupBy } from '../../../common/collections.ts';
import { code, listOf, plural } from '../../../common/format.ts';
import { keyLine } from '../../../formats/frontmatter.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { isSkill, type Source } from '../../../model/source.ts';
import { foldersDownTo } from '../../../repo/locations.ts';
import { lastName, parentPath } from '../../../repo/path.ts';
import type { Texts } from './texts.ts';

export function* sameDescriptions({ setup, documents }: Texts): Iterable<FindingDraft> {
  const availability = setup.availability();
  const listed = documents.filter(
    (source) => isSkill(source) && availability.get(source.id)?.listed && source.frontmatter.data.description,
  );
  for (const [first, ...others] of groupBy(listed, ({ description = '' }) => description.toLowerCase()).values()) {
    // Folders of a monorepo may each have their own edition of one skill.
    for (const source of others.filter(({ name }) => name !== first.name)) {
      yield {
        ...at(source, keyLine(source, 'description')),
        code: 'description-repeated',
        severity: 'warning',
        message: `Its description is that of \`${first.name}\`, so the model has only their names to choose by.`,
        fix: 'Say in each description when to use that one, or merge the two.',
      };
    }
  }
}

/** A folder of skills in no tool's own folder, or in one that only looks like it. */
const LOOSE_SKILL = /^(?:(?:docs?|\.?ai|agents?|claude|tools)\/)?\.?skills?\/[^/]+\/SKILL\.md$/;
const PUBLISHES_SKILLS = /^\.[\w-]+-plugin$|^(gemini-extension|plugin|marketplace)\.json$/;

export function* unreadSkills({ project: { tree, sources, client }, setup }: Texts): Iterable<FindingDraft> {
  const isRead = ({ id, flaw }: Source): boolean =>
    flaw?.cause === 'other-tool' || (!flaw && setup.availability().get(id)?.cause !== 'plugin-off');
  const read = sources.filter((source) => isSkill(source) && isRead(source));
  const names = new Set(read.map(({ path }) => lastName(parentPath(tree.realPath(path) ?? path))));
  const loose = tree.paths.filter((path) => LOOSE_SKILL.test(path) && !names.has(lastName(parentPath(path))));
  for (const [folder, paths] of groupBy(loose, (path) => parentPath(parentPath(path)))) {
    const isPublished = foldersDownTo(folder).some((above) =>
      tree.children(above).some((name) => PUBLISHES_SKILLS.test(name)),
    );
    if (isPublished || isSpecimenFolder(folder, setup.cwd)) continue;
    const skills = listOf(
      paths.map((path) => code(lastName(parentPath(path)))),
      3,
    );
    yield {
      path: paths[0],
      code: 'skill-unread',
      severity: 'info',
      identity: `skill-unread ${folder}`,
      message: `No client looks for skills in \`${folder}/\`, so a session here has ${plural(paths.length, 'skill')} fewer: ${skills}.`,
      fix: `If they are for work on this repository, move or link them to where ${client.label} finds skills.`,
    };
  }
}
