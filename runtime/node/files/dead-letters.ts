import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import { sharedState } from "../../checkpoint/operator-state.ts";
import { DEAD_LETTERS } from "../../checkpoint/restoration.ts";
import {
  InputReport,
  totalCounts,
  type BadRecordCounts,
  type BadRecordPolicy,
  type DeadLetter,
} from "../../formats/input-report.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { CommittedLog } from "./committed-log.ts";
import { attempt } from "./failure.ts";
import { childOf, locate, type Location } from "./location.ts";

export interface BadRecordSpec extends BadRecordPolicy {
  readonly deadLetterPath?: string;
}

/**
 * The report of a running source. It gives the counts at the end, and keeps dead letters if the table has a place for
 * them, which needs the source to have one copy. `isRereading` says when they have been kept before.
 */
export function reportInput(
  context: OperatorContext,
  spec: BadRecordSpec,
  isRereading = (): boolean => false,
): InputReport {
  const { share, counters } = context;
  const isFirst = share.index === 0;
  const counts = sharedState<BadRecordCounts>(context, "bad records", (stored) => totalCounts(isFirst ? stored : []));
  const file = isFirst ? deadLetterFile(spec, context) : undefined;
  const log = file && new CommittedLog(context, DEAD_LETTERS, file);
  const keep = (letter: DeadLetter): void => (isRereading() ? undefined : log?.add(spellLetter(letter)));
  // In a job that ends, the first copy speaks for all, so that nothing is said twice.
  const host = isFirst || !context.bounded ? context.host : { warn() {} };
  const report = new InputReport(spec, { host, counters }, counts, log && keep);
  const finish = async (): Promise<void> => {
    const all = await share.gather("bad records", { counts, notes: context.bounded ? [...report.notes] : [] });
    if (!isFirst) return;
    for (const [topic, note] of all.flatMap(({ notes }) => notes)) report.note(topic, () => note);
    report.summarise(totalCounts(all.map((each) => each.counts)));
  };
  context.on({ finish });
  return report;
}

/** A folder gets a file for each table. */
export function deadLetterFile(
  { deadLetterPath, table }: BadRecordSpec,
  { host }: OperatorContext,
): Location | undefined {
  if (deadLetterPath === undefined) return undefined;
  const place = locate(deadLetterPath, host);
  const isFolder =
    place.name.endsWith("/") ||
    attempt("write", place.name, () => statSync(place.path, { throwIfNoEntry: false })?.isDirectory());
  return isFolder ? childOf(place, `${table.replace(/[^\p{L}\p{N}_-]/gu, "_").replace(/^_/, "table_")}.jsonl`) : place;
}

function spellLetter({ place, reason, record }: DeadLetter): string {
  const bytes = Buffer.from(record.buffer, record.byteOffset, record.length);
  const whole = isUtf8(bytes) ? { record: bytes.toString() } : { recordBase64: bytes.toString("base64") };
  return JSON.stringify({ place, reason, ...whole });
}
