import { relative } from 'pathe';
import { likelyMeant } from '../../../common/spelling.ts';
import { sentPassages } from '../../../formats/passages.ts';
import { at, type FindingDraft } from '../../../model/finding.ts';
import type { ImportMention } from '../../../model/source.ts';
import { holdsCredentials } from '../../../repo/layout.ts';
import { isInRepository, resolvePath } from '../../../repo/locations.ts';
import { lastName, parentPath } from '../../../repo/path.ts';
import { mayExistLocally } from '../../common/working-copy.ts';
import type { MemorySource } from '../discovery/memory.ts';
import { RELEASE } from '../release.ts';
import type { Audit, Fault } from './audit.ts';

const DOCUMENT = /\.(md|mdc|mdx|txt|rst)$/i;
const FILE_NAME = /[^/.]\.[a-z]\w{0,6}$/i;
const PLACEHOLDER =
  /[<>{}$`[\]|"']|\.\.\.|(^|\/)(path\/to\/|(file|filename|example|foo|name|other|your[-_]\w+)\.\w+$)/i;

/** The client tries every `@word`. Packages, handles and decorators are among them, and were never meant as imports. */
function isMeantAsFile({ setup: { disk } }: Audit, { written, target }: ImportMention): boolean {
  if (PLACEHOLDER.test(written) || !FILE_NAME.test(written)) return false;
  if (DOCUMENT.test(written) || /^\.\.?\//.test(written)) return true;
  // `@scope/name.js` is a package even where a folder has the scope's name.
  const fewestNames = written.endsWith('.js') ? 3 : 2;
  return written.split('/').length >= fewestNames && disk.kind(parentPath(target)) === 'folder';
}

/** An import with a slip in its last name, or without its extension. */
function misspelt({ setup: { disk } }: Audit, { written, target }: ImportMention): Fault | undefined {
  const [name, siblings] = [lastName(target), disk.children(parentPath(target))];
  const meant = FILE_NAME.test(name)
    ? likelyMeant(name, siblings)
    : siblings.find((sibling) => sibling.replace(DOCUMENT, '') === name);
  // A bare word is a handle or a tag.
  if (meant === undefined || !written.endsWith(name) || !/[./]/.test(written)) return undefined;
  const replacement = written.slice(0, -name.length) + meant;
  return {
    code: 'import-missing',
    severity: 'error',
    replacement,
    message: `There is no \`${target}\`, so \`@${written}\` loads nothing. The client gives no warning.`,
    fix: `Write \`@${replacement}\`.`,
  };
}

/** An import written from the repository's root, in a file that lies elsewhere or with a leading slash. */
function rootRelative(
  { setup: { disk, locations } }: Audit,
  source: MemorySource,
  { written }: ImportMention,
): Fault | undefined {
  const meant = resolvePath(locations, '', written.replace(/^\//, ''));
  if (
    !isInRepository(source.path) ||
    !FILE_NAME.test(written) ||
    disk.kind(meant) !== 'file' ||
    meant === source.realPath
  )
    return undefined;
  if (!isInRepository(meant) || (written.startsWith('/') && !DOCUMENT.test(written))) return undefined;
  const replacement = relative(`/${parentPath(source.realPath)}`, `/${meant}`);
  return {
    code: 'import-missing',
    severity: 'error',
    replacement,
    message: `An import is resolved from the folder of the file that holds it, so \`@${written}\` does not reach \`${meant}\` and nothing loads.`,
    fix: `Write \`@${replacement}\`, or drop the \`@\` if a pointer is enough.`,
  };
}

/** A path runs to the next space, so it takes in a comma, or the rest of a sentence in a script without spaces. */
function runOn(
  { setup: { disk, locations, inventory } }: Audit,
  source: MemorySource,
  { written }: ImportMention,
): Fault | undefined {
  const meant = /^.+?\.[a-z]\w*(?=[^\w./-]|\.$)/i.exec(written)?.[0];
  if (!meant) return undefined;
  const target = resolvePath(locations, parentPath(source.realPath), meant);
  // Another import may load it all the same.
  if (disk.kind(target) !== 'file' || inventory.memory.byPath.has(target)) return undefined;
  return {
    code: 'import-missing',
    severity: 'error',
    message: `The client takes all of \`@${written}\` for the path, so \`${meant}\` does not load.`,
    fix: `Put a space after \`@${meant}\`.`,
  };
}

async function missing(audit: Audit, source: MemorySource, mention: ImportMention): Promise<Fault | undefined> {
  const { written, target } = mention;
  const nearMiss = rootRelative(audit, source, mention) ?? runOn(audit, source, mention);
  const slip = misspelt(audit, mention);
  if (nearMiss || !(slip || isMeantAsFile(audit, mention))) return nearMiss;
  if (await mayExistLocally(audit.project, target)) return undefined;
  if (slip) return slip;
  return {
    code: 'import-missing',
    severity: 'error',
    message: `There is no \`${target}\`, so \`@${written}\` loads nothing. The client gives no warning.`,
    fix: 'Correct the path, or remove the import.',
  };
}

function unsupported(written: string, what: string): Fault {
  return {
    code: 'import-unsupported',
    severity: 'warning',
    message: `\`@${written}\` names ${what}, which the client does not import. The model sees only the path.`,
    fix: 'Import Markdown files one by one, or drop the `@` and say when the model should read it.',
  };
}

function unapproved(audit: Audit, source: MemorySource, written: string): Omit<Fault, 'severity'> {
  const outside = `\`@${written}\` lies outside the start folder`;
  return audit.availabilityFor(source).when === 'start'
    ? {
        code: 'import-unapproved',
        message: `${outside}, so it loads only for someone who has approved external imports.`,
        fix: 'Approve it when the client asks. For text that everyone needs, put it in this file, or make this file a link to it.',
      }
    : {
        code: 'import-unapproved',
        message: `${outside}, and a file that loads on demand never imports from there.`,
        fix: 'Move the imported file inside the start folder.',
      };
}

function unreached(audit: Audit, source: MemorySource, { written, target }: ImportMention): Fault | undefined {
  const imported = audit.setup.inventory.memory.byPath.get(target);
  const cause = imported && audit.availabilityFor(imported).cause;
  if (!imported || (cause !== 'import-unapproved' && cause !== 'import-too-deep')) return undefined;
  const stake = audit.stake('never-loads', imported.body);
  if (cause === 'import-unapproved') return { ...unapproved(audit, source, written), severity: 'warning', stake };
  return {
    code: cause,
    severity: 'error',
    stake,
    message: `The client follows imports for ${RELEASE.memory.importHops} hops. \`@${written}\` is one more, so it never loads.`,
    fix: `Import \`${lastName(target)}\` from a file earlier in the chain.`,
  };
}

function credentials(audit: Audit, { written, target }: ImportMention): Fault | undefined {
  const imported = audit.setup.inventory.memory.byPath.get(target);
  if (!imported || !holdsCredentials(target) || audit.availabilityFor(imported).when === 'never') return undefined;
  return {
    code: 'import-credentials',
    severity: 'warning',
    message: `\`@${written}\` sends the whole file to the model, values included.`,
    fix: 'Drop the `@`, and name the variables that the model must know of.',
  };
}

async function faultOf(audit: Audit, source: MemorySource, mention: ImportMention): Promise<Fault | undefined> {
  const { written, outcome } = mention;
  switch (outcome) {
    case 'file':
      return unreached(audit, source, mention) ?? credentials(audit, mention);
    case 'missing':
      return missing(audit, source, mention);
    case 'url':
      return {
        code: 'import-url',
        severity: 'error',
        message: `The client never fetches an import, so \`@${written}\` loads nothing.`,
        fix: 'Save the text in the repository and import that file.',
      };
    case 'folder':
      return /^\.\.?\/.|[^.]\/$/.test(written) ? unsupported(written, 'a folder') : undefined;
    case 'glob':
      return DOCUMENT.test(written) ? unsupported(written, 'a glob') : undefined;
    case 'not-text':
      return unsupported(written, 'a type of file');
    case 'elsewhere': {
      const isExternal =
        isInRepository(source.path) && source.scope !== 'local' && DOCUMENT.test(written) && !PLACEHOLDER.test(written);
      const external: Fault = { ...unapproved(audit, source, written), severity: 'info' };
      return (
        rootRelative(audit, source, mention) ??
        (isExternal && !audit.setup.options.approveExternalImports ? external : undefined)
      );
    }
  }
}

/** A file's name after an `@` that has a letter of another script or a bracket before it, or such a letter after it. */
const UNSEEN_IMPORT =
  /(?:(?<=[(\P{ASCII}])(?<!\s|\]\()@|(?<!\S)@(?=\P{ASCII}))([\p{L}\p{N}_./-]{1,300}?\.[a-z]\w*)(?![./-]?\w)/gu;

/** What is meant as an import, and that the client does not even try. */
function* unseenImports(audit: Audit, source: MemorySource): Iterable<FindingDraft> {
  const { disk, locations, inventory } = audit.setup;
  if (source.body.search(UNSEEN_IMPORT) < 0) return;
  const lines = source.raw.split('\n');
  for (const { kind, startLine, endLine } of sentPassages(source, disk.cache)) {
    for (let line = startLine; line <= endLine && kind !== 'code'; line++) {
      const prose = (lines[line - 1] ?? '').replace(/`[^`]*`/g, '``');
      for (const { 1: written = '', index } of prose.matchAll(UNSEEN_IMPORT)) {
        const target = resolvePath(locations, parentPath(source.realPath), written);
        if (disk.kind(target) !== 'file' || inventory.memory.byPath.has(target)) continue;
        const lacksSpace = /\S/.test(prose.charAt(index - 1));
        const mended = `@${/^[\w.]/.test(written) ? '' : './'}${written}`;
        yield {
          ...at(source, line),
          code: 'import-missing',
          // In brackets, it may be meant as a pointer.
          severity: prose[index - 1] === '(' ? 'warning' : 'error',
          subject: `@${written}`,
          replacement: `${lacksSpace ? ' ' : ''}${mended}${/^\P{ASCII}/u.test(prose.slice(index + 1 + written.length)) ? ' ' : ''}`,
          message: `An import must ${lacksSpace ? 'have a space before its `@`' : 'begin with an ASCII letter, a digit or a dot'}, so \`${target}\` does not load.`,
          fix: `Write \`${mended}\`, with a space on each side.`,
        };
      }
    }
  }
}

export async function* checkImports(audit: Audit): AsyncIterable<FindingDraft> {
  for (const source of audit.memory) {
    for (const mention of source.imports) {
      const fault = await faultOf(audit, source, mention);
      if (fault) yield { ...fault, ...at(source, mention.line), subject: mention.written };
    }
    yield* unseenImports(audit, source);
  }
}
