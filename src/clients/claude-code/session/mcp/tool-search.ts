import { memoizeWeakly } from '../../../../common/memoize.ts';
import { asFlag } from '../../../../formats/values.ts';
import { InputError } from '../../../../repo/input-error.ts';
import { RELEASE } from '../../release.ts';
import { type Config, environment, isSet } from '../config.ts';
import { tokensOf } from '../loads.ts';
import type { ClaudeSetup } from '../setup.ts';
import { definition, mcpToolsId, parseToolsList, withFullName } from './mcp-tools.ts';

/** `true` and `false` as they are set, or with `auto` the tokens of definitions above which tools are deferred. */
export function toolSearchMode(config: Config): boolean | number {
  if (config.deniedBy({ tool: 'ToolSearch' }) || isSet(config, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS')) return false;
  const mode = environment(config, 'ENABLE_TOOL_SEARCH') ?? '';
  const auto = /^auto(?::(\d+))?$/.exec(mode);
  return auto ? (config.model.window * Number(auto[1] ?? RELEASE.toolSearchPercent)) / 100 : asFlag(mode) !== false;
}

/** Whether tools wait, as names only, until the model searches for them. */
export function defersTools(setup: ClaudeSetup): boolean {
  const mode = toolSearchMode(setup);
  if (typeof mode === 'boolean') return mode;
  return deferrableSizes(setup).reduce((sum, tokens) => sum + tokens, setup.model.deferredTools) > mode;
}

/** Of the MCP tools that the user has pasted. A typed size tells what is in the window, not what could be. */
const deferrableSizes = memoizeWeakly((setup: ClaudeSetup): number[] =>
  setup.mcpServers.flatMap((server) => {
    const given = setup.options.given?.[mcpToolsId(server.name)];
    try {
      return (given && 'text' in given ? parseToolsList(given.text) : [])
        .map((tool) => withFullName(server.name, tool))
        .filter(({ name, alwaysLoad }) => !(server.alwaysLoad ?? alwaysLoad) && !setup.deniedBy({ tool: name }))
        .map((tool) => tool.tokens ?? tokensOf(setup, definition(tool)));
    } catch (error) {
      // The server's own load says what is wrong with the answer.
      if (error instanceof InputError) return [];
      throw error;
    }
  }),
);
