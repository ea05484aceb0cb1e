import type { Change } from "../../../runtime/embedding/api.ts";
import { updatingStream } from "../../diagnostics/catalogue/table-api.ts";
import type { Program } from "../program.ts";
import type { Relation } from "../relation.ts";
import { PreparedJob } from "./prepared-job.ts";
import { printLines, requireInsert } from "./print.ts";

/** A table's rows or changes. Each reading runs a job of its own, and leaving a loop early cancels that. */
export interface DataStream<Item> extends AsyncIterable<Item> {
  /** Every item, or the first `limit` of them. */
  executeAndCollect(limit?: number): Promise<Item[]>;
  /** Prints a line for each item, as in `+I[1, beer, 3]`, and settles when the stream ends. */
  print(): Promise<void>;
}

/** @internal */
export interface StreamForm {
  readonly takesUpdates: boolean;
  readonly item: (change: Change<object>) => unknown;
  readonly frame?: (row: string, change: Change<object>) => string;
}

const isAddition = ({ kind }: Change<object>): boolean => kind.startsWith("+");

/** @internal */
export const STREAM_FORMS: Readonly<Record<"rows" | "changes" | "retractions", StreamForm>> = {
  rows: { takesUpdates: false, item: ({ row }) => row },
  changes: { takesUpdates: true, item: (change) => change },
  retractions: {
    takesUpdates: true,
    item: (change) => [isAddition(change), change.row],
    frame: (row, change) => `(${isAddition(change)},${row})`,
  },
};

/** @internal */
export function dataStream<Item>(program: Program, relation: Relation, form: StreamForm): DataStream<Item> {
  const job = new PreparedJob(program, [program.queryJob(relation)]);
  const { result } = job;
  if (result === undefined) throw new Error("a query has no result");
  if (result.updating && !form.takesUpdates) throw updatingStream(relation.span);

  async function* read<Each>(each: (change: Change<object>) => Each): AsyncGenerator<Each> {
    for await (const change of (await job.start()).changes()) {
      if (!form.takesUpdates) requireInsert(change);
      yield each(change);
    }
  }
  const changes = (): AsyncGenerator<Change<object>> => read((change) => change);
  const items = (): AsyncGenerator<Item> => read((change) => form.item(change) as Item);
  return {
    [Symbol.asyncIterator]: items,
    async executeAndCollect(limit = Infinity) {
      const collected: Item[] = [];
      if (limit > 0) for await (const item of items()) if (collected.push(item) >= limit) break;
      return collected;
    },
    print: () => printLines(changes(), result, form.frame ?? ((row) => row)),
  };
}
