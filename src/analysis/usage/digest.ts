// Sums recorded sessions into a digest. A resumed session repeats the one before it, so sessions are taken oldest first,
// and what was met before is not counted again. It still stays in the window, and is paid for by the new requests.
import { loadTranscriptReader } from '../../clients/registry.ts';
import { plural } from '../../common/format.ts';
import type { Project } from '../../model/client.ts';
import type { Options } from '../../model/scenario.ts';
import {
  type Digest,
  DIGEST_VERSION,
  inputOf,
  type RecordedRequest,
  type RecordedSession,
  type RecordedWindow,
  type Recordings,
  type SessionTotals,
  type Spending,
  sumOf,
  type TokenTotals,
  type Used,
  type UsedTotals,
} from '../../model/usage.ts';
import { InputError } from '../../repo/input-error.ts';
import type { AsyncFile } from '../../repo/streamed-file.ts';
import { addTokens, dayOf, describeUnused, NO_TOKENS } from './totals.ts';

type Writable<Value> = { -readonly [Key in keyof Value]: Value[Key] };
type Tally = Writable<UsedTotals> & { usesByDay: Record<number, number> };

const MILLION = 1_000_000;

function dollarsOf({ input, cacheWrite, cacheRead, cachedPrice, freshPrice }: RecordedRequest): number {
  return (cacheRead * cachedPrice + (input + cacheWrite) * freshPrice) / MILLION;
}

/**
 * What one token costs that is in a window from its request `from` on. A cache holds the start of a window, so a request
 * read the token from it if it read at least as much as was cached when the token came. `tokens` came together.
 */
function carry(
  requests: readonly RecordedRequest[],
  paid: readonly boolean[],
  from: number,
  tokens: number,
  spentOn: (request: RecordedRequest) => Writable<Spending>,
): { sends: number; dollars: number } {
  let [sends, dollars] = [0, 0];
  const first = requests[from];
  const cachedThen = first ? Math.min(first.windowTokens, first.cacheRead + first.cacheWrite) : 0;
  for (let index = from; index < requests.length; index++) {
    const request = requests[index];
    if (!request || !paid[index]) continue;
    // An earlier session may have left the same start in the cache, and then too little is fresh to hold all of it.
    const mayBeFresh = index === from || cachedThen === 0 || request.cacheRead < cachedThen;
    const freshShare = mayBeFresh ? Math.min(1, (request.input + request.cacheWrite) / (tokens || 1)) : 0;
    const price = (freshShare * request.freshPrice + (1 - freshShare) * request.cachedPrice) / MILLION;
    spentOn(request).ownDollars += tokens * price;
    dollars += price;
    sends++;
  }
  return { sends, dollars };
}

class Totals {
  readonly used = new Map<Used['kind'], Map<string, Tally>>();
  readonly #met = new Set<string>();
  /** The fullest copy of each request that is still to be counted. An earlier one may have been written mid-reply. */
  readonly #unpaid = new Map<string, RecordedRequest>();

  constructor(sessions: readonly RecordedSession[]) {
    for (const request of sessions.flatMap(({ windows }) => windows).flatMap(({ requests }) => requests)) {
      if (request.key === undefined) continue;
      const other = this.#unpaid.get(request.key);
      if (!other || sumOf(request) > sumOf(other)) this.#unpaid.set(request.key, request);
    }
  }

  /** Each request as it is billed, or undefined where it was counted before. */
  bill({ requests }: RecordedWindow): (RecordedRequest | undefined)[] {
    return requests.map((request) => {
      if (request.key === undefined) return request;
      const fullest = this.#unpaid.get(request.key);
      this.#unpaid.delete(request.key);
      return fullest;
    });
  }

  tally({ kind, name }: Used): Tally {
    const ofKind = this.used.get(kind) ?? this.used.set(kind, new Map()).get(kind);
    const known = ofKind?.get(name);
    if (known) return known;
    const tally = {
      kind,
      name,
      uses: 0,
      usedIn: 0,
      listedIn: 0,
      usesByDay: {},
      sentTokens: 0,
      dollars: 0,
      listedDollars: 0,
      runDollars: 0,
    };
    ofKind?.set(name, tally);
    return tally;
  }

  /** Undefined for a session that sent nothing new. */
  add({ id, file, windows }: RecordedSession): (Omit<SessionTotals, 'person'> & { hasListing: boolean }) | undefined {
    const bills = windows.map((window) => this.bill(window));
    const billed = bills.flat().filter((request) => request !== undefined);
    if (billed.length === 0) return undefined;
    const totals = { prompts: 0, requests: 0, cacheMisses: 0, onDemandTokens: 0, peakTokens: 0, ownDollars: 0 };
    const compactions: SessionTotals['compactions'][number][] = [];
    const [usedHere, listedHere] = [new Set<Tally>(), new Set<Tally>()];
    let hasListing = false;
    const times = billed
      .map(({ at }) => at)
      .filter(Boolean)
      .sort((a, b) => a - b);
    const startedAt = times[0] ?? 0;
    const dollarsByDay: Record<number, Writable<Spending>> = {};
    const spentOn = ({ at }: RecordedRequest): Writable<Spending> =>
      (dollarsByDay[dayOf(at || startedAt)] ??= { inputDollars: 0, ownDollars: 0 });
    for (const request of billed) spentOn(request).inputDollars += dollarsOf(request);

    for (const [index, { agent, requests, loads, prompts, endedBy }] of windows.entries()) {
      const bill = bills[index] ?? [];
      const paid = bill.map(Boolean);
      const isMain = agent === undefined;
      const isNew = ({ key }: { key?: string }): boolean => key === undefined || !this.#met.has(key);
      const arriving = new Map<number, number>();
      for (const { from, items } of loads)
        arriving.set(
          from,
          items.reduce((sum, { tokens }) => sum + tokens, arriving.get(from) ?? 0),
        );
      const costs = new Map(
        [...arriving].map(([from, tokens]) => [from, carry(requests, paid, from, tokens, spentOn)]),
      );

      for (const load of loads) {
        const { role, at, from } = load;
        const { sends = 0, dollars = 0 } = costs.get(from) ?? {};
        const isFirstTime = isNew(load);
        for (const item of load.items) {
          const tally = this.tally(item);
          tally.sentTokens += item.tokens * sends;
          tally.dollars += item.tokens * dollars;
          totals.ownDollars += item.tokens * dollars;
          if (isMain && isFirstTime && from > 0 && !load.isRecurring) totals.onDemandTokens += item.tokens;
          if (role === 'listed') {
            tally.listedDollars += item.tokens * dollars;
            if (isMain) listedHere.add(tally);
            hasListing ||= isMain;
          } else if (role === 'used' && isFirstTime) {
            tally.uses++;
            usedHere.add(tally);
            if (at > 0) tally.usesByDay[dayOf(at)] = (tally.usesByDay[dayOf(at)] ?? 0) + 1;
            if (at > (tally.lastUsedAt ?? 0)) tally.lastUsedAt = at;
          }
        }
      }
      if (agent)
        this.tally({ kind: 'agent', name: agent }).runDollars += bill.reduce(
          (sum, request) => sum + (request ? dollarsOf(request) : 0),
          0,
        );
      if (isMain) {
        totals.prompts += prompts.filter(isNew).length;
        for (const [at, request] of bill.entries()) {
          if (!request) continue;
          const before = requests[at - 1];
          totals.requests++;
          totals.peakTokens = Math.max(totals.peakTokens, request.windowTokens);
          if (before && 2 * request.cacheRead < before.cacheRead + before.cacheWrite) totals.cacheMisses++;
        }
        if (endedBy && isNew(endedBy))
          compactions.push({ at: endedBy.at, automatic: endedBy.automatic, skills: endedBy.skills });
      }
      // One row can bring several loads, so its key counts as met only after the whole window.
      for (const { key } of [...loads, ...prompts, ...(endedBy ? [endedBy] : [])])
        if (key !== undefined) this.#met.add(key);
    }

    for (const tally of usedHere) tally.usedIn++;
    for (const tally of listedHere) tally.listedIn++;
    return {
      ...totals,
      id,
      file,
      startedAt,
      endedAt: times.at(-1) ?? 0,
      cacheMisses: totals.cacheMisses + compactions.length,
      tokens: billed.reduce<TokenTotals>(addTokens, NO_TOKENS),
      inputDollars: billed.reduce((sum, request) => sum + dollarsOf(request), 0),
      dollarsByDay,
      compactions,
      hasListing,
    };
  }
}

function endOf({ windows }: RecordedSession): number {
  return windows.reduce((latest, { requests }) => Math.max(latest, requests.at(-1)?.at ?? 0), 0);
}

function digestOf({ sessions: recorded, answers, unused }: Recordings): Digest {
  const totals = new Totals(recorded);
  const sessions: SessionTotals[] = [];
  const elsewhere = { sessions: 0, tokens: NO_TOKENS };
  const [people, checkouts] = [new Map<string, number>(), new Set<string>()];
  let [withListing, withAssumedStart] = [0, 0];
  const dated = recorded.map((session) => ({ session, end: endOf(session) }));
  for (const { session } of dated.sort((a, b) => a.end - b.end)) {
    const { place } = session;
    if (!place) {
      const billed = session.windows
        .flatMap((window) => totals.bill(window))
        .filter((request) => request !== undefined);
      elsewhere.tokens = billed.reduce<TokenTotals>(addTokens, elsewhere.tokens);
      elsewhere.sessions += Number(billed.some(inputOf));
      continue;
    }
    const added = totals.add(session);
    if (!added) continue;
    const { hasListing, ...summed } = added;
    const person = people.get(place.person) ?? people.size + 1;
    people.set(place.person, person);
    checkouts.add(place.checkout);
    withListing += Number(hasListing);
    withAssumedStart += Number(session.isStartAssumed);
    sessions.push({ ...summed, person });
  }
  const used = [...totals.used.values()].flatMap((ofKind) => [...ofKind.values()]);
  // A body without a counted use, as of a skill that was invoked in a missing file, is still a sign of one.
  const idle = used.filter(
    (each) =>
      each.listedIn > 0 &&
      each.listedIn === withListing &&
      each.uses + each.runDollars === 0 &&
      each.dollars === each.listedDollars,
  );
  return {
    version: DIGEST_VERSION,
    sessions: sessions.sort((a, b) => b.startedAt - a.startedAt),
    used,
    checkouts: checkouts.size,
    idle: { sessions: withListing, listed: idle.map(({ kind, name }) => ({ kind, name })) },
    withAssumedStart,
    elsewhere,
    answers,
    unused,
  };
}

/** Reads transcripts, of any repositories, and keeps what they tell of this one. It throws where that is nothing. */
export async function readDigest(files: readonly AsyncFile[], project: Project, options: Options): Promise<Digest> {
  const { client, tree } = project;
  const reader = await loadTranscriptReader(client);
  if (!reader) throw new InputError(`Transcripts of ${client.label} cannot be read.`);
  if (files.length === 0)
    throw new InputError(`It holds no transcripts. ${client.label} keeps them in \`${reader.FOLDER}\`.`);
  const digest = digestOf(await reader.readRecordings(files, project, project.configure(options)));
  if (digest.sessions.length > 0) return digest;
  const { sessions } = digest.elsewhere;
  const cause =
    sessions > 0
      ? `No session ran in ${tree.name}. The transcripts hold ${plural(sessions, 'session')} from folders with other names and other files.`
      : `No session of ${client.label} with a reply was found. Its transcripts are in \`${reader.FOLDER}\`.`;
  throw new InputError([cause, ...describeUnused(digest.unused)].join(' '));
}
