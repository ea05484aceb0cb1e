// The conformance cases have few keys. Here every thread holds some of each time, whenever the job is stopped.
import { expect, test } from "vitest";
import { sorted } from "../../fixtures/support/changelog.ts";
import { eventsFolder, eventsTable } from "../../fixtures/support/events.ts";
import { memoryCheckpointing, runForRecords } from "../../fixtures/support/restarting.ts";
import { runSql } from "../../fixtures/support/run-sql.ts";
import { onThreads } from "../../fixtures/support/threads.ts";

const BOUNDS = "window_start, window_end";
const HOP = "HOP(TABLE a, DESCRIPTOR(ts), INTERVAL '4' SECOND, INTERVAL '12' SECOND)";
const TUMBLE = "TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND)";
const LATEST = "CREATE VIEW latest AS SELECT * FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) = 1;";

const QUERIES = {
  "sliding windows": `SELECT window_end, k, SUM(v) FROM ${HOP} GROUP BY ${BOUNDS}, k`,
  "cumulative windows": `SELECT window_end, k, SUM(v)
    FROM CUMULATE(TABLE a, DESCRIPTOR(ts), INTERVAL '4' SECOND, INTERVAL '20' SECOND) GROUP BY ${BOUNDS}, k`,
  sessions: "SELECT k, COUNT(*) FROM a GROUP BY k, SESSION(ts, INTERVAL '2' SECOND)",
  "the rows of sessions": "SELECT * FROM SESSION(TABLE a PARTITION BY k, DESCRIPTOR(ts), INTERVAL '2' SECOND)",
  "groups within windows": `SELECT window_end, k, SUM(v) FILTER (WHERE ts > window_start) FROM ${HOP} GROUP BY ${BOUNDS}, k`,
  "window Top-N": `SELECT * FROM ${TUMBLE} QUALIFY ROW_NUMBER() OVER (PARTITION BY ${BOUNDS}, window_time, k ORDER BY v, ts) <= 2`,
  "an outer window join": `SELECT x.ts, y.ts FROM (SELECT * FROM ${TUMBLE} WHERE v < 20) x
    FULL JOIN (SELECT * FROM ${TUMBLE} WHERE v > 70) y
    ON x.window_start = y.window_start AND x.window_end = y.window_end AND x.k = y.k`,
  "an outer interval join": `SELECT x.ts, y.ts FROM a x FULL JOIN a y
    ON x.k = y.k AND x.v < y.v AND y.ts BETWEEN x.ts AND x.ts + INTERVAL '3' SECOND`,
  "a join with closed windows": `SELECT ts, n FROM a x
    JOIN (SELECT window_end, k, COUNT(*) AS n FROM ${TUMBLE} GROUP BY ${BOUNDS}, k) y
    ON x.k = y.k AND ts BETWEEN window_end - INTERVAL '10' SECOND AND window_end`,
  "a temporal join": `${LATEST} SELECT x.ts, y.v FROM a x LEFT JOIN latest FOR SYSTEM_TIME AS OF x.ts y ON x.k = y.k`,
  "OVER on a range": "SELECT ts, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '5' SECOND PRECEDING) FROM a",
  "first rows": "SELECT * FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY k, v ORDER BY ts) = 1",
  patterns: `SELECT * FROM a MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES LOW.v AS low, HIGH.v AS high
    PATTERN (LOW HIGH) WITHIN INTERVAL '2' SECOND DEFINE HIGH AS HIGH.v > LOW.v)`,
};

/** No two have the same time, and none is late. */
const events = Array.from({ length: 400 }, (_, n) => ({
  time: 100 * n + 1001 * (n % 4),
  k: n % 17 === 0 ? null : `key ${(n * n + (n >> 3)) % 13}`,
  v: (n * 31) % 97,
}));
const files = eventsFolder("a", events, 3);

test.for(Object.entries(QUERIES))("%s survive any change in the number of threads", async ([, query]) => {
  let runs = 0;
  const run = async (pipeline, host) => {
    const checkpointing = memoryCheckpointing();
    const place = onThreads(() => [1, 3, 2, 4, 4, 1, 2][runs++ % 7]);
    while (!(await runForRecords(29, pipeline, host, checkpointing, place)));
  };
  const expected = await runSql(eventsTable("a") + query, { files });
  const actual = await runSql(eventsTable("a") + query, { files, run });
  expect(runs).toBeGreaterThan(2);
  expect(expected.rows.length).toBeGreaterThan(20);
  expect(sorted(actual.rows)).toEqual(sorted(expected.rows));
  expect(actual.late).toEqual([]);
});
