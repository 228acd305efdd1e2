// The lines that the plan writes into a file are in that file's language, and say when the moved text is needed.
import { hasSeveralTopics, type Topic } from './topics.ts';

interface Phrases {
  /** Its commonest words, or its script. */
  readonly marks: RegExp;
  readonly read: (subject: string, page: string) => string;
  readonly failing: (page: string) => string;
  readonly covers: (list: string) => string;
  readonly example: (page: string) => string;
  /** Introduces what is quoted of a file that is no longer imported. */
  readonly excerpts: (page: string) => string;
  readonly skill: (subject: string, name: string) => string;
  readonly comma?: string;
  readonly more?: string;
}

const common = (words: string): RegExp => new RegExp(`(?<=\\s)(?:${words.replaceAll(' ', '|')})(?=\\s)`, 'giu');

const LANGUAGES = {
  en: {
    marks: common('the and for with is are of to when from not'),
    read: (subject, page) => `Before working on ${subject}, read ${page}.`,
    failing: (page) => `When something fails or behaves unexpectedly, read ${page}.`,
    covers: (list) => ` It covers: ${list}.`,
    example: (page) => `The example is in ${page}.`,
    excerpts: (page) => `These excerpts from ${page} apply to every task.`,
    skill: (subject, name) => `For ${subject}, use the ${name} skill.`,
  },
  zh: {
    marks: /\p{Script=Han}{4}/gu,
    read: (subject, page) => `处理与${subject}相关的任务前，先阅读 ${page}。`,
    failing: (page) => `遇到报错或异常行为时，先阅读 ${page}。`,
    covers: (list) => `内容：${list}。`,
    example: (page) => `示例见 ${page}。`,
    excerpts: (page) => `以下摘自 ${page} 的内容适用于所有任务。`,
    skill: (subject, name) => `${subject}：使用 ${name} 技能。`,
    more: '等',
    comma: '、',
  },
  ja: {
    marks: /[\p{Script=Hiragana}\p{Script=Katakana}]{1,2}/gu,
    read: (subject, page) => `${subject}に関わる作業の前に ${page} を読む。`,
    failing: (page) => `エラーや想定外の動作が起きたら ${page} を読む。`,
    covers: (list) => `内容：${list}。`,
    example: (page) => `例は ${page} を参照。`,
    excerpts: (page) => `以下の ${page} からの抜粋はすべての作業に適用される。`,
    skill: (subject, name) => `${subject}には ${name} スキルを使う。`,
    more: 'など',
    comma: '、',
  },
  ko: {
    marks: /\p{Script=Hangul}{2,4}/gu,
    read: (subject, page) => `${subject} 관련 작업 전에 ${page} 문서를 읽으세요.`,
    failing: (page) => `오류나 예상치 못한 동작이 생기면 ${page} 문서를 읽으세요.`,
    covers: (list) => ` 내용: ${list}.`,
    example: (page) => `예시는 ${page}에 있습니다.`,
    excerpts: (page) => `다음 ${page} 발췌는 모든 작업에 적용됩니다.`,
    skill: (subject, name) => `${subject}: ${name} 스킬을 사용하세요.`,
    more: ' 등',
  },
  pt: {
    marks: common('não com uma para que os em do da dos ao é são'),
    read: (subject, page) => `Antes de trabalhar em ${subject}, leia ${page}.`,
    failing: (page) => `Quando algo falhar ou se comportar de forma inesperada, leia ${page}.`,
    covers: (list) => ` Conteúdo: ${list}.`,
    example: (page) => `O exemplo está em ${page}.`,
    excerpts: (page) => `Estes trechos de ${page} valem para toda tarefa.`,
    skill: (subject, name) => `Para ${subject}, use a skill ${name}.`,
  },
  tr: {
    marks: common('ve bir için ile bu veya olarak her değil'),
    read: (subject, page) => `${subject} üzerinde çalışmadan önce ${page} dosyasını okuyun.`,
    failing: (page) => `Bir hata veya beklenmeyen davranış olduğunda ${page} dosyasını okuyun.`,
    covers: (list) => ` İçerik: ${list}.`,
    example: (page) => `Örnek ${page} dosyasındadır.`,
    excerpts: (page) => `${page} dosyasından şu alıntılar her görev için geçerlidir.`,
    skill: (subject, name) => `${subject} için ${name} becerisini kullanın.`,
  },
  es: {
    marks: common('el los las con una para que del y es en'),
    read: (subject, page) => `Antes de trabajar en ${subject}, lee ${page}.`,
    failing: (page) => `Cuando algo falle o se comporte de forma inesperada, lee ${page}.`,
    covers: (list) => ` Contenido: ${list}.`,
    example: (page) => `El ejemplo está en ${page}.`,
    excerpts: (page) => `Estos extractos de ${page} valen para toda tarea.`,
    skill: (subject, name) => `Para ${subject}, usa la skill ${name}.`,
  },
  fr: {
    marks: common('le les des et pour avec une est dans du sur pas'),
    read: (subject, page) => `Avant de travailler sur ${subject}, lire ${page}.`,
    failing: (page) => `En cas d'erreur ou de comportement inattendu, lire ${page}.`,
    covers: (list) => ` Contenu : ${list}.`,
    example: (page) => `L'exemple est dans ${page}.`,
    excerpts: (page) => `Ces extraits de ${page} valent pour toute tâche.`,
    skill: (subject, name) => `Pour ${subject}, utiliser le skill ${name}.`,
  },
  de: {
    marks: common('der die das und für mit ist nicht von bei werden'),
    read: (subject, page) => `Vor der Arbeit an ${subject} ${page} lesen.`,
    failing: (page) => `Bei Fehlern oder unerwartetem Verhalten ${page} lesen.`,
    covers: (list) => ` Inhalt: ${list}.`,
    example: (page) => `Das Beispiel steht in ${page}.`,
    excerpts: (page) => `Diese Auszüge aus ${page} gelten für jede Aufgabe.`,
    skill: (subject, name) => `Für ${subject} den Skill ${name} verwenden.`,
  },
  ru: {
    marks: common('и в не на для что с по при если из'),
    read: (subject, page) => `Перед работой над темой ${subject} прочитайте ${page}.`,
    failing: (page) => `При ошибке или неожиданном поведении прочитайте ${page}.`,
    covers: (list) => ` Содержание: ${list}.`,
    example: (page) => `Пример находится в ${page}.`,
    excerpts: (page) => `Эти выдержки из ${page} действуют для любой задачи.`,
    skill: (subject, name) => `Для задачи ${subject} используйте навык ${name}.`,
  },
} satisfies Record<string, Phrases>;

export type Language = keyof typeof LANGUAGES;

const SAMPLE_CHARS = 20_000;
/** Terse English notes have a common word in about 150 letters. */
const MOST_LETTERS_PER_MARK = 300;

/** Undefined for a language whose standing rules cannot be told from its other sentences. */
export function languageOf(prose: string): Language | undefined {
  const sample = prose.replace(/`[^`]*`/g, '').slice(0, SAMPLE_CHARS);
  const [best] = (Object.keys(LANGUAGES) as Language[])
    .map((language) => ({ language, count: sample.match(LANGUAGES[language].marks)?.length ?? 0 }))
    .sort((a, b) => b.count - a.count);
  if (best && best.count * MOST_LETTERS_PER_MARK >= sample.length) return best.language;
  return /(?=\p{L})\P{ASCII}/u.test(sample) ? undefined : 'en';
}

export function phrasesOf(language: Language = 'en'): Phrases {
  return LANGUAGES[language];
}

/** Follows what is left of a list of skills. */
export const OTHERS_ARE_LISTED = 'The others are in the list of skills and subagents that each session starts with.';

/** In English the topic says more exactly when a page is needed. */
const OCCASIONS: Partial<Record<Topic, string>> = {
  api: 'Before calling, adding or changing an endpoint',
  data: 'Before changing the schema, a query or stored data',
  configuration: 'Before changing a setting or an environment variable',
  architecture: 'To find where something lives, or before a change that spans components',
  history: 'When you need to know what changed or what is planned',
  release: 'Before a release, a deployment or a change to how they run',
  setup: 'When installing or setting up the project',
  commands: 'For a command that is not listed here',
};

/** The words that a heading can have and still name no more than its topic. */
const GENERIC =
  /\b(?:project|repo(?:sitory)?|code(?:base)?|system|high-level|core|key|main|common|essential|important|current|recent|development|overview|reference|details|guide|management|process|and|api|environment|variables|director(?:y|ies)|files?|folder|database|quick)\b|[^\p{L}]/giu;
const MOST_NAMED = 10;
/** Labels that could stand in any section. */
const SAYS_NOTHING =
  /^(?:|recommended|optional|required|usage|avoid|examples?|notes?|important|overview|summary|details|benefits|rationale|background|(?:key )?features|why(?: this matters)?|good|bad|wrong|right|correct|before|after|problem|solution|symptoms?|cause|fix|documentation)$/i;

function isGeneric(title: string): boolean {
  const short = shortTitle(title);
  return short.replace(GENERIC, ' ').trim().split(/ +/).length <= 1 && !hasSeveralTopics(short);
}

interface PointerRequest {
  readonly language?: Language;
  readonly title: string;
  readonly topic?: Topic;
  readonly page: string;
  /** The headings that left. */
  readonly covered: readonly string[];
  readonly occasion?: string;
  /** It stands `instead` of a section's text or `beside` what stays of it, ends a lead-in, or has no heading of its own. */
  readonly place: 'instead' | 'beside' | 'after-colon' | 'elsewhere';
}

/** A heading without its version, its remark in brackets or its subtitle. */
export function shortTitle(title: string): string {
  return title.replace(/ ?[(（][^()（）]*[)）]| (?:[—–]|--?) .*| v\d[\d.]*\+?/g, '').trim() || title;
}

export function quoted(title: string, language?: Language): string {
  return language === 'zh' || language === 'ja' ? `「${shortTitle(title)}」` : `"${shortTitle(title)}"`;
}

/** In English, the occasion for a page whose heading names no more than its topic. */
export function occasionFor(title: string, topic: Topic | undefined): string | undefined {
  return topic && (isGeneric(title) || topic === 'commands') ? OCCASIONS[topic] : undefined;
}

export function pointerTo({ language = 'en', title, topic, occasion, page, covered, place }: PointerRequest): string {
  const { read, failing, covers, comma = ', ', more = ', etc' } = phrasesOf(language);
  const names = [...new Set(covered.map((name) => shortTitle(name).replace(/[.?!。？]$/, '')))].filter(
    (name) => name !== shortTitle(title) && !SAYS_NOTHING.test(name),
  );
  const listed = names.slice(0, MOST_NAMED).join(comma) + (names.length > MOST_NAMED ? more : '');
  const [path, subject] = [`\`${page}\``, quoted(title, language)];
  // A single name would pass for all that a section holds.
  const contents = names.length > (place === 'instead' ? 1 : 0) ? covers(listed) : '';
  if (topic === 'troubleshooting' && (isGeneric(title) || language !== 'en')) return failing(path) + contents;
  if (language !== 'en') return read(subject, path) + contents;
  if (place === 'after-colon') return `See ${path}.${contents}`;
  if (occasion) return `${occasion}, read ${path}.${contents}`;
  if (place === 'elsewhere') return `When a task involves ${subject}, read ${path} first.${contents}`;
  if (topic === 'troubleshooting') return `When something fails in this area, read ${path}.${contents}`;
  if (topic === 'background') return `For the background, read ${path}.${contents}`;
  if (topic === 'examples') return `For examples, read ${path}.${contents}`;
  if (place === 'instead' && !(topic === 'features' && isGeneric(title)))
    return `Before working in this area, read ${path}.${contents}`;
  return names.length > 0 ? `Read ${path} when you need details on: ${listed}.` : `For more detail, read ${path}.`;
}
