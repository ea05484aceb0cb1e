import { afterEach, expect, test, vi } from "vitest";
import { sorted } from "../../../fixtures/support/changelog.ts";
import { disorderedEvents, eventsFolder, eventsTable } from "../../../fixtures/support/events.ts";
import { compileSql, optimizedPlan, runSql } from "../../../fixtures/support/run-sql.ts";
import { onThreads } from "../../../fixtures/support/threads.ts";
import { runPipeline } from "../../../runtime/job/run-pipeline.ts";
import { LocalWindows } from "../../../runtime/time/windows/local-windows.ts";
import { loadPipeline } from "../../script/load-pipeline.ts";

const TABLE = `${eventsTable("a")} CREATE VIEW instants AS SELECT *, PROCTIME() AS arrived FROM a;`;
const ONE_PHASE = "SET 'table.optimizer.agg-phase-strategy' = 'ONE_PHASE';";
const BY_WINDOW = "GROUP BY window_start, window_end";
const CALLS = "COUNT(*), SUM(v), MIN(k), AVG(v), COUNT(DISTINCT v), MAX(v) FILTER (WHERE k = 'k1')";
const TUMBLE = "TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND)";
const hop = (slide, size) => `HOP(TABLE a, DESCRIPTOR(ts), INTERVAL '${slide}' SECOND, INTERVAL '${size}' SECOND)`;

const FOLDED = {
  "no key": `SELECT window_end, ${CALLS} FROM ${TUMBLE} ${BY_WINDOW}`,
  "no call": `SELECT window_end, k FROM ${TUMBLE} ${BY_WINDOW}, k`,
  "two keys": `SELECT window_end, k, v > 20, ${CALLS} FROM ${TUMBLE} ${BY_WINDOW}, k, v > 20`,
  "keys that seldom repeat": `SELECT window_end, k, v, COUNT(*) FROM ${TUMBLE} ${BY_WINDOW}, k, v`,
  "sliding windows": `SELECT window_end, k, ${CALLS} FROM ${hop(6, 18)} ${BY_WINDOW}, k`,
  "gaps between windows": `SELECT window_end, k, ${CALLS} FROM ${hop(15, 10)} ${BY_WINDOW}, k`,
  "cumulative windows": `SELECT window_end, k, ${CALLS}
    FROM CUMULATE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND) ${BY_WINDOW}, k`,
  "rows that carry their windows": `SELECT window_end, k, SUM(v) FILTER (WHERE ts > window_start)
    FROM ${hop(6, 18)} ${BY_WINDOW}, k`,
  batch: `SET 'execution.runtime-mode' = 'batch'; SELECT window_end, k, ${CALLS} FROM ${hop(6, 18)} ${BY_WINDOW}, k`,
  "processing time": `SELECT k, SUM(n), SUM(total) FROM (SELECT k, COUNT(*) AS n, SUM(v) AS total
    FROM TUMBLE(TABLE instants, DESCRIPTOR(arrived), INTERVAL '1' SECOND) ${BY_WINDOW}, k) GROUP BY k`,
};

const files = eventsFolder("a", disorderedEvents(900, 2), 3);
const run = (pipeline, host) => runPipeline(pipeline, host, { place: onThreads(3) });

afterEach(() => vi.restoreAllMocks());

test.for(Object.entries(FOLDED))("three threads fold to what one gives, late rows and all: %s", async ([, query]) => {
  const groupOf = vi.spyOn(LocalWindows.prototype, "groupOf");
  const one = await runSql(TABLE + query, { files });
  expect(groupOf).not.toHaveBeenCalled();
  const three = await runSql(TABLE + query, { files, run });
  expect(groupOf.mock.results.filter(({ value }) => value !== undefined).length).toBeGreaterThan(90);
  expect(sorted(three.rows)).toEqual(sorted(one.rows));
  expect(three.warnings).toEqual(one.warnings);
});

test("a late row is reported as it came", async () => {
  const late = async (settings) => (await runSql(settings + TABLE + FOLDED["no key"], { files })).late;
  const expected = await late(ONE_PHASE);
  expect(expected.length).toBeGreaterThan(5);
  expect(await late("")).toEqual(expected);
});

test("the aggregate's id and state are the same without the local phase", async () => {
  const state = async (settings) =>
    (await loadPipeline(compileSql(settings + TABLE + FOLDED["two keys"]))).jobs[0].state;
  expect(Object.keys(await state(""))).toHaveLength(1);
  expect(await state("")).toEqual(await state(ONE_PHASE));
});

test.for([
  `SELECT LAST_VALUE(v) FROM ${TUMBLE} ${BY_WINDOW}`,
  "SELECT COUNT(*) FROM a GROUP BY k, SESSION(ts, INTERVAL '10' SECOND)",
  `SET 'parallelism.default' = '1'; ${FOLDED["no key"]}`,
])("has one phase: %s", (query) => {
  expect(optimizedPlan(TABLE + query)).not.toContain("LocalWindowAggregate");
});
