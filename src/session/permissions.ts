import { patternMatcher } from '../sources/globs.ts';
import { absolutePath, below, type Place } from '../sources/place.ts';

/** A tool call, as far as permission rules look at it. */
export interface ToolCall {
  readonly tool: string;
  /** The file that it reads or writes. */
  readonly path?: string;
  /** Its command, skill or agent. */
  readonly argument?: string;
}

/** A tool's present name. */
export const toolName = (name: string): string => (name === 'Task' ? 'Agent' : name);

/** Compiles a rule such as `Read(./secrets/**)`, `Skill(deploy *)` or `Agent`. */
export function ruleMatcher(rule: string, place: Place, cwd: string): (call: ToolCall) => boolean {
  const [, name = rule, content = ''] = /^([^(]+)\(([^]*)\)$/.exec(rule) ?? [];
  const tool = toolName(name);
  if (content === '' || content === '*') {
    const server = tool.startsWith('mcp__') ? `${tool.replace(/(__)?\*$/, '')}__` : undefined;
    return (call) => call.tool === tool || (server !== undefined && call.tool.startsWith(server));
  }
  if (tool === 'Read' || tool === 'Edit' || tool === 'Write') {
    const matches = pathMatcher(content, place, cwd);
    return (call) => (call.tool === tool || (tool === 'Edit' && call.tool === 'Write')) && matches(call.path);
  }
  const prefix = /^(.*)[ :]\*$/.exec(content)?.[1];
  return ({ tool: called, argument = '' }) =>
    called === tool && (prefix === undefined ? argument === content : argument.startsWith(prefix));
}

function pathMatcher(content: string, place: Place, cwd: string): (path?: string) => boolean {
  const [, anchor = '', pattern = ''] = /^(\/\/|~\/|\.?\/)?([^]*)/.exec(content) ?? [];
  const root = anchor === '//' ? '' : absolutePath(place, anchor === '~/' ? '~' : cwd);
  const matches = patternMatcher([
    (anchor === '' || anchor === './' ? pattern : `/${pattern}`).replace(/(?<=.)\/\*\*$/, ''),
  ]);
  return (path) => {
    if (path === undefined) return false;
    const absolute = absolutePath(place, path);
    return matches((root === '' ? absolute.slice(1) : below(root, absolute)) ?? '');
  };
}
