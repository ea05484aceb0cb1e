import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  BATCH,
  compareNullable,
  groupsOf,
  inFullOrder,
  MINI_BATCH,
  presentValues,
  randomTable,
  sumOf,
  TableChecker,
} from "../../../fixtures/support/random-tables.ts";
import { runSql } from "../../../fixtures/support/run-sql.ts";
import { onThreads } from "../../../fixtures/support/threads.ts";
import { runPipeline } from "../../../runtime/job/run-pipeline.ts";
import { HotGroups } from "../../../runtime/operators/hot-groups.ts";

const checker = new TableChecker();

const distinct = (values) => [...new Set(values)];
const texts = (rows) => rows.flatMap(({ s }) => s ?? []);
const ascending = (rows) => presentValues(rows).sort(compareNullable);
const unlessEmpty = (values, result) => (values.length === 0 ? null : result(values));
const list = (values) => `[${values.map((value) => value ?? "NULL").join(", ")}]`;

const AGGREGATES = {
  "COUNT(*)": (rows) => rows.length,
  "COUNT(v, s)": (rows) => rows.filter(({ v, s }) => v !== null && s !== null).length,
  "COUNT(DISTINCT v, s)": (rows) =>
    distinct(rows.flatMap(({ v, s }) => (v === null || s === null ? [] : v + s))).length,
  "COUNT(DISTINCT v) FILTER (WHERE id > 2)": (rows) => distinct(presentValues(rows.filter(({ id }) => id > 2))).length,
  "SUM(DISTINCT v) FILTER (WHERE s = 'a')": (rows) => sumOf(distinct(presentValues(rows.filter(({ s }) => s === "a")))),
  "COUNT(DISTINCT ROW(v, s))": (rows) => distinct(rows.map(({ v, s }) => `${v} ${s}`)).length,
  "APPROX_COUNT_DISTINCT(s)": (rows) => distinct(texts(rows)).length,
  "SUM(CAST(v AS BIGINT))": (rows) => sumOf(presentValues(rows)),
  "SUM(CAST(v AS DECIMAL(5, 2)))": (rows) => sumOf(presentValues(rows))?.toFixed(2),
  "SUM(2 * v) FILTER (WHERE v > 0)": (rows) => sumOf(presentValues(rows).flatMap((v) => (v > 0 ? 2 * v : []))),
  "AVG(v)": (rows) => unlessEmpty(presentValues(rows), (values) => Math.trunc(sumOf(values) / values.length)),
  "MIN(v)": (rows) => ascending(rows)[0],
  "MAX(s)": (rows) => texts(rows).sort().at(-1),
  "MAX(id)": (rows) => Math.max(...rows.map(({ id }) => id)),
  "BOOL_AND(v > -3)": (rows) => unlessEmpty(presentValues(rows), (values) => values.every((v) => v > -3)),
  "BOOL_OR(v = 8)": (rows) => unlessEmpty(presentValues(rows), (values) => values.includes(8)),
  "PERCENTILE(v, 0.5)": (rows) =>
    unlessEmpty(ascending(rows), (values) =>
      ((values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2).toFixed(1),
    ),
  "CARDINALITY(COLLECT(s))": (rows) => distinct(texts(rows)).length,
  "LISTAGG(s, '|') WITHIN GROUP (ORDER BY v, id, s)": (rows) =>
    unlessEmpty(texts(inFullOrder(rows)), (all) => all.join("|")),
  "ARRAY_AGG(s ORDER BY v, id, s)": (rows) => list(inFullOrder(rows).map(({ s }) => s)),
  "ARRAY_AGG(DISTINCT v ORDER BY v DESC) IGNORE NULLS": (rows) =>
    unlessEmpty(distinct(ascending(rows)).reverse(), list),
};

/** The rows must be distinct, or a retraction could mean either of two places in the order. */
const IN_ARRIVAL_ORDER = {
  "FIRST_VALUE(id)": (rows) => rows[0].id,
  "LAST_VALUE(id) FILTER (WHERE v > 0)": (rows) => rows.findLast(({ v }) => v > 0)?.id,
  "LAST_VALUE(NULLIF(id, 3)) RESPECT NULLS": (rows) => (rows.at(-1).id === 3 ? null : rows.at(-1).id),
  "LISTAGG(CAST(id AS STRING))": (rows) => rows.map(({ id }) => id).join(),
  "ARRAY_AGG(id)": (rows) => list(rows.map(({ id }) => id)),
  "JSON_ARRAYAGG(id)": (rows) => JSON.stringify(rows.map(({ id }) => id)),
};

function checkGroups(settings, table, aggregates) {
  return checker.check(
    `${settings} SELECT k, ${Object.keys(aggregates).join(", ")} FROM t GROUP BY k;`,
    [table],
    groupsOf(table.rows).map((rows) => [rows[0].k, ...Object.values(aggregates).map((aggregate) => aggregate(rows))]),
  );
}

describe.each([
  ["appended", "at once", ""],
  ["keyed", "at once", ""],
  ["appended", "in mini-batches", MINI_BATCH],
  ["keyed", "in mini-batches", MINI_BATCH],
  ["appended", "by hashing", `${BATCH} SET 'table.exec.disabled-operators' = 'SortAgg';`],
  ["appended", "by sorting", `${BATCH} SET 'table.exec.disabled-operators' = 'HashAgg';`],
])("%s rows, %s", (feed, _, settings) => {
  test.each([8, 60])("every aggregate of %i changes", (changes) =>
    checkGroups(settings, randomTable("t", feed, 1, changes), AGGREGATES),
  );
  test("aggregates that go by arrival", () => checkGroups(settings, randomTable("t", feed, 2), IN_ARRIVAL_ORDER));
});

test.each([
  ["in mini-batches", `${MINI_BATCH} SET 'table.exec.mini-batch.size' = '100';`],
  ["in batch", BATCH],
])("every aggregate that takes any order is folded before its exchange, %s", async (_, settings) => {
  const groupOf = vi.spyOn(HotGroups.prototype, "groupOf");
  onTestFinished(() => groupOf.mockRestore());
  const unordered = Object.entries(AGGREGATES).filter(([call]) => !call.includes("ORDER BY"));
  const table = randomTable("t", "appended", 4, 250);
  const query = `${settings} SELECT k, ${unordered.map(([call]) => call).join(", ")} FROM t GROUP BY k;`;
  const run = (pipeline, host) => runPipeline(pipeline, host, { place: onThreads(2) });
  const { rows } = await runSql(table.definition + query, { files: table.files, run });
  await checker.check(query, [table], rows);
  expect(groupOf.mock.results.filter(({ value }) => value !== undefined).length).toBeGreaterThan(40);
});

test("every aggregate merges the slices of overlapping windows", async () => {
  const table = randomTable("t", "appended", 3, 60);
  const clock = "s STRING, ts AS TO_TIMESTAMP_LTZ(id * 1000, 3), WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE";
  const windows = [-2, -1, 0, 1, 2, 3, 4, 5].map((start) =>
    table.rows.filter(({ id }) => id >= start && id < start + 3),
  );
  await checker.check(
    `SELECT ${Object.keys(AGGREGATES).join(", ")}
    FROM HOP(TABLE t, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '3' SECOND) GROUP BY window_start, window_end;`,
    [{ ...table, definition: table.definition.replace("s STRING", clock) }],
    windows.map((rows) => Object.values(AGGREGATES).map((aggregate) => aggregate(rows))),
  );
});

test.each([
  "ARRAY[s, 'x']",
  "ROW(s, ARRAY[s])",
  "MAP['key', s]",
  "ARRAY[CAST(s AS BYTES)]",
  "COALESCE(CAST(ASCII(s) AS DOUBLE), CAST('NaN' AS DOUBLE))",
  "COALESCE(ASCII(s), 0) + 9007199254740992",
])("%s can be a key, a DISTINCT value and a held value", async (value) => {
  const table = randomTable("t", "retracted", 4);
  await checker.check(
    `SELECT COUNT(*), COUNT(DISTINCT x), CARDINALITY(ARRAY_AGG(x)), CARDINALITY(COLLECT(x)), LAST_VALUE(x) IS NULL
    FROM (SELECT ${value} AS x FROM t) GROUP BY x;`,
    [table],
    distinct(table.rows.map(({ s }) => s)).map((s) => {
      const count = table.rows.filter((row) => row.s === s).length;
      return [count, 1, count, 1, false];
    }),
  );
});

test("a mini-batch emits only the net change of each key", async () => {
  const { changes } = await runSql(`${MINI_BATCH}
    SELECT k, COUNT(*) FROM (VALUES (1), (2), (1), (1), (2), (1), (1), (1), (1)) AS t (k) GROUP BY k;`);
  expect(changes).toEqual([
    ["+I", "1", "5"],
    ["+I", "2", "2"],
    ["-U", "1", "5"],
    ["+U", "1", "7"],
  ]);
});

test("more DISTINCT calls than share a table are each counted", async () => {
  const calls = Array.from({ length: 35 }, (_, limit) => `COUNT(DISTINCT n) FILTER (WHERE n < ${limit})`);
  const values = Array.from({ length: 80 }, (_, index) => `(${index % 40})`);
  const { rows } = await runSql(`SELECT ${calls.join()} FROM (VALUES ${values.join()}) AS t (n);`);
  expect(rows).toEqual([calls.map((_, limit) => String(limit))]);
});

test("columns may have the names of an object's or a group's own properties", async () => {
  const { rows } =
    await runSql(`SELECT COUNT(*) AS \`__proto__\`, MAX(n) AS \`key\`, MIN(n) AS emitted, MIN(-n) AS \`constructor\`
    FROM (VALUES (1), (2)) AS t (n);`);
  expect(rows).toEqual([["2", "2", "1", "-2"]]);
});

test("the variance of small integers does not wrap on the way", async () => {
  const { rows } = await runSql(`SELECT VAR_POP(n), STDDEV_POP(n) FROM (VALUES (100000), (100010)) AS t (n);`);
  expect(rows).toEqual([["25", "5"]]);
});

test.each([
  ["SUM('a')", "cannot apply SUM to (CHAR(1))"],
  ["MAX(MAP[1, 2])", "cannot apply MAX to"],
  ["LISTAGG('a', CAST(n AS STRING))", "the separator of LISTAGG must be constant text"],
  ["PERCENTILE(n, 1.5)", "the fraction of PERCENTILE must be a constant from 0 to 1"],
  ["PERCENTILE(n, ARRAY[0.5, n])", "the fraction of PERCENTILE must be a constant from 0 to 1"],
  ["NTILE(0) OVER (ORDER BY n)", "the number of tiles of NTILE must be a constant above 0"],
  ["ARRAY_AGG(DISTINCT n ORDER BY -n)", "can only be ordered by its own argument"],
  ["SINGLE_VALUE(n)", "more than one row"],
  ["JSON_OBJECTAGG(KEY 'a' VALUE n)", "JSON_OBJECTAGG was given the key 'a' twice"],
  ["JSON_OBJECTAGG(KEY NULLIF('a', 'a') VALUE n)", "a key of JSON_OBJECTAGG is NULL"],
])("%s is refused", async (call, message) => {
  await expect(runSql(`SELECT ${call} FROM (VALUES (1), (2)) AS t (n);`)).rejects.toThrow(message);
});

test("the code of all these is well typed", () => expect(checker.typeProblems()).toEqual([]));
