import type { Project } from '../../model/client.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { Report } from '../progress.ts';
import type { ProjectRef } from '../projects.ts';
import type { Load, Session } from '../../model/session.ts';

export interface QueryContext {
  readonly project: Project;
  readonly scenario: Scenario;
  readonly ref: ProjectRef;
  readonly report: Report;
}

/** A question that the page can ask. Its arguments and its answer must survive structured cloning. */
export type Query = (context: QueryContext, ...args: readonly unknown[]) => unknown;

/** The answers to several questions that take no arguments, each by its question's name. */
export type Answers = Readonly<Record<string, unknown>>;

function withoutText(load: Load): Load {
  // One character is kept, since an empty text means something: a skill listed by name only, or already loaded.
  return load.text.length > 1 ? { ...load, text: '…' } : load;
}

/** Charts need sizes and reasons. Every compaction would send the page another copy of every file. */
export function withoutTexts(session: Session): Session {
  const steps = session.steps.map(({ loads, sideWindow, ...rest }) => ({
    ...rest,
    loads: loads.map(withoutText),
    sideWindow: sideWindow && { ...sideWindow, loads: sideWindow.loads.map(withoutText) },
  }));
  return { ...session, steps };
}
