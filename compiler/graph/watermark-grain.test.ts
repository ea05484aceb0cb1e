import { expect, test } from "vitest";
import { sorted } from "../../fixtures/support/changelog.ts";
import { disorderedEvents, eventsFolder, eventsTable } from "../../fixtures/support/events.ts";
import { compileSql, runSql } from "../../fixtures/support/run-sql.ts";

const windows = (kind, lengths, calls = "COUNT(*)", where = "") =>
  `${eventsTable("a")} SELECT window_end, k, ${calls} FROM ${kind}(TABLE a, DESCRIPTOR(ts), ${lengths
    .map((seconds) => `INTERVAL '${seconds}' SECOND`)
    .join()}) ${where} GROUP BY window_start, window_end, k`;

test.for([
  [windows("TUMBLE", [10]), "100"],
  [windows("HOP", [0.25, 1]), "50"],
  [windows("TUMBLE", [10, 0.02]), "20"],
  [windows("TUMBLE", [0.333]), undefined],
  [windows("SESSION", [10]), undefined],
  [windows("TUMBLE", [10], "LAST_VALUE(v)"), undefined],
  [windows("TUMBLE", [10], "COUNT(*)", "WHERE ts > CURRENT_WATERMARK(ts)"), undefined],
])("a watermark rises in steps only if all that it does is close windows: %#", ([script, grain]) => {
  expect(/coarseWatermark\)?\([^,]+, (\d+)\)/.exec(compileSql(script))?.[1]).toBe(grain);
});

test("the same rows are late, and the results are the same", async () => {
  const events = disorderedEvents(1500, 3).map((event, n) => ({
    ...event,
    time: event.time + [0, 1, 99, 998, 999][n % 5],
  }));
  const outcome = async (where) => {
    const { rows, late } = await runSql(windows("HOP", [1, 2], "SUM(v)", where), {
      files: eventsFolder("a", events, 3),
    });
    return { rows: sorted(rows), late: late.map(({ time }) => time).sort((a, b) => a - b) };
  };
  const exact = await outcome("WHERE COALESCE(YEAR(CURRENT_WATERMARK(ts)), 0) < 2000");
  expect(exact.late.length).toBeGreaterThan(20);
  expect(await outcome("")).toEqual(exact);
});
