import type { ReactElement } from 'react';
import { EmptyState } from '../ui/controls.tsx';
import { Sentence } from '../ui/Sentence.tsx';
import styles from './SourcesView.module.css';

const PLACES = {
  'Memory files': '`CLAUDE.md`, `CLAUDE.local.md`, `AGENTS.md`',
  Rules: '`.claude/rules/`',
  Skills: '`.claude/skills/`, `.claude/commands/`',
  Subagents: '`.claude/agents/`',
  Hooks: '`.claude/settings.json`, `.claude/settings.local.json`',
  'MCP servers': '`.mcp.json`',
  'Output styles': '`.claude/output-styles/`',
  Plugins: '`.claude-plugin/`',
};

export function NoSources(): ReactElement {
  return (
    <EmptyState title="No instruction files found">
      <p>These places were searched, in every folder:</p>
      <dl className={styles.places}>
        {Object.entries(PLACES).map(([kind, places]) => (
          <div key={kind}>
            <dt>{kind}</dt>
            <dd>
              <Sentence text={places} />
            </dd>
          </div>
        ))}
      </dl>
      <p>
        <Sentence text="If you expected some, check that the zip includes hidden folders such as `.claude`." />
      </p>
    </EmptyState>
  );
}
