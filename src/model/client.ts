// The boundary between one agent's rules and everything that is the same for all agents. A client opens files as a
// project, a project and the user's options make a set-up, and a set-up answers every question in plain data.
import type { Data } from '../formats/values.ts';
import type { Disk, Trees } from '../repo/disk.ts';
import type { Layout } from '../repo/layout.ts';
import { InputError } from '../repo/input-error.ts';
import type { Locations } from '../repo/locations.ts';
import type { AsyncFile, StreamedFile } from '../repo/streamed-file.ts';
import type { FileTree, TreeProblem } from '../repo/tree.ts';
import type { Tokenizer } from '../tokens/tokenizer.ts';
import type { FindingDraft } from './finding.ts';
import type { Gap } from './gap.ts';
import type { Pane } from './pane.ts';
import type { Given, Options, Scenario, Step } from './scenario.ts';
import type { ClientBudget, LoadDraft, Load, ModelChoice, Reinjection, Session, Unknown } from './session.ts';
import type { SharingRules } from './sharing.ts';
import type { Availability, Source } from './source.ts';
import type { Recordings } from './usage.ts';

/** Dollars for a million tokens. */
export interface Prices {
  readonly input: number;
  readonly cacheWrite: number;
  readonly cacheRead: number;
}

export interface Model {
  readonly id: string;
  readonly label: string;
  /** A newer model has taken its place, so short lists leave it out. */
  readonly superseded?: true;
  readonly tokenizer: Tokenizer;
  readonly window: number;
  readonly prices: Prices;
  /** It has no published prices, so those of the model named here stand in. */
  readonly pricedAs?: string;
  /** Prices are multiplied once the window holds more than `above` tokens. */
  readonly longContext?: { readonly above: number; readonly factor: number };
}

/** What only some clients have. `sdk` is the launch options, and `answers` the reading of pasted output. */
export type Feature = 'agent' | 'mcpTool' | 'plugins' | 'sdk' | 'managed' | 'answers' | 'refactors' | 'transcripts';

/** What can be said of a client without loading its code. The page holds this for every client. */
export interface ClientInfo {
  readonly id: string;
  readonly label: string;
  /** The release that is modelled. */
  readonly version: string;
  /** It cannot be recorded, so it is modelled from its docs, and every figure says so. */
  readonly isFromDocs?: true;
  /** The paths which show that a repository is set up for it. */
  readonly signs: RegExp;
  /** What is not modelled for it. No control or option offers these. */
  readonly lacks: readonly Feature[];
  /** No read adds any instructions. */
  readonly ignoresReads?: true;
  /** The one-click fixes of a client that lacks the whole set of refactors. */
  readonly fixes?: readonly string[];
  /** What the user types before a skill's name. */
  readonly skillPrefix: string;
  readonly models: readonly Model[];
  readonly defaultModel: string;
  readonly layout: Layout;
  /** Every id and alias, for a message. */
  readonly modelNames: string;
  /** The model that an id or an alias means. */
  findModel(name: string): Model | undefined;
  /** Those that are the same in every session. A session has these and its own. */
  readonly budgets: readonly ClientBudget[];
  /** What every folder is searched for. A folder's name ends in a slash. */
  readonly searchedFor: readonly string[];
  /** What to do about a budget that is broken, where there is more to say than holds for any client. */
  readonly advice?: Readonly<Record<'start' | 'read' | 'list', string>>;
  /** The client's own subagents that people usually delegate to. */
  readonly usualAgents?: readonly string[];
  /** Its own skills, commands and subagents, which instructions may name though no file has them. */
  readonly builtInNames?: readonly string[];
  /** The event whose hooks run on every prompt. */
  readonly promptEvent?: string;
}

/** The model that the user named, or else the default. It throws for a name that the client does not know. */
export function pickModel(client: ClientInfo, name = client.defaultModel): Model {
  const model = client.findModel(name);
  if (!model) throw new InputError(`Unknown model "${name}". Choose one of: ${client.modelNames}.`);
  return model;
}

/** A skill's name in a `slash` step, which shows any mark that is typed in place of the slash. */
export function typedName({ skillPrefix }: ClientInfo, name: string): string {
  return skillPrefix === '/' || name.startsWith(skillPrefix) ? name : skillPrefix + name;
}

/** What the figures are based on. */
export function releaseLabel({ label, version, isFromDocs }: ClientInfo): string {
  return isFromDocs ? `${label}, from its docs` : `${label} ${version}`;
}

export function modelLabel(client: ClientInfo, id: string, choice?: ModelChoice): string {
  return (client.findModel(id)?.label ?? id) + (choice?.isStandIn ? ' (a stand-in)' : '');
}

export interface Client {
  open(input: ProjectInput, options?: OpenOptions): Promise<Project>;
}

/** A scenario that came as a file, and what the user should be told about it. */
export interface ScenarioInput {
  readonly scenario: Scenario;
  readonly notes: readonly string[];
}

/** For a client that keeps a record of its sessions. */
export interface TranscriptReader {
  /** Where the client keeps them. */
  readonly FOLDER: string;
  readonly isTranscript: (file: StreamedFile) => boolean;
  scenarioFromTranscript(files: readonly StreamedFile[], tree: FileTree): ScenarioInput;
  readRecordings(files: readonly AsyncFile[], project: Project, setup: Setup): Promise<Recordings>;
}

export interface PastedAnswers {
  /** For `Scenario.given`, where `undefined` takes an answer back. */
  readonly given: Record<string, Given | undefined>;
  /** What the paste left open, and how to settle it. */
  readonly remark?: string;
}

/** For a client with unknowns that the user can answer. */
export interface AnswerReader {
  /** Reads the client's own account of its window. `servers` are the MCP servers that the files declare. */
  readContext(pasted: string, servers: readonly string[], earlier: Scenario['given']): PastedAnswers;
  readToolsPaste(id: string, pasted: string): PastedAnswers;
  /** Notes on answers that these files have no use for. It throws for an id that no files could have. */
  checkAnswerIds(project: Project, scenario: Scenario): Promise<string[]>;
}

/** What names alone do not reveal: folders inside `node_modules`, and plugins with no manifest. */
export interface Hints {
  readonly folders?: readonly string[];
  readonly plugins?: readonly string[];
}

export interface ProjectInput extends Trees {
  /** As in a scenario. They decide what an import by absolute path means, and which auto memory is this project's. */
  readonly homePath?: string;
  readonly checkoutPath?: string;
  readonly hints?: Hints;
  /** By a hook's id. A copy whose commands are withheld cannot work these out, and takes the original's. */
  readonly answerIds?: ReadonlyMap<string, string>;
  /** For a copy with neutral names: a text as it is counted, which is with the real ones. It is never shown. */
  readonly asCounted?: (text: string) => string;
  /** For another agent that is only asked what it gets: the chosen agent's tokenizer, which spares loading its own. */
  readonly countedBy?: Tokenizer;
}

export interface OpenOptions {
  readonly onProgress?: (done: number, total: number) => void;
}

/** A repository, with any personal and managed files, as one client finds it. */
export interface Project extends ProjectInput {
  readonly client: ClientInfo;
  readonly disk: Disk;
  /** Everything that was found, whether or not it loads, sorted by path. */
  readonly sources: readonly Source[];
  readonly byId: ReadonlyMap<string, Source>;
  /** Files that could not be read. */
  readonly problems: readonly TreeProblem[];
  readonly settingsFiles?: readonly { readonly path: string; readonly data: Data }[];
  /** What may be shared beyond the repository's own Markdown. It loads only when something is shared. */
  sharing?(): Promise<SharingRules>;
  /** Equal options give the same set-up, so it is the key for whatever is worked out from it. */
  configure(options: Options): Setup;
}

/** One skill, invoked alone in a fresh session. */
export interface SkillTrial {
  readonly skill: Source;
  /** Its body and what that attaches. The output of hooks is left out. */
  readonly loads: readonly LoadDraft[];
  /** What a compaction then makes of it; absent for a skill that runs in a window of its own. */
  readonly reinjection?: Reinjection;
}

export interface PluginRow {
  readonly name: string;
  /** What `Scenario.plugins` names. */
  readonly folder: string;
  readonly description: string;
  /** Why the client loads none of it. */
  readonly error?: string;
  /** A plugin that the user's settings enable stays on whatever the scenario says. */
  readonly enabledBy?: 'scenario' | 'settings';
  /** "3 skills, 1 subagent". */
  readonly contents: string;
}

/** A project under one choice of model, start folder and answers: all that holds before the first step. */
export interface Setup {
  readonly options: Options;
  readonly model: Model;
  readonly modelChoice: ModelChoice;
  /** The start folder, with links resolved. */
  readonly cwd: string;
  readonly locations: Locations;
  /** The model's, as the settings change them. */
  readonly prices: Prices;
  /** Why the figures may be off, such as a model that has none. */
  readonly caveats: readonly string[];
  tokensOf(text: string): number;
  play(steps: readonly Step[]): Promise<Session>;
  /** The instructions that the first read of a path adds. Paths that pull in the same things get the same array. */
  onRead(path: string): readonly Load[];
  /** When each source loads and why, by id, in the order of `Project.sources`. */
  availability(): ReadonlyMap<string, Availability>;
  /** What a source adds once its moment comes after the start. */
  onDemand(id: string): Promise<readonly LoadDraft[]>;
  /** What files cannot tell about that: a hook's output, or that of a skill's commands. */
  unknownsOnDemand(id: string): Promise<readonly Unknown[]>;
  trySkills(): Promise<readonly SkillTrial[]>;
  /** The texts of a source or of any file, with the place where these steps or a cap would cut each. */
  panes(id: string, steps: readonly Step[]): Promise<readonly Pane[]>;
  plugins(): readonly PluginRow[];
  gaps(): readonly Gap[];
  findings(): Promise<readonly FindingDraft[]>;
}
