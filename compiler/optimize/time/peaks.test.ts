import { expect, test } from "vitest";
import { sorted } from "../../../fixtures/support/changelog.ts";
import { disorderedEvents, eventsFile, eventsTable } from "../../../fixtures/support/events.ts";
import { WITHOUT_OPTIONAL_RULES } from "../../../fixtures/support/rule-tests.ts";
import { optimizedPlan, runSql } from "../../../fixtures/support/run-sql.ts";

const TUMBLE = "TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND)";
const HOP = "HOP(TABLE a, DESCRIPTOR(ts), INTERVAL '4' SECOND, INTERVAL '12' SECOND)";
const CUMULATE = "CUMULATE(TABLE a, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '20' SECOND)";
const BOUNDS = "window_start, window_end";
const SAME_WINDOW = "r.window_start = p.window_start AND r.window_end = p.window_end";

const peaks = (windows, call = "MAX(v)", keys = "") =>
  `(SELECT ${BOUNDS}${keys}, ${call} AS peak FROM ${windows} GROUP BY ${BOUNDS}${keys}) p`;
const within = (before, after = 0) =>
  `r.ts BETWEEN p.window_end - INTERVAL '${before}' SECOND AND p.window_end + INTERVAL '${after}' SECOND`;
const COUNTS = `(SELECT ${BOUNDS}, k, COUNT(*) AS v FROM ${HOP} GROUP BY ${BOUNDS}, k)`;

const FIRES = {
  "rows between their window's bounds": `a r JOIN ${peaks(TUMBLE)} ON v = peak AND ${within(10)}`,
  "the peaks on the left": `${peaks(TUMBLE, "MIN(v)")} JOIN a r ON peak >= v AND ${within(10)}`,
  "an interval that reaches other windows": `a r JOIN ${peaks(TUMBLE)} ON v = peak AND ${within(13, 2)}`,
  "sliding windows": `a r JOIN ${peaks(HOP)} ON v >= peak AND ${within(12)}`,
  "cumulative windows": `a r JOIN ${peaks(CUMULATE)} ON v = peak AND ${within(5)}`,
  "a peak for each key": `a r JOIN ${peaks(TUMBLE, "MAX(v)", ", k")} ON v = peak AND r.k = p.k AND ${within(10)}`,
  "some of the rows": `a r JOIN ${peaks(TUMBLE)} ON v = peak AND ${within(10)} WHERE k <> 'k1'`,
  "rows that carry their windows": `(SELECT * FROM ${HOP}) r JOIN ${peaks(HOP)} ON ${SAME_WINDOW} AND v = peak`,
  "the results of another window": `${COUNTS} r JOIN ${peaks(COUNTS)} ON ${SAME_WINDOW} AND v >= peak`,
};

const SPARES = {
  "values below the peak": `a r JOIN ${peaks(TUMBLE)} ON v <= peak AND ${within(10)}`,
  "another aggregate": `a r JOIN ${peaks(TUMBLE, "AVG(v)")} ON v >= peak AND ${within(10)}`,
  "the peak of another value": `a r JOIN ${peaks(TUMBLE, "MAX(v - 1)")} ON v = peak AND ${within(10)}`,
  "the peak of some rows": `a r JOIN ${peaks(`${TUMBLE} WHERE k <> 'k1'`)} ON v = peak AND ${within(10)}`,
  "a filtered call": `a r JOIN ${peaks(TUMBLE, "MAX(v) FILTER (WHERE k <> 'k1')")} ON v = peak AND ${within(10)}`,
  "other keys' peaks": `a r JOIN ${peaks(TUMBLE, "MAX(v)", ", k")} ON v = peak AND ${within(10)}`,
  "all later windows": `a r JOIN ${peaks(TUMBLE)} ON v = peak AND r.ts >= p.window_end - INTERVAL '10' SECOND`,
  "an outer join": `(SELECT * FROM ${HOP}) r LEFT JOIN ${peaks(HOP)} ON ${SAME_WINDOW} AND v = peak`,
};

const scriptOf = (from) => `${eventsTable("a")} SELECT r.k, r.v, p.window_end FROM ${from}`;
const files = { "a.json": eventsFile(disorderedEvents(1500, 1)) };

test.for(Object.entries(FIRES))("beaten rows are dropped, and no result changes: %s", async ([, from]) => {
  expect(optimizedPlan(scriptOf(from))).toContain("PeakFilter");
  const [thinned, plain] = [
    await runSql(scriptOf(from), { files }),
    await runSql(WITHOUT_OPTIONAL_RULES + scriptOf(from), { files }),
  ];
  expect(plain.rows.length).toBeGreaterThan(10);
  expect(sorted(thinned.rows)).toEqual(sorted(plain.rows));
  expect(thinned.late.length).toBe(plain.late.length);
});

test.for(Object.entries(SPARES))("no row is dropped before a join with %s", ([, from]) => {
  expect(optimizedPlan(scriptOf(from))).not.toContain("PeakFilter");
});

test("the join holds a small part of the rows", async () => {
  const script = scriptOf(`(SELECT * FROM ${HOP}) r JOIN ${peaks(HOP)} ON ${SAME_WINDOW} AND v = peak`);
  const held = async (settings) => (await runSql(settings + script, { files })).peakState;
  expect(await held("")).toBeLessThan((await held(WITHOUT_OPTIONAL_RULES)) / 3);
});
