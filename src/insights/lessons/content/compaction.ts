import { PROFILE } from '../../../session/profile.ts';
import { formatNumber } from '../../format.ts';
import type { Lesson } from '../lesson.ts';

const RUNBOOK = '.claude/skills/incident-response/SKILL.md';
const WARNING = 'Never purge a queue';
const LAST_WARNING = 'Never restore a backup over the primary';
const { keptChars, total } = PROFILE.reinjection;

export const compaction: Lesson = {
  scenario: {
    model: PROFILE.defaultModel,
    steps: [
      { skill: 'schema-change' },
      { skill: 'incident-response' },
      { compact: true },
      { skill: 'rate-cards' },
      { skill: 'customs' },
      { skill: 'reconcile-invoices' },
      { skill: 'add-carrier' },
      { compact: true },
    ],
  },
  figures: {
    memory: { tokens: { step: 3, among: 'window', id: 'CLAUDE.md' } },
    runbook: { tokens: { step: 3, among: 'window', kind: 'skill-reinjected', id: 'incident-response' } },
    warning: { count: { step: 3, among: 'window', saying: WARNING } },
    lastWarning: { count: { step: 3, among: 'window', saying: LAST_WARNING } },
    warningAtStart: { count: { step: 0, among: 'window', saying: WARNING } },
    dropped: { compacted: 'dropped', step: 8 },
    oldestDropped: { compacted: 'dropped', step: 8, skill: 'schema-change' },
    longestDropped: { compacted: 'dropped', step: 8, skill: 'incident-response' },
  },
  questions: [
    {
      setting:
        'When the window fills, compaction swaps the conversation for a summary. It strikes in mid-incident, after Claude has invoked this long runbook.',
      ask: 'What is left of the runbook?',
      exhibits: [{ path: RUNBOOK, lines: [356, 361] }],
      choices: [
        { label: 'All of it', when: { runbook: 'some', warning: 'some' } },
        { label: 'Its beginning, without these lines', when: { runbook: 'some', warning: 0 } },
        { label: 'Only what the summary says', when: { runbook: 0 } },
      ],
      step: 3,
      because: `\`CLAUDE.md\` returns whole, but a skill keeps only about ${formatNumber(keptChars)} characters. The warnings came last, so they are gone.`,
    },
    {
      setting:
        'The session began with `schema-change`, and then the runbook. Claude now invokes four more long skills, and the window is compacted again.',
      ask: 'Is any of the six dropped altogether?',
      exhibits: [
        { path: '.claude/skills/schema-change/SKILL.md', lines: [1, 2] },
        { path: RUNBOOK, lines: [1, 2] },
      ],
      choices: [
        { label: 'The oldest, `schema-change`', when: { oldestDropped: 1 } },
        { label: 'The longest, `incident-response`', when: { longestDropped: 1 } },
        { label: 'No, all six come back', when: { dropped: 0 } },
      ],
      step: 8,
      because: `Skills come back newest first, into a shared budget of ${formatNumber(total)}. The oldest finds no room, though it is short enough to stay whole.`,
    },
  ],
  task: {
    ask: 'Make the runbook’s warnings survive compaction.',
    goals: [
      { label: 'The warnings outlast the compaction', when: { warning: 'some', lastWarning: 'some' } },
      { label: 'Other sessions do not pay for them', when: { warningAtStart: 0 } },
    ],
    files: [RUNBOOK],
    hint: 'The cut takes the end of a skill. “Never, even in an emergency” is the last section of the file.',
    solution: {
      told: '“Never, even in an emergency” now comes first. The cut takes only what is needed after an incident.',
      changes: [{ move: 'Never, even in an emergency', from: RUNBOOK, to: RUNBOOK, above: 'The first five minutes' }],
    },
  },
  takeaway: 'Compaction keeps the top of recent skills. Put what matters first.',
};
