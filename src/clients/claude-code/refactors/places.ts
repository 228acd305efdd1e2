import { applyEdits, modify } from 'jsonc-parser';
import { setKey } from '../../../formats/frontmatter.ts';
import { findAttachments } from '../../../formats/mentions.ts';
import { asData, fromJson, isData } from '../../../formats/values.ts';
import type { Places } from '../../../model/places.ts';
import type { Source } from '../../../model/source.ts';
import { childPath } from '../../../repo/path.ts';
import { skillSyntaxIn } from './split-skill.ts';

export const rulePath = (base: string, name: string): string => childPath(base, `.claude/rules/${name}.md`);
export const skillPath = (base: string, name: string): string => childPath(base, `.claude/skills/${name}/SKILL.md`);

function switchedOff(saved: string | undefined, sources: readonly Source[]): string | undefined {
  let text = saved ?? '{}\n';
  if (!isData(fromJson(text))) return undefined;
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.startsWith('\t'), tabSize: indent.length };
  for (const { kind, name } of sources) {
    const settings = asData(fromJson(text));
    const [path, list, entry] =
      kind === 'agent'
        ? [['permissions', 'deny'], asData(settings.permissions).deny, `Agent(${name})`]
        : [['disabledMcpjsonServers'], settings.disabledMcpjsonServers, name];
    if ((list !== undefined && !Array.isArray(list)) || !isData(settings.permissions ?? {})) return undefined;
    text = applyEdits(text, modify(text, [...path, -1], entry, { formattingOptions }));
  }
  return text;
}

export const places: Places = {
  isOwn: (path) => /(?:^|\/)(?:CLAUDE\.md$|\.claude\/)/.test(path),
  rule: { path: rulePath, text: (body, globs) => setKey(body, 'paths', globs) },
  switchOff: { path: '.claude/settings.json', text: switchedOff },
  skill: {
    path: skillPath,
    takes: (body) => skillSyntaxIn(body).length === 0 && !/\$\d/.test(body) && findAttachments(body).length === 0,
    manual: ['disable-model-invocation', true],
  },
};
