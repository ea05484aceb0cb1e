import type { Checkpoint } from "../../runtime/checkpoint/checkpoint.ts";
import { INSERT } from "../../runtime/job/changes.ts";
import { EXIT } from "../../runtime/node/exit.ts";
import { textLog } from "../../runtime/node/log.ts";
import { printResults, type ResultFormat } from "../../runtime/node/results/formats.ts";
import { BOOKKEEPING } from "../../runtime/checkpoint/restoration.ts";
import { sql } from "../../runtime/types/data-type.ts";
import type { SqlValue } from "../../runtime/types/sql-value.ts";

const COLUMNS = [
  ...["job", "status", "operator", "id"].map((name) => ({ name, type: sql.STRING })),
  ...["rows", "bytes"].map((name) => ({ name, type: sql.BIGINT })),
];

export interface StateOptions {
  readonly folder: string;
  readonly format: ResultFormat;
}

/** Lists what a checkpoint folder or a savepoint holds. */
export async function state({ folder, format }: StateOptions): Promise<number> {
  const { readCheckpoints } = await import("../../runtime/node/checkpoints/savepoint.ts");
  const chains = await readCheckpoints(folder, (message) => textLog("warning", message));
  const table = await printResults(
    format,
    { columns: COLUMNS, bounded: true },
    async (text) => void process.stdout.write(text),
  );
  for (const [name, chain] of chains) for (const row of rowsOf(name, chain)) table.write(row, INSERT);
  await table.end();
  return EXIT.done;
}

/** The rows are those in the latest checkpoint. The bytes are all that a restore would read. */
function rowsOf(job: string, chain: readonly Checkpoint[]): SqlValue[][] {
  const { operators = [], finished = false } = chain.at(-1) ?? {};
  const stored = chain.flatMap((checkpoint) => checkpoint.operators);
  return operators.map(({ id, name = id, states }) => {
    const rows = states.reduce((sum, section) => sum + (BOOKKEEPING.has(section.name) ? 0 : section.size), 0);
    const parts = stored
      .filter((operator) => operator.id === id)
      .flatMap((operator) => operator.states.flatMap((section) => section.parts));
    return [
      job.replace(/#1$/, ""),
      finished ? "finished" : "resumable",
      name,
      id,
      rows,
      parts.reduce((sum, { length }) => sum + length, 0),
    ];
  });
}
