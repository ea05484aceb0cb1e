import { expect, test, vi } from "vitest";
import { sorted } from "../../fixtures/support/changelog.ts";
import { DELAY, eventsFile, eventsTable } from "../../fixtures/support/events.ts";
import { memoryCheckpointing, runForRecords } from "../../fixtures/support/restarting.ts";
import { runSql } from "../../fixtures/support/run-sql.ts";
import { onThreads } from "../../fixtures/support/threads.ts";
import { JobError } from "../job/job-error.ts";
import { systemClock } from "../job/host.ts";
import { runPipeline } from "../job/run-pipeline.ts";

/** Events 100 ms apart, of which one in eight is late for its own file. No two have one time. */
function events(seed, count) {
  let state = seed;
  const below = (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) % (limit * 97)) % limit;
  return Array.from({ length: count }, (_, index) => ({
    time: 100 * (index + 200 - (below(8) === 0 ? below((3 * DELAY) / 100) : 0)) + seed,
    k: `k${below(7)}`,
    v: below(50),
  }));
}

const TABLES = ["a", "b"].map(eventsTable).join("\n");
const files = Object.fromEntries(
  ["a.json/0", "a.json/1", "a.json/2", "a.json/3", "b.json/0", "b.json/1"].map((name, index) => [
    name,
    eventsFile(events(index + 1, 600)),
  ]),
);
const windows = (table) =>
  `SELECT k, window_start, window_end, COUNT(*) AS n, MAX(v) AS most
   FROM TABLE(TUMBLE(TABLE ${table}, DESCRIPTOR(ts), INTERVAL '2' SECOND)) GROUP BY k, window_start, window_end`;

const QUERIES = {
  windows: windows("a"),
  "windows of windows": `SELECT window_end, SUM(n) FROM (${windows("a")}) GROUP BY window_start, window_end`,
  sessions:
    "SELECT k, COUNT(*), SESSION_END(ts, INTERVAL '1' SECOND) FROM a GROUP BY k, SESSION(ts, INTERVAL '1' SECOND)",
  "an interval join": `SELECT a.ts, b.ts FROM a LEFT JOIN b ON a.v = b.v AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' SECOND`,
  "a table joined with its own windows": `SELECT a.ts, w.n FROM a JOIN (${windows("a")}) w
    ON a.v = w.most AND a.ts BETWEEN w.window_start AND w.window_end`,
  "a window over a union": `WITH both_ AS (SELECT * FROM a UNION ALL SELECT * FROM b) ${windows("both_")}`,
  OVER: "SELECT ts, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '3' SECOND PRECEDING) FROM a",
};

test.each(Object.entries(QUERIES))("threads drop the same late rows as one does: %s", async (_, query) => {
  const outcome = async (run) => {
    const { rows, late } = await runSql(`${TABLES} ${query}`, { files, run });
    return { rows: sorted(rows), late: late.map(({ time }) => time).sort((a, b) => a - b) };
  };
  const expected = await outcome(undefined);
  expect(expected.late.length).toBeGreaterThan(0);
  expect(await outcome((pipeline, host) => runPipeline(pipeline, host, { place: onThreads(3) }))).toEqual(expected);

  const resizing = async (pipeline, host) => {
    const checkpointing = memoryCheckpointing();
    let runs = 0;
    while (!(await runForRecords(400, pipeline, host, checkpointing, onThreads([2, 3, 1, 4][runs++ % 4]))));
    expect(runs).toBeGreaterThan(2);
  };
  expect(await outcome(resizing)).toEqual(expected);
});

const host = { clock: systemClock, env: {}, folder: ".", warn() {} };
const numbers = { pack: (row, batch) => batch.number(row), unpack: (batch) => batch.integer() };

/** Each copy counts up to `limit`, a thousand at a time. */
const counting =
  (limit, onRead = () => {}) =>
  (next) => {
    let count = 0;
    let buffered = 0;
    const cursor = {
      name: "numbers",
      next: () => buffered-- > 0 && (onRead(), next(count++), true),
      refill: async () => (buffered = Math.min(1000, limit - count)) > 0,
    };
    return { bounded: true, open: async (add) => add(cursor), close() {} };
  };

test("a slow consumer stops the sources of every thread, and loses nothing", async () => {
  const [LIMIT, seen] = [1_500_000, { read: 0, taken: 0 }];
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const slow = (context) => {
    context.on({ drain: () => released });
    return () => void (seen.taken++ === 0 && context.requestDrain());
  };
  const wire = (job) =>
    job
      .readInShares(
        "t",
        counting(LIMIT, () => seen.read++),
      )
      .gather(numbers)
      .into(slow);
  const done = runPipeline({ runtime: 1, jobs: [{ name: "slow", wire }] }, host, { place: onThreads(2) });
  let before = 0;
  await vi.waitUntil(() => before === (before = seen.read) && before > 0, { interval: 200, timeout: 60_000 });
  expect(seen.read).toBeLessThan(LIMIT);
  release();
  await done;
  expect(seen.taken).toBe(2 * LIMIT);
});

test.each([
  [new JobError("no good", { hint: "try again" }), { name: "JobError", message: "no good", hint: "try again" }],
  [new TypeError("our bug"), { name: "Error", stack: expect.stringContaining("TypeError: our bug") }],
])("a failure on one thread ends the job with that error, and commits nothing: %s", async (failure, expected) => {
  const calls = [];
  const failing = (context) => {
    context.on({ commit: () => void calls.push("commit"), close: () => void calls.push("close") });
    return (row) => {
      if (context.share.index === 2 && row > 5000) throw failure;
    };
  };
  const wire = (job) =>
    job
      .readInShares("t", counting(Infinity))
      .partition(numbers, (row) => row)
      .into(failing);
  const done = runPipeline({ runtime: 1, jobs: [{ name: "failing", wire }] }, host, { place: onThreads(3) });
  await expect(done).rejects.toMatchObject(expected);
  expect(calls).toEqual(["close", "close", "close"]);
});

test("a copy with no partition of an endless table does not hold time back, and a stop loses no row", async () => {
  const [rows, watermarks, stopper] = [[], [], new AbortController()];
  const endless = (next, context) => {
    const times = [1, 2, 3];
    let close;
    const cursor = {
      name: "only partition",
      next: () => times.length > 0 && (context.raiseWatermark(times[0]), next(times.shift()), true),
      refill: () => new Promise((done) => (close = () => done(false))),
    };
    return {
      bounded: false,
      open: async (add) => void (context.share.index === 1 && add(cursor)),
      close: () => close?.(),
    };
  };
  const sink = (context) => {
    context.on({ advance: () => void watermarks.push(context.watermark) });
    return (row) => void rows.push(row);
  };
  const wire = (job) => job.readInShares("t", endless).gather(numbers).into(sink);
  const pipeline = { runtime: 1, jobs: [{ name: "endless", endless: {}, wire }] };
  const done = runPipeline(pipeline, host, { place: onThreads(3), signal: stopper.signal });
  await vi.waitUntil(() => watermarks.includes(3), { timeout: 60_000 });
  stopper.abort();
  await done;
  expect({ rows, last: watermarks.at(-1) }).toEqual({ rows: [1, 2, 3], last: 3 });
});

test("in a replay of endless input, a fast partition waits for a slow one, and not for a silent one", async () => {
  const [LIMIT, rows, stopper] = [20_000, [], new AbortController()];
  const partitions = (next, context) => {
    const step = [1, 100, 0][context.share.index];
    let [time, close] = [0, undefined];
    const cursor = {
      name: `partition ${context.share.index}`,
      next: () => step > 0 && time < LIMIT && (context.raiseWatermark((time += step)), next(time), true),
      refill: () => new Promise((done) => (close = () => done(false))),
    };
    return { bounded: false, open: async (add) => add(cursor), close: () => close?.() };
  };
  const wire = (job) =>
    job
      .readInShares("t", partitions)
      .gather(numbers)
      .into(() => (row) => void rows.push(row));
  const pipeline = { runtime: 1, jobs: [{ name: "replay", endless: {}, wire }] };
  const done = runPipeline(pipeline, host, { place: onThreads(3), signal: stopper.signal });
  await vi.waitUntil(() => rows.length === LIMIT * 1.01, { timeout: 60_000 });
  stopper.abort();
  await done;
  expect(Math.max(...rows.map((row, index) => row - (rows[index + 1] ?? row)))).toBeLessThanOrEqual(100);
});

test.each([1, 3])("threads that drop beaten rows early give the same top %i", async (places) => {
  const query = `${TABLES} SELECT k, v, place FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC, ts) AS place FROM a)
    WHERE place <= ${places}`;
  const tasks = [];
  const counting = (pipeline, host) =>
    runPipeline(pipeline, host, { place: onThreads(3), countRows: true, observe: (job) => tasks.push(job.execution) });
  const [one, three] = [await runSql(query, { files }), await runSql(query, { files, run: counting })];
  expect(sorted(three.rows)).toEqual(sorted(one.rows));
  const ranked = (await tasks[0].operators()).filter(
    ({ stateSize, isSink }) => stateSize > 0 && !isSink && stateSize < 7,
  );
  expect(ranked.reduce((sum, { rowsIn }) => sum + rowsIn, 0)).toBeLessThan(1200);
});
