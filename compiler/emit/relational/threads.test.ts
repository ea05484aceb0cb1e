// What a plan says of how its rows are spread must be true: three threads give the table that one does.
import { expect, test } from "vitest";
import { sorted } from "../../../fixtures/support/changelog.ts";
import { BATCH, MINI_BATCH, randomTable } from "../../../fixtures/support/random-tables.ts";
import { memoryCheckpointing, runForRecords } from "../../../fixtures/support/restarting.ts";
import { explainSql, runSql } from "../../../fixtures/support/run-sql.ts";
import { onThreads } from "../../../fixtures/support/threads.ts";
import { runPipeline } from "../../../runtime/job/run-pipeline.ts";

/** Tables `a` and `b`, each of three files, so that every thread has rows. */
function tablesOf(rowsPerFile) {
  const parts = ["a", "b"].flatMap((name, table) =>
    [0, 1, 2].map((part) => [name, part, randomTable(name, "appended", 3 * table + part, rowsPerFile)]),
  );
  return {
    definitions: parts.flatMap(([, part, { definition }]) => (part === 0 ? definition : [])).join("\n"),
    files: Object.fromEntries(parts.map(([name, part, { files }]) => [`${name}.json/${part}`, files[`${name}.json`]])),
  };
}

const onThree = (pipeline, host) => runPipeline(pipeline, host, { place: onThreads(3) });

/** Restores every so many rows, on another number of threads each time. */
const rescaling = (rows) => async (pipeline, host) => {
  const checkpointing = memoryCheckpointing();
  for (let runs = 0, finished = false; !finished; runs++)
    finished = await runForRecords(rows, pipeline, host, checkpointing, onThreads([3, 2, 4][runs % 3]));
};

async function expectSameTable(query, { rowsPerFile = 8, run = onThree, planned = "" } = {}) {
  const { definitions, files } = tablesOf(rowsPerFile);
  const script = `${definitions} ${query};`;
  expect(explainSql(script)).toMatch(planned);
  const { rows } = await runSql(script, { files });
  expect(rows.length).toBeGreaterThan(0);
  expect(sorted((await runSql(script, { files, run })).rows)).toEqual(sorted(rows));
}

const JOINS = ["INNER", "LEFT", "RIGHT", "FULL"].flatMap((type) =>
  ["", "/*+ BROADCAST(a) */", "/*+ BROADCAST(b) */"].map(
    (hint) =>
      `SELECT ${hint} b.v, COUNT(*), COUNT(a.v) FROM a ${type} JOIN b ON a.v = b.v AND a.id < b.id GROUP BY b.v`,
  ),
);

test.each([
  ...JOINS,
  "SELECT a.id, b.id FROM a FULL JOIN b ON a.id > b.id + 3",
  "SELECT * FROM a WHERE id NOT IN (SELECT v FROM b WHERE v IS NOT NULL)",
  "SELECT COUNT(*) FROM a WHERE id NOT IN (SELECT v FROM b)",
  "SELECT k, s FROM a INTERSECT ALL SELECT k, CAST(s AS VARCHAR(50)) FROM b",
  "SELECT k, MAX(n) FROM (SELECT k, COUNT(*) OVER (PARTITION BY k ORDER BY v) AS n FROM a) GROUP BY k",
  "SET 'table.exec.disabled-operators' = 'HashJoin,HashAgg'; SELECT b.v, COUNT(*) FROM a LEFT JOIN b ON a.id = b.v GROUP BY b.v",
])("in batch, %s", (query) => expectSameTable(BATCH + query));

test("each thread's first rows hold the first of all", () =>
  expectSameTable(`${BATCH} SELECT * FROM a ORDER BY v DESC, id, k, s LIMIT 3 OFFSET 2`, {
    planned: "LocalSortLimit",
  }));

test("groups that were being folded are in the checkpoint", () =>
  expectSameTable(
    `${MINI_BATCH} SET 'table.exec.mini-batch.size' = '1000';
    SELECT k, COUNT(*), SUM(v), COUNT(DISTINCT id), MAX(s) FROM a GROUP BY k`,
    { rowsPerFile: 200, run: rescaling(90), planned: "LocalAggregate" },
  ));

test("groups that stay with a join's key are restored to that key's thread", () =>
  expectSameTable("SELECT a.s, b.id, COUNT(*) FROM a JOIN b ON a.id = b.id GROUP BY a.s, b.id", {
    run: rescaling(5),
    planned: /GroupAggregate.*\n.*Calc.*\n.*Join/,
  }));
