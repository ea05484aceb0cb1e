import { once } from "node:events";
import type { Change } from "../../../runtime/embedding/api.ts";
import { rowFromEdge } from "../../../runtime/embedding/from-edge.ts";
import { KIND_SIGNS, type RowKind } from "../../../runtime/job/changes.ts";
import type { HostChange, ResultDescription } from "../../../runtime/job/host.ts";
import { JobError } from "../../../runtime/job/job-error.ts";
import { printResults } from "../../../runtime/node/results/formats.ts";
import { changelogLayout } from "../../../runtime/node/results/lines.ts";

/** How long rows may be held back in the hope of more, which would set the columns' widths better. */
const PATIENCE_MILLIS = 100;

type Changes = AsyncIterable<Change<object>>;

/** Prints a result as `sqlc run` does. */
export async function printTable(changes: Changes, result: ResultDescription): Promise<void> {
  const [writer, read] = [await printResults("table", result, write), changeReader(result)];
  const timer = setInterval(() => void writer.drain(), PATIENCE_MILLIS).unref();
  try {
    for await (const change of changes) {
      if (!result.updating) requireInsert(change);
      const { values, kind } = read(change);
      if (!writer.write(values, kind)) await writer.drain();
    }
  } catch (failure) {
    await writer.drain();
    throw failure;
  } finally {
    clearInterval(timer);
  }
  await writer.end();
}

/** Prints a line for each change. `frame` is given `+I[1, beer, 3]`. */
export async function printLines(
  changes: Changes,
  result: ResultDescription,
  frame: (row: string, change: Change<object>) => string,
): Promise<void> {
  const [layout, read] = [changelogLayout(result), changeReader(result)];
  for await (const change of changes) {
    const { values, kind } = read(change);
    await write(`${frame(layout.row(values, kind).trimEnd(), change)}\n`);
  }
}

/** A cluster plans a query anew, and may update a result that a local run would only add to. */
export function requireInsert({ kind }: Change<object>): void {
  if (kind === "+I") return;
  throw new JobError("Flink updates this result", { hint: "read it with collect(), toArray() or toChangelogStream()" });
}

/** Values are spelled from the form that a pipeline holds. Nothing is lost on the way to the edge and back. */
function changeReader({ columns }: ResultDescription): (change: Change<object>) => HostChange {
  const read = rowFromEdge(columns, (name) => name);
  return ({ kind, row }) => ({ kind: KIND_SIGNS.indexOf(kind) as RowKind, values: read(row) });
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
