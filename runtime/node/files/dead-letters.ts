import { isUtf8 } from "node:buffer";
import { statSync } from "node:fs";
import { sharedState } from "../../checkpoint/operator-state.ts";
import { DEAD_LETTERS } from "../../checkpoint/recovery.ts";
import {
  InputReport,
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

/** The report of a running source. It gives the counts at the end, and keeps dead letters if the table has a place for them. `isRereading` says when they have been kept before. */
export function reportInput(
  context: OperatorContext,
  spec: BadRecordSpec,
  isRereading = (): boolean => false,
): InputReport {
  const counts = sharedState<BadRecordCounts>(context, "bad records", (stored) =>
    total(context.share.index === 0 ? stored : []),
  );
  const file = deadLetterFile(spec, context);
  const log = file && new CommittedLog(context, DEAD_LETTERS, file);
  const keep = (letter: DeadLetter): void => (isRereading() ? undefined : log?.add(spellLetter(letter)));
  const report = new InputReport(spec, context, counts, log && keep);
  context.on({ finish: () => report.summarise() });
  return report;
}

function total(counts: readonly BadRecordCounts[]): BadRecordCounts {
  return {
    skipped: counts.reduce((sum, { skipped }) => sum + skipped, 0),
    damaged: counts.reduce((sum, { damaged }) => sum + damaged, 0),
    first: counts.find(({ first }) => first !== null)?.first ?? null,
  };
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
