import type { Tokenizer } from '../tokens/tokenizer.ts';

/** Dollars for a million tokens. */
export interface Prices {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheRead: number;
}

/** Tokens that an interactive session costs in an empty repository. */
export interface Baseline {
  readonly systemPrompt: number;
  readonly tools: number;
  readonly skills: number;
  readonly agents: number;
  readonly environment: number;
}

export interface Model {
  readonly id: string;
  readonly label: string;
  readonly tokenizer: Tokenizer;
  readonly window: number;
  /** Where automatic compaction sets in; absent where it was never seen to. */
  readonly compactsAt?: number;
  readonly baseline: Baseline;
  /** Reminders go bare in a system message, not each in a wrapper. These models also reload a cut skill unchanged. */
  readonly systemReminders: boolean;
  /** Tokens of the system prompt that go with auto memory, and with a custom output style. */
  readonly optional: { readonly autoMemory: number; readonly coding: number };
  readonly prices: Prices;
  /** Prices are multiplied once the window holds more than `above` tokens. */
  readonly longContext?: { readonly above: number; readonly factor: number };
}

const LARGE = {
  tokenizer: 'current',
  window: 1_000_000,
  compactsAt: 367_000,
  systemReminders: true,
  optional: { autoMemory: 700, coding: 0 },
} as const;
const OLDER = { tokenizer: 'older', systemReminders: false, optional: { autoMemory: 2950, coding: 760 } } as const;
const RECENT_BASELINE = { tools: 12_260, skills: 2290, agents: 980 };
const OLDER_BASELINE = { tools: 12_550, skills: 1660, agents: 710 };
const SONNET_4_6 = {
  ...OLDER,
  baseline: { ...OLDER_BASELINE, systemPrompt: 6500, environment: 1200 },
  prices: { input: 3, cacheWrite: 3.75, cacheRead: 0.3 },
} as const;

const MODELS: readonly Model[] = [
  {
    ...LARGE,
    id: 'claude-opus-5-6',
    label: 'Opus 5.6',
    baseline: { ...RECENT_BASELINE, systemPrompt: 2400, tools: 12_150, environment: 1310 },
    prices: { input: 4, cacheWrite: 5, cacheRead: 0.2 },
  },
  {
    ...LARGE,
    id: 'claude-sonnet-5-6',
    label: 'Sonnet 5.6',
    baseline: { ...RECENT_BASELINE, systemPrompt: 2740, environment: 1160 },
    prices: { input: 2, cacheWrite: 2.5, cacheRead: 0.1 },
  },
  {
    ...LARGE,
    id: 'claude-haiku-5-5',
    label: 'Haiku 5.5',
    baseline: { ...RECENT_BASELINE, systemPrompt: 3120, environment: 1180 },
    prices: { input: 0.1, cacheWrite: 0.125, cacheRead: 0.01 },
    longContext: { above: 100_000, factor: 5 },
  },
  {
    ...LARGE,
    id: 'claude-fable-5-2',
    label: 'Fable 5.2',
    baseline: { ...RECENT_BASELINE, systemPrompt: 3750, environment: 1150 },
    prices: { input: 8, cacheWrite: 10, cacheRead: 0.2 },
  },
  {
    ...LARGE,
    id: 'claude-opus-4-7',
    label: 'Opus 4.7',
    systemReminders: false,
    optional: { autoMemory: 4280, coding: 1110 },
    baseline: { systemPrompt: 8910, tools: 17_220, skills: 2290, agents: 1060, environment: 1630 },
    prices: { input: 5, cacheWrite: 6.25, cacheRead: 0.5 },
  },
  { ...SONNET_4_6, id: 'claude-sonnet-4-6', label: 'Sonnet 4.6', window: 200_000, compactsAt: 167_000 },
  { ...SONNET_4_6, id: 'claude-sonnet-4-6[1m]', label: 'Sonnet 4.6 (1M)', window: 1_000_000 },
  {
    id: 'claude-haiku-4-5',
    label: 'Haiku 4.5',
    ...OLDER,
    window: 200_000,
    baseline: { ...OLDER_BASELINE, systemPrompt: 6510, environment: 860 },
    prices: { input: 1, cacheWrite: 1.25, cacheRead: 0.1 },
  },
];

/** Every number that belongs to the client. A new release is an edit here and a re-recording. */
export const PROFILE = {
  clientVersion: '2.1.358',
  defaultModel: 'claude-opus-5-6',
  models: MODELS,
  /** How the client turns a share of the window into characters. */
  charsPerToken: { current: 3, older: 4 },
  memory: { importHops: 4, maxBytes: 4 * 1024 * 1024, onDemandWindowShare: 0.05, onDemandMinChars: 40_000 },
  autoMemory: { lines: 200, chars: 25_000 },
  listing: {
    windowShare: 0.01,
    entryChars: 1536,
    workflowGuide: 'workflow-authoring',
    alwaysBundled: 'plugin-authoring',
  },
  /** `perSkill` and `total` are in units of `charsPerUnit` characters, not in tokens. */
  reinjection: { perSkill: 5000, total: 25_000, charsPerUnit: 4, keptChars: 19_900 },
  restoredFiles: { count: 5, tokensEach: 5000 },
  hookOutput: { chars: 10_000, previewChars: 2000 },
  mcp: { textChars: 4096 },
  read: { tokens: 25_000 },
  autoCompaction: { reserve: 33_000, outputReserve: 20_000, minWindow: 100_000 },
  /** What files cannot tell, in tokens, until the user says otherwise. */
  assumed: { summary: 3000, answer: 500, writtenFile: 500 },
  /** Display width of each line in the skill list. Bundled skills are never shortened. */
  bundledSkills: {
    dataviz: 1447,
    'update-config': 707,
    'keybindings-help': 248,
    'code-review': 1075,
    simplify: 188,
    'fewer-permission-prompts': 191,
    loop: 344,
    'claude-api': 1184,
    'workflow-authoring': 252,
    run: 368,
    'plugin-authoring': 275,
  },
  builtInCommands: { init: 67, 'security-review': 90 },
  /** Tokens of each definition on the default model; other models scale with their baseline. */
  tools: {
    Workflow: 2060,
    ScheduleWakeup: 1720,
    Agent: 1620,
    AskUserQuestion: 1460,
    Bash: 1200,
    ReportFindings: 930,
    Read: 730,
    ListAgents: 640,
    Skill: 610,
    ToolSearch: 520,
    Edit: 340,
    Write: 230,
  },
  /** Names that a subagent's `tools` may hold besides those above and those of MCP tools. */
  otherTools:
    /^(Grep|Glob|Task\w*|Todo\w+|Web(Fetch|Search)|NotebookEdit|Cron\w+|(Enter|Exit)\w+|Monitor|SendMessage|LSP|PowerShell)$/,
  deferredToolTokens: 11_100,
  mainOnlyTools: ['Workflow', 'ScheduleWakeup', 'AskUserQuestion'],
  /** Tokens of the client's own words around each kind of load, as [current, older], without names and paths. */
  framing: {
    wrapper: [15, 11],
    memoryHeader: [79, 51],
    startFile: [20, 15],
    onDemandFile: [21, 15],
    cutFile: [42, 29],
    autoMemory: [76, 56],
    autoMemoryCut: [75, 52],
    nestedSkillNote: [22, 15],
    skillFolder: [10, 7],
    slashEcho: [23, 20],
    preloadEcho: [34, 31],
    alreadyLoaded: [19, 12],
    loadedEarlier: [49, 33],
    reload: [101, 73],
    attachedFile: [60, 43],
    reinjectionHeader: [211, 147],
    reinjectedSkill: [20, 13],
    cutMark: [58, 44],
    cutTrailer: [123, 96],
    summary: [250, 190],
    commandEcho: [129, 105],
    filePointer: [60, 43],
    styleHeader: [7, 5],
    styleReminder: [22, 16],
    hookPlain: [14, 8],
    hookContext: [16, 10],
    hookBlocked: [17, 11],
    hookPreview: [110, 76],
    mcpHeader: [33, 24],
    mcpInstructions: [4, 3],
    toolCall: [20, 15],
    handBack: [235, 189],
    forkResult: [20, 13],
    workflowGuide: [6526, 4674],
    subagentPrompt: [600, 410],
    generalAgentPrompt: [480, 330],
    agentMemory: [4400, 3050],
  },
} as const;

export function findModel(id: string): Model | undefined {
  return MODELS.find((model) => model.id === id);
}

export function modelLabel(id: string): string {
  return findModel(id)?.label ?? id;
}

export function modelTokenizer(id: string): Tokenizer {
  return findModel(id)?.tokenizer ?? 'current';
}
