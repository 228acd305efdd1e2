import { formatNumber } from '../../../common/format.ts';
import { keyLine } from '../../../formats/frontmatter.ts';
import { asString } from '../../../formats/values.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import { lastName, parentPath } from '../../../repo/path.ts';
import type { SkillSource } from '../discovery/skills.ts';
import type { Audit } from './audit.ts';

// Claude Code loads these skills all the same. Other hosts of the Agent Skills format may refuse them.

const FORMAT = { nameChars: 64, descriptionChars: 1024, words: 5000 };

function nameFault({ alias, path }: SkillSource): string | undefined {
  const folder = lastName(parentPath(path));
  if (alias === undefined) return undefined;
  if (alias.length > FORMAT.nameChars || !/^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u.test(alias))
    return `The format allows up to ${FORMAT.nameChars} lower-case letters, digits and single hyphens, which \`${alias}\` is not.`;
  return alias === folder || folder === ''
    ? undefined
    : `The format wants \`name\` to be the folder's name, but it is \`${alias}\`.`;
}

/** Marks such as `|` and `-` are no words. */
const countWords = (text: string): number => text.match(/[\w\u00c0-\u1fff]\S*/g)?.length ?? 0;

export function* checkSkillFormat({ setup, skills, stake }: Audit): Iterable<FindingDraft> {
  for (const source of skills.filter(({ kind }) => kind === 'skill')) {
    const about = (key: string): Pick<FindingDraft, 'path' | 'severity'> => ({
      ...at(source, keyLine(source, key)),
      severity: 'info',
    });
    const name = nameFault(source);
    if (name) {
      const message = `${name} Claude Code lists the skill as \`${source.name}\`; other tools may refuse it.`;
      yield {
        ...about('name'),
        code: 'skill-format-name',
        message,
        fix: 'Give the folder and `name` the same lower-case, hyphenated name.',
      };
    }
    const description = asString(source.frontmatter.data.description)?.trim() ?? '';
    if (description.length > FORMAT.descriptionChars) {
      yield {
        ...about('description'),
        code: 'skill-format-description',
        message: `Its description has ${formatNumber(description.length)} characters, and the format allows ${formatNumber(FORMAT.descriptionChars)}. Claude Code accepts it; other tools may refuse it.`,
        fix: 'Keep what it does and when to use it, and move the rest into the body.',
      };
    }
    if (/[<>]/.test(description)) {
      yield {
        ...about('description'),
        code: 'skill-format-brackets',
        message:
          'Claude Code sends `<` and `>` in a description as `&lt;` and `&gt;`; other tools may refuse the skill.',
        fix: 'Say it in words, or use square brackets.',
      };
    }
    const words = source.body.length > 4 * FORMAT.words ? setup.disk.cache.parsed(source.body, countWords) : 0;
    if (words > FORMAT.words) {
      yield {
        ...at(source),
        code: 'skill-format-length',
        severity: 'info',
        stake: stake('on-load', source.body),
        message: `Invoking it sends all of its words, about ${formatNumber(Math.round(words / 100) * 100)}. The advice for skills is to stay under ${formatNumber(FORMAT.words)}.`,
        fix: "Move detail to files in the skill's folder, which cost nothing until they are read.",
      };
    }
  }
}
