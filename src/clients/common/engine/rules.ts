// The engine for every client whose loading can be told in a few functions. A client finds its files once for a
// project, and says for each set-up what it sends and when. The engine makes all of a `Setup` from that: sessions,
// availability, panes, gaps and the findings that hold for any client. The client's own wording appears only as sizes.
import type { Model } from '../../../model/client.ts';
import type { FindingDraft } from '../../../model/finding.ts';
import type { Explained } from '../../../model/reason.ts';
import type { Options } from '../../../model/scenario.ts';
import type { ListingEntry, LoadDraft, LoadKind } from '../../../model/session.ts';
import type { SharingRules } from '../../../model/sharing.ts';
import type { Source } from '../../../model/source.ts';
import type { Disk } from '../../../repo/disk.ts';
import type { Locations } from '../../../repo/locations.ts';
import type { FileTree } from '../../../repo/tree.ts';
import type { AvailabilityLog } from '../availability.ts';
import type { InfoOf } from '../info.ts';
import type { FileSource, Finder } from './finder.ts';

export interface Rules<Found, Own extends Model = Model> {
  readonly info: InfoOf<Own>;
  /** Reads whatever could load from any start folder. The engine then adds other tools' files, which never load. */
  discover(finder: Finder): Promise<Found>;
  /** The model that the settings name, for a user who picks none. */
  namedModel?(found: Found, place: Place): { readonly name: string; readonly path: string } | undefined;
  configure(found: Found, context: Context<Own>): Behaviour;
  /** The settings that decide what loads. With none, every value of a settings file is withheld from others. */
  readonly sharing?: SharingRules;
}

export type { FileSource };

/** Where a session starts. */
export interface Place {
  readonly options: Options;
  readonly tree: FileTree;
  readonly disk: Disk;
  readonly locations: Locations;
  readonly cwd: string;
  /** From the root of the git checkout that holds the start folder, down to the start folder. */
  readonly folders: readonly string[];
}

export interface Context<Own extends Model = Model> extends Place {
  readonly model: Own;
  /** For saying why a source never loads. Whatever the `Behaviour` sends is logged by the engine. */
  readonly log: AvailabilityLog;
  /** The file that `discover` added under this path. */
  readonly fileAt: (path: string) => FileSource | undefined;
  readonly tokensOf: (text: string) => number;
  /** A path as the client sees it. */
  readonly absolute: (path: string) => string;
}

/** Text from a source, as the model gets it. */
export interface Sent extends Explained {
  readonly source: Source;
  readonly text: string;
  /** Tokens of what the client puts around it. `withHeading` adds a section's heading to its first item. */
  readonly framingTokens: number;
  /** By default `memory`. A `rule-entry` only names a rule, so it does not count as the rule's loading. */
  readonly kind?: LoadKind;
  /** By default the source's name. */
  readonly id?: string;
  /** A read adds nothing whose key an earlier read has added. By default it is the source's id. */
  readonly once?: string;
  /** `offset` is where in the source's `raw` the loss begins, and `lost` is the text that is not sent. */
  readonly cut?: { readonly offset: number; readonly lost: string; readonly reason: string };
}

/** A skill that the session knows. */
export interface Skill {
  readonly source: FileSource;
  readonly reason: readonly string[];
  /** Its line in the model's list; absent where it has none. `text` is the user's part, such as the description. */
  readonly entry?: Pick<Sent, 'text' | 'framingTokens' | 'reason'> & Omit<ListingEntry, 'name' | 'source'>;
}

/** `source` is for another file that answers to the skill's name. */
type Invoked = Omit<Sent, 'source' | 'reason'> & Partial<Pick<Sent, 'source'>>;

export interface Skills {
  /** In the order of the list. */
  readonly known: readonly Skill[];
  /** In characters, where the list has a budget. `entryChars` is the cap on one description. */
  readonly listing?: { readonly budget: number; readonly builtInWidth: number; readonly entryChars: number };
  /** What using a skill sends, or else a sentence on why it sends nothing. */
  invoke(skill: Skill, by: 'model' | 'user', args: string): Invoked | string;
  /** The skills that a typed prompt invokes by naming them. */
  namedIn?(prompt: string): readonly Skill[];
}

export type FileTool = 'read' | 'write' | 'cat';

export interface Reads {
  /** Everything that some read can add. */
  readonly all: readonly Sent[];
  /** Those of `all` that reading a path adds, in order, unless the window has them. It runs for every path. `earlier` are the paths that were read before. */
  covering(path: string, earlier?: readonly string[]): readonly Sent[];
  /** The steps that add them. By default only a read does. */
  readonly tools?: readonly FileTool[];
  /** Whether a file that a compaction has dropped loads again on the next read. */
  readonly loadAgain: boolean;
}

/** A part of the window that is the client's own. */
export interface Overhead {
  readonly id: string;
  /** Absent where it is not known, and the user is then asked for it. */
  readonly tokens?: number;
  readonly reason?: string;
}

export interface Behaviour {
  readonly baseline: readonly Overhead[];
  /** In the order in which it is sent. It is sent again after each compaction, with the skill list. */
  readonly start: readonly Sent[];
  readonly skills: Skills;
  /** Absent where a read loads no instructions. */
  readonly reads?: Reads;
  /** The tokens that a tool's call and result take for a file's text, or else a sentence on why it is refused. */
  fileResult(tool: FileTool, path: string, text: string): { readonly tokens: number; readonly cut?: string } | string;
  /** Tokens of a call that is refused, with the error that answers it. */
  readonly refusalTokens?: number;
  /** The same for the model's call of a skill that it cannot use. */
  readonly unknownSkillTokens?: number;
  readonly compaction: {
    /** Where it sets in by itself; absent where that is not known. */
    readonly at?: number;
    /** Nobody has seen what it keeps, so no skill is said to be cut. */
    readonly isUnknown?: true;
    /** Tokens of the wording around the summary. */
    readonly framingTokens: number;
    /** Which of the loads since the start stay in the window. */
    keeps(history: readonly LoadDraft[]): readonly LoadDraft[];
  };
  /** Where it differs from the model's. */
  readonly window?: number;
  /** Why the figures may be off, such as settings that name MCP servers. */
  readonly caveats?: readonly string[];
  /** Beyond those of `checks.ts`. */
  findings?(): Iterable<FindingDraft>;
}
