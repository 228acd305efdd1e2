export interface Progress {
  readonly phase: string;
  /** From 0 to 1; absent where the phase cannot tell. */
  readonly fraction?: number;
  /** Files found so far. */
  readonly files?: number;
}

export type Report = (progress: Progress) => void;

const REPORT_EVERY_MS = 80;

/** Passes on each new phase, and otherwise no more than the eye can follow. */
export function throttled(report: Report): Report {
  let last = { phase: '', at: 0 };
  return (progress) => {
    const at = performance.now();
    if (progress.phase === last.phase && at - last.at < REPORT_EVERY_MS) return;
    last = { phase: progress.phase, at };
    report(progress);
  };
}
