import { JobError } from "../job/job-error.ts";
import type { OperatorContext } from "../job/operator.ts";
import { quoted } from "../job/printable.ts";

/** A record that cannot be read. Decoders throw it to themselves, and hand it to the `InputReport` with its place. */
export class BadRecord {
  readonly reason: string;
  /** What would let the record be read, if anything would. */
  readonly remedy: string | undefined;

  constructor(reason: string, remedy?: string) {
    this.reason = reason;
    this.remedy = remedy;
  }
}

/** What a table's options say about input that is not as it should be. */
export interface BadRecordPolicy {
  readonly table: string;
  /** The key of the format's `ignore-parse-errors`, if it has one. */
  readonly ignoreOption?: string;
  readonly ignore?: boolean;
  readonly maxRecordBytes?: number;
}

export interface DeadLetter {
  readonly place: string;
  readonly reason: string;
  /** Good only during the call. */
  readonly record: Uint8Array;
}

export interface BadRecordCounts {
  skipped: number;
  damaged: number;
  /** The place and reason of the first. */
  first: string | null;
  /** Where that is in the whole input: its file's place among the files, and the byte at which its reader started. */
  firstAt?: readonly [file: number, byte: number] | undefined;
}

/** The counts of several readers of one table. */
export function totalCounts(counts: readonly BadRecordCounts[]): BadRecordCounts {
  const [earliest] = counts.filter(({ first }) => first !== null).sort((a, b) => comparePlaces(a.firstAt, b.firstAt));
  return {
    skipped: counts.reduce((sum, { skipped }) => sum + skipped, 0),
    damaged: counts.reduce((sum, { damaged }) => sum + damaged, 0),
    first: earliest?.first ?? null,
    firstAt: earliest?.firstAt,
  };
}

function comparePlaces(a: BadRecordCounts["firstAt"] = [0, 0], b: BadRecordCounts["firstAt"] = [0, 0]): number {
  return a[0] - b[0] || a[1] - b[1];
}

interface ReportContext extends Pick<OperatorContext, "counters"> {
  readonly host: Pick<OperatorContext["host"], "warn">;
}

const MAX_RECORD_BYTES = 16 * 1024 * 1024;

/** Hears of one table's bad records, and of the guesses made in reading it, and tells the user. */
export class InputReport {
  /** Whether a value that cannot be read becomes NULL. Otherwise its whole record is bad. */
  readonly nullsBadValues: boolean;
  readonly maxRecordBytes: number;
  /** What has been noted, by topic. */
  readonly notes = new Map<string, string>();
  readonly #policy: BadRecordPolicy;
  readonly #context: ReportContext;
  readonly #keep: ((letter: DeadLetter) => void) | undefined;
  readonly #counts: BadRecordCounts;
  #reading: BadRecordCounts["firstAt"];

  constructor(
    policy: BadRecordPolicy,
    context: ReportContext,
    counts: BadRecordCounts,
    keep?: (letter: DeadLetter) => void,
  ) {
    this.#counts = counts;
    this.nullsBadValues = policy.ignore ?? false;
    this.maxRecordBytes = policy.maxRecordBytes ?? MAX_RECORD_BYTES;
    this.#policy = policy;
    this.#context = context;
    this.#keep = keep;
  }

  /** For input that another reader reports on. It tells nobody. If it is lenient, no bad record stops it. */
  unheard({ lenient }: { readonly lenient: boolean }): InputReport {
    const context = { host: { warn() {} }, counters: { late: 0, bad: 0 } };
    return new InputReport(this.#policy, context, totalCounts([]), lenient ? () => undefined : undefined);
  }

  /** Says where the next records come from, since the parts of a table may be read in any order. */
  reading(file: number, byte: number): void {
    this.#reading = [file, byte];
  }

  /** Says something once for the table, however many files or values it is true of. */
  note(topic: string, describe: () => string): void {
    if (this.notes.has(topic)) return;
    const note = describe();
    this.notes.set(topic, note);
    this.#context.host.warn(note);
  }

  /** Fails the job, unless the table's options let it go on. A damaged record gave a row with NULLs in it. */
  reject(
    place: string,
    { reason, remedy }: BadRecord,
    record: Uint8Array,
    fate: "skipped" | "damaged" = "skipped",
  ): void {
    const { ignore, ignoreOption } = this.#policy;
    if (!ignore && this.#keep === undefined) {
      const skip = ignoreOption === undefined ? "" : `'${ignoreOption}' = 'true' skips what cannot be read, and `;
      const hints = [remedy ?? [], `${skip}'dead-letter.path' sets bad records aside`].flat();
      throw new JobError(`${place}: ${reason}`, { hint: hints.join("\n") });
    }
    this.#counts[fate]++;
    this.#context.counters.bad++;
    if (this.#counts.first === null || comparePlaces(this.#reading, this.#counts.firstAt) < 0)
      Object.assign(this.#counts, { first: `${place}: ${reason}`, firstAt: this.#reading });
    this.#keep?.({ place, reason, record });
  }

  tooLarge(): BadRecord {
    return new BadRecord(
      `the record is larger than the limit of ${spellSize(this.maxRecordBytes)}`,
      "look for a quote that is never closed, or raise 'max-record-size'",
    );
  }

  /** Says how many records were bad, if any were. */
  summarise({ skipped, damaged, first } = this.#counts): void {
    if (first === null) return;
    const fates = [
      skipped > 0 ? `${skipped} skipped` : [],
      damaged > 0 ? `${damaged} kept with NULL for a bad value` : [],
    ];
    const total = skipped + damaged === 1 ? "1 bad record" : `${skipped + damaged} bad records`;
    this.#context.host.warn(
      `table ${quoted(this.#policy.table)} had ${total} (${fates.flat().join(", ")}); the first is ${first}`,
    );
  }
}

function spellSize(bytes: number): string {
  if (bytes % 2 ** 20 === 0) return `${bytes / 2 ** 20} MB`;
  return bytes % 1024 === 0 ? `${bytes / 1024} KB` : `${bytes} bytes`;
}
