// Whether a part of a file is needed in every session. Its heading is heard first, then the headings above it, and
// the text has the last word: one that mostly gives orders is guidance, and one that describes is reference.
import { memoize, memoizeWeakly } from '../../common/memoize.ts';
import { introduces, type Passage, sentencesOf } from '../../formats/passages.ts';
import { totalTokens } from '../../model/categories.ts';
import { hasJob, jobsOf } from './commands.ts';
import { LABEL_LEVEL, lineageOf, type Part, partsIn } from './outline.ts';
import type { StartFile } from './start-files.ts';
import { isDirective, LOOKED_UP, type Topic, topicOf } from './topics.ts';

/** `essential` is the overview and what the author marks as urgent. */
export type Verdict = 'essential' | 'commands' | 'guidance' | 'reference';

/** The most that a text may give orders, as a share of its length, and still be reference. */
const MOST_ORDERS = { named: 0.5, unnamed: 0.25, amongGuidance: 0.15, treatise: 0.35 };
/** Among guidance, a short description is there to explain it. */
const SHORT_SECTION_CHARS = 800;
const LEAST_LABELLED_TOKENS = 200;
/** So long a text is not there to explain the guidance around it. */
const TREATISE_CHARS = 3000;
/** A sentence that runs on beyond this is a description with an order somewhere in it. */
const LONGEST_ORDER_CHARS = 400;
const LONGEST_INDEX = 600;
const LONG_COMMAND_SECTION = 1000;
/** A section with commands for this many everyday jobs is the list of commands, whatever its heading. */
const LEAST_JOBS = 3;
const INSTALLS =
  /install|clone|docker|brew |venv|\.env|\bsync\b|download|安[装裝]|インストール|설치|instal|kurul|установ/i;

/** Whether a part stands for the whole file: the text above the first heading, or a title above all other headings. */
export function isFileTitle(part: Part): boolean {
  const { parent, level, children } = part;
  if (!parent) return true;
  const isFirst = !parent.parent && parent.children[0] === part;
  return (
    isFirst && (parent.children.length === 1 ? level === 1 || children.length > 0 : level === 1 && children.length > 1)
  );
}

const ownTopic = memoizeWeakly((part: Part) => ({ topic: isFileTitle(part) ? undefined : topicOf(part.title) }));

/** The topic of its own heading, or else of the nearest above it. An overview's subsections are not overviews. */
export function topicFor(part: Part): Topic | undefined {
  const [own, ...above] = lineageOf(part).map((one) => ownTopic(one).topic);
  // Whatever a changelog or a list of faults calls its entries, they are entries.
  const holder = above.find((topic) => topic === 'history' || topic === 'troubleshooting');
  if (own !== 'urgent' && holder) return holder;
  // Under "Critical rules", a heading such as "Database" says what the rules are about.
  if (above.find(Boolean) === 'urgent' && own !== 'background' && own !== 'examples') return 'urgent';
  if (own === 'overview' && above.some((topic) => topic && topic !== 'overview')) return above.find(Boolean);
  return own ?? above.find((topic) => topic && topic !== 'overview');
}

/**
 * The share of some text that tells the reader what to do. A checklist in a fence does, and so does a table that an
 * order introduces; other code does not.
 */
export function shareOfOrders(file: StartFile, passages: readonly Passage[]): number {
  let [orders, all] = [0, 0];
  let isOrderedTable = false;
  for (const passage of passages) {
    const rules = new Set(file.rules.get(passage)?.map(({ text }) => text));
    for (const sentence of sentencesOf(passage)) {
      const isOrder =
        passage.kind === 'code'
          ? sentence.includes('[ ] ')
          : rules.has(sentence) || sentence.startsWith('[ ] ') || isDirective(sentence);
      if (passage.block !== 'row') isOrderedTable = isOrder && introduces(passage);
      all += sentence.length;
      if (isOrder || (isOrderedTable && passage.block === 'row'))
        orders += passage.kind === 'code' ? sentence.length : Math.min(sentence.length, LONGEST_ORDER_CHARS);
    }
  }
  return all === 0 ? 0 : orders / all;
}

/** A short list of other documents is what a lean file consists of. */
function isIndex({ passages, tokens }: Part): boolean {
  return (
    tokens < LONGEST_INDEX &&
    passages.filter(({ text }) => /^\W*[\w./-]+\.md\b|^\W*\[[^\]]*\]\([^)]*\.md/.test(text)).length * 2 >
      passages.length
  );
}

/** A subsection of a long list of commands that has none of the everyday ones, which its neighbours have. */
function isRarerCommands(file: StartFile, part: Part): boolean {
  const list = lineageOf(part).findLast((one) => ownTopic(one).topic === 'commands');
  if (!list || list === part || !isLongList(file)(list)) return false;
  return !hasJob(file, part) && shareOfOrders(file, part.passages) <= MOST_ORDERS.unnamed;
}

const isLongList = memoizeWeakly((file: StartFile) =>
  memoize(
    (list: Part) => totalTokens(partsIn(list)) > LONG_COMMAND_SECTION && partsIn(list).some((one) => hasJob(file, one)),
  ),
);

/** For some passages under a part's heading. */
function judge(file: StartFile, part: Part, passages: readonly Passage[]): Verdict {
  const [topic, { topic: own }] = [topicFor(part), ownTopic(part)];
  const above = lineageOf(part).filter((one) => !isFileTitle(one));
  if (isFileTitle(part) || topic === 'urgent' || above.every((one) => topicFor(one) === 'overview')) return 'essential';
  if (topic === 'history' || topic === 'troubleshooting') return 'reference';
  if (topic === 'commands' && isRarerCommands(file, part)) return 'reference';
  // The commands of a deployment are as rare as the deployment.
  if (own === 'commands')
    return part.parent && topicFor(part.parent) === 'release' && !hasJob(file, part) ? 'reference' : 'commands';
  if (own === 'guidance' || isIndex(part)) return 'guidance';
  const orders = shareOfOrders(file, passages);
  const jobs = new Set(passages.flatMap((one) => (one.block === 'paragraph' ? [] : jobsOf(file, one))));
  if (topic === 'commands') return orders > MOST_ORDERS.unnamed ? 'guidance' : 'commands';
  if (topic === undefined && jobs.size >= LEAST_JOBS) return 'commands';
  // Some files call "setup" what the agent is to do first in every session.
  if (own === 'setup' && passages.length > 0 && !passages.some(({ text }) => INSTALLS.test(text)) && orders > 0)
    return 'guidance';

  const isAmongGuidance = file.role === 'topic' || above.some((one) => ownTopic(one).topic === 'guidance');
  const isNamed = topic !== undefined && topic !== 'guidance';
  if (LOOKED_UP.has(own) && !isAmongGuidance) return 'reference';
  if (isNamed && (!isAmongGuidance || topic === 'background' || topic === 'examples'))
    return orders <= MOST_ORDERS.named ? 'reference' : 'guidance';
  const charsIn = (some: readonly Passage[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const words = passages.filter(({ kind }) => kind !== 'code');
  // A short section with a standing rule is about that rule.
  if (charsIn(passages) < SHORT_SECTION_CHARS && passages.some((one) => file.rules.has(one))) return 'guidance';
  if (isNamed || !isAmongGuidance) return orders <= MOST_ORDERS.unnamed ? 'reference' : 'guidance';
  // Among guidance, code shows how to follow the words above it, so those decide.
  const most = MOST_ORDERS[charsIn(words) >= TREATISE_CHARS ? 'treatise' : 'amongGuidance'];
  return shareOfOrders(file, words) <= most && charsIn(words) >= SHORT_SECTION_CHARS ? 'reference' : 'guidance';
}

const verdicts = memoizeWeakly((file: StartFile) =>
  memoize((part: Part): Verdict => {
    const section = part.level === LABEL_LEVEL && part.parent ? part.parent : part;
    const labelled = section.children.filter(({ level }) => level === LABEL_LEVEL);
    if (labelled.length === 0 || isFileTitle(section)) return judge(file, part, part.passages);
    // A section is judged whole. Its bold lines only set apart the long descriptions in one that stays.
    const whole = judge(
      file,
      section,
      [section, ...labelled].flatMap(({ passages }) => passages),
    );
    if (part === section) return whole;
    if (topicFor(part) === 'urgent') return 'essential';
    if (whole === 'reference' && !LOOKED_UP.has(topicFor(section))) {
      const most =
        ownTopic(part).topic === 'guidance' ? 0 : part.tokens < LEAST_LABELLED_TOKENS ? 1 : MOST_ORDERS.named;
      return shareOfOrders(file, part.passages) > most ? 'guidance' : whole;
    }
    return whole === 'reference' || part.tokens < LEAST_LABELLED_TOKENS ? whole : judge(file, part, part.passages);
  }),
);

export function verdictOn(file: StartFile, part: Part): Verdict {
  return verdicts(file)(part);
}
