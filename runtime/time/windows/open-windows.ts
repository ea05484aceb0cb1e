import type { OperatorContext } from "../../job/operator.ts";
import { Progress, type Timing } from "../progress.ts";

export interface OpenWindowsSpec {
  /** The earliest end of a window that has rows, or `Infinity`. */
  firstEnd(): number;
  /** Lets a window's rows go and emits its results. It yields whenever the job is congested. */
  close(end: number): Iterator<void> | undefined;
}

/**
 * Closes the windows of rows that already carry their bounds, as time passes their ends. The returned function says
 * whether the windows with an end are still open, and must be asked before a row is added to them.
 */
export function openWindows(context: OperatorContext, timing: Timing, spec: OpenWindowsSpec): (end: number) => boolean {
  const progress = new Progress(context, timing);
  progress.whenDue(
    () => spec.firstEnd() - 1,
    () => spec.close(spec.firstEnd()),
  );
  if (timing.clock !== "processing") return (end) => end - 1 > progress.reached;
  // The clock may pass a window's end while its last rows are on their way here, and those are not late.
  return (end) => {
    if (end < spec.firstEnd()) progress.expect(end - 1);
    return true;
  };
}
