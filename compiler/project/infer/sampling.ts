import { resolve } from "node:path";
import type { InputFile } from "../../../runtime/formats/format.ts";
import { InputReport } from "../../../runtime/formats/input-report.ts";
import type { RecordParser } from "../../../runtime/formats/text/record-parser.ts";
import { TextReader } from "../../../runtime/formats/text/text-reader.ts";
import { JobError } from "../../../runtime/job/job-error.ts";
import { quoted } from "../../../runtime/job/printable.ts";
import { DiskFile } from "../../../runtime/node/files/disk-file.ts";
import { listFiles } from "../../../runtime/node/files/listing.ts";
import { decompressed } from "../../../runtime/node/files/streams.ts";

/** How much of a text file decides the types of its columns. */
const SAMPLE_BYTES = 8 << 20;

export async function withFile<Result>(path: string, use: (file: InputFile) => Promise<Result>): Promise<Result> {
  const [listed] = listFiles({ path: resolve(path), name: path }, { enters: () => false });
  if (!listed?.regular) throw new JobError(`${quoted(path, Infinity)} is not a file`);
  const file = new DiskFile(listed, new Set());
  try {
    return await use(await decompressed(file));
  } finally {
    file.close();
  }
}

/** Feeds the start of a file to a parser. */
export function readSample(path: string, parser: RecordParser): Promise<void> {
  return withFile(path, async (file) => {
    const reader = new TextReader(file, parser, undefined);
    try {
      while (parser.window.offset < SAMPLE_BYTES && (await reader.refill())) while (reader.next());
    } catch (failure) {
      // The reader's hints name options of a table, and there is none yet.
      if (!(failure instanceof JobError && failure.hint?.includes("dead-letter"))) throw failure;
      throw new JobError(failure.message, { hint: "infer the table from a copy of the file without this record" });
    }
  });
}

/** The first bad record ends the sampling, as it would end a job. */
export function strictReport(): InputReport {
  const context = { host: { warn() {} }, counters: { late: 0, bad: 0 } };
  return new InputReport({ table: "sample" }, context as never, { skipped: 0, damaged: 0, first: null });
}
