import { JobError } from "../job/job-error.ts";
import type { OperatorContext } from "../job/operator.ts";
import { spellDuration } from "./duration.ts";

/** How often a job that never ends may speak of an operator's late rows. */
const REPORT_MILLIS = 60_000;

/** Takes each row that is dropped for coming too late, with its event time. */
export type DropLate = (row: object, time: number) => void;

/** Counts the late rows of `operator`, such as "the TUMBLE window", reports them, and hands each to the host. */
export function lateRows(context: OperatorContext, operator: string): DropLate {
  const { host, share } = context;
  let count = 0;
  let reported = 0;
  let furthest = 0;
  let quietUntil = -Infinity;

  const report = (where: string, total: number, behind: number): void => {
    const rows = total === 1 ? "1 late row," : `${total} late rows, up to`;
    host.warn(
      `${where}${operator} dropped ${rows} ${spellDuration(behind)} behind the watermark; ` +
        "a longer delay in the table's WATERMARK would keep such rows",
    );
  };
  const reportNowAndThen = (): void => {
    if (context.bounded || count === reported) return;
    const now = host.clock.now();
    if (now < quietUntil) return context.wakeAt(quietUntil);
    quietUntil = now + REPORT_MILLIS;
    reported = count;
    report(share.count > 1 ? `on thread ${share.index + 1} of ${share.count}, ` : "", count, furthest);
  };
  const reportAll = async (): Promise<void> => {
    const copies = await share.gather(`late rows of ${operator}`, { count, reported, furthest });
    if (share.index > 0 || copies.every((copy) => copy.count === copy.reported)) return;
    const total = copies.reduce((sum, copy) => sum + copy.count, 0);
    report("", total, Math.max(...copies.map((copy) => copy.furthest)));
  };
  context.on(context.bounded ? { finish: reportAll } : { advance: reportNowAndThen, finish: reportAll });

  return (row, time) => {
    const { watermark } = context;
    count++;
    context.counters.late++;
    furthest = Math.max(furthest, watermark - time);
    host.late?.({ operator, row, time, watermark });
    if (count === reported + 1) reportNowAndThen();
  };
}

/** For an operator that orders rows by time. A table refuses NULL event times, so only an outer join can make one. */
export function missingTime(column: string): never {
  throw new JobError(`a row has no place in time, because ${column} is NULL`, {
    hint: "after an outer join, use the time of the side that is never padded, or filter the padded rows out",
  });
}
