import { type Project, runScenario } from '../../session/project.ts';
import type { Session } from '../../session/session.ts';
import { figuresOf } from './figures.ts';
import type { Exhibit, Lesson, Question } from './lesson.ts';
import { readText } from './read-text.ts';

export interface ShownFile {
  readonly path: string;
  readonly text: string;
  /** How many lines are left out above and below. */
  readonly above: number;
  readonly below: number;
}

/** A question with its figures filled in, and with what the engine makes of each choice. */
export interface AnsweredQuestion extends Omit<Question, 'exhibits' | 'choices'> {
  readonly exhibits: readonly ShownFile[];
  readonly choices: readonly { readonly label: string; readonly right: boolean }[];
}

export interface Answers {
  readonly session: Session;
  readonly questions: readonly AnsweredQuestion[];
}

async function show({ tree }: Project, { path, lines }: Exhibit): Promise<ShownFile> {
  const all = (await readText(tree, path)).trimEnd().split('\n');
  const [first, last] = lines ?? [1, all.length];
  return { path, text: all.slice(first - 1, last).join('\n'), above: first - 1, below: all.length - last };
}

export async function answerQuestions(lesson: Lesson, project: Project): Promise<Answers> {
  const session = await runScenario(project, lesson.scenario);
  const figures = await figuresOf(lesson, project, session);
  const fillRows = (rows: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(rows).map(([label, value]) => [label, figures.fill(value)]));
  const questions = lesson.questions.map(async ({ setting, ask, exhibits, choices, step, because, tally }) => ({
    setting: figures.fill(setting),
    ask: figures.fill(ask),
    exhibits: await Promise.all(exhibits.map((exhibit) => show(project, exhibit))),
    choices: choices.map(({ label, when }) => ({ label: figures.fill(label), right: figures.holds(when) })),
    step,
    because: figures.fill(because),
    tally: typeof tally === 'object' ? { ...tally, rows: fillRows(tally.rows) } : tally,
  }));
  return { session, questions: await Promise.all(questions) };
}
