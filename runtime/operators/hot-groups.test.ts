import { expect, test } from "vitest";
import { plainCodec } from "../checkpoint/codec.ts";
import { ManualClock } from "../job/manual-clock.ts";
import { END_OF_TIME } from "../job/operator.ts";
import { hashExact } from "../values/hash.ts";
import { HotGroups, unfold } from "./hot-groups.ts";

/** Counts rows by key. `totals` has what was sent, in either form. */
function start({ limits, bounded = true, hash = hashExact } = {}) {
  const hooks = {};
  const clock = new ManualClock();
  const context = { host: { clock }, bounded, watermark: 0, wakeAt() {}, on: (more) => Object.assign(hooks, more) };
  const run = { context, hooks, clock, totals: new Map(), shipped: 0, largest: 0 };
  const receive = (key, count) => {
    run.shipped++;
    run.largest = Math.max(run.largest, count);
    run.totals.set(key, (run.totals.get(key) ?? 0) + count);
  };
  const hot = new HotGroups(context, {
    keyType: { hash, equal: Object.is, retain: (key) => key },
    codec: plainCodec(),
    limits,
    create: () => [0],
    retain: (row) => row,
    send: (row, folded) => receive(row, unfold(folded, plainCodec()).group[0]),
  });
  run.take = (count, keyOf) => {
    for (let index = 0; index < count; index++) {
      const group = hot.groupOf(keyOf(index), keyOf(index));
      if (group === undefined) receive(keyOf(index), 1);
      else group[0]++;
    }
  };
  return run;
}

test("a hot key's rows are folded, and the others pass at once", () => {
  const run = start();
  run.take(2000, (index) => (index % 2 === 0 ? 0 : index));
  expect([run.shipped, run.totals.size]).toEqual([1016, 1001]);
  run.hooks.flush();
  expect([run.shipped, run.totals.get(0)]).toEqual([1017, 1000]);
});

test("keys that share a slot keep their own rows", () => {
  const run = start({ hash: () => 7 });
  run.take(300, (index) => index % 3);
  run.context.watermark = END_OF_TIME;
  run.hooks.advance();
  expect([...run.totals.values()]).toEqual([100, 100, 100]);
});

test("groups go out when the batch is full or its time is up", () => {
  const run = start({ limits: { size: 100, latencyMillis: 50 }, bounded: false });
  run.take(150, () => 1);
  expect(run.totals.get(1)).toBe(116);
  run.clock.advance(50);
  run.hooks.advance();
  expect(run.totals.get(1)).toBe(150);
});

test("no group grows without bound, and keys that have gone cold give way", () => {
  const one = start();
  one.take(200_000, () => 1);
  one.hooks.flush();
  expect([one.totals.get(1), one.largest]).toEqual([200_000, 2 ** 16]);

  const runs = start();
  runs.take(3_000_000, (index) => Math.floor(index / 25));
  expect(runs.shipped).toBeLessThan(2_500_000);
  runs.hooks.flush();
  expect(new Set(runs.totals.values())).toEqual(new Set([25]));
});
