import fc from "fast-check";
import { expect, test } from "vitest";
import { ManualClock } from "../job/manual-clock.ts";
import { ownerOf, wholeShare } from "../job/share.ts";
import { keyedState } from "../state/keyed-state.ts";
import { recordCodec } from "./codec.ts";
import { Decoder } from "./decoder.ts";
import { Encoder } from "./encoder.ts";

const NUMBER_KEY = { hash: (key) => key, equal: (a, b) => a === b, retain: (key) => key };

function open(parts, { clock = new ManualClock(1000), ttlMillis = undefined, share = wholeShare() } = {}) {
  const hooks = [];
  const context = {
    checkpointed: true,
    host: { clock },
    share,
    ttlOf: () => ttlMillis,
    register() {},
    restored: () => parts,
    on: (added) => hooks.push(added),
    wakeAt() {},
  };
  return Object.assign(keyedState(context, "state", NUMBER_KEY), {
    sweep: () => hooks.forEach((hook) => hook.advance()),
  });
}

test("every plain value comes back exactly", () => {
  const text = fc.array(fc.integer({ min: 0, max: 0xffff })).map((units) => String.fromCharCode(...units));
  const leaves = [
    fc.double(),
    fc.integer(),
    fc.bigInt(),
    text,
    fc.string(),
    fc.uint8Array(),
    fc.constantFrom(null, undefined, true, false, -0, 239, 240),
  ];
  const holds = fc.property(fc.anything({ values: leaves, withMap: true, withSet: true, maxDepth: 3 }), (value) => {
    const encoder = new Encoder();
    encoder.value(value);
    const decoder = new Decoder(encoder.take());
    expect(decoder.value()).toStrictEqual(value);
    expect(decoder.done).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});

test("a record is stored by position, whatever its properties are called", () => {
  const encoder = new Encoder();
  recordCodec(["b", "1"]).write({ b: "first", 1: "second" }, encoder);
  const renamed = recordCodec(["__proto__", "total"]).read(new Decoder(encoder.take()));
  expect(Object.entries(renamed)).toEqual([
    ["__proto__", "first"],
    ["total", "second"],
  ]);
});

test("a record's properties may come in any order, and among others", () => {
  const written = (value) => {
    const encoder = new Encoder();
    recordCodec(["a", "b", "c"]).write(value, encoder);
    return [...encoder.take()];
  };
  for (const value of [
    { a: 1, b: 2, c: 3 },
    { a: 1, c: 3, b: 2 },
    { a: 1, b: 2, c: 3, d: 4 },
    { d: 4, a: 1, b: 2, c: 3 },
  ])
    expect(written(value)).toEqual([1, 2, 3]);
});

test("whole and incremental checkpoints restore the same entries in the same order", () => {
  const action = fc.tuple(
    fc.constantFrom("set", "set", "change", "delete", "delete", "clear", "save", "save whole", "restart"),
    fc.nat(12),
  );
  const holds = fc.property(fc.array(action, { maxLength: 120, size: "max" }), (actions) => {
    const model = new Map();
    let parts = [];
    let state = open(parts);
    for (const [index, [what, key]] of [...actions, ["restart", 0]].entries()) {
      for (const each of [model, state]) {
        if (what === "set") each.set(key, [index]);
        if (what === "change") each.get(key)?.push(index);
        if (what === "delete") each.delete(key);
        if (what === "clear" && key === 0) each.clear();
      }
      if (what === "save whole") parts = state.stored.save(true);
      if (what === "save" || what === "restart") parts = [...parts, ...state.stored.save(false)];
      if (what === "restart") state = open(parts);
    }
    expect([...state]).toEqual([...model]);
  });
  fc.assert(holds, { seed: 2, numRuns: 400 });
});

test("each key is restored in the copy that owns it, through any changes in their number", () => {
  const action = fc.tuple(fc.constantFrom("set", "set", "change", "delete", "save", "restart"), fc.nat(30));
  const holds = fc.property(fc.array(action, { maxLength: 150, size: "max" }), (actions) => {
    const model = new Map();
    const parts = [];
    let copies = [open(parts)];
    for (const [index, [what, key]] of [...actions, ["restart", 2]].entries()) {
      for (const each of [model, copies[ownerOf(key, copies.length)]]) {
        if (what === "set") each.set(key, [index]);
        if (what === "change") each.get(key)?.push(index);
        if (what === "delete") each.delete(key);
      }
      if (what === "save" || what === "restart") parts.push(...copies.flatMap((copy) => copy.stored.save(false)));
      const count = 1 + (key % 4);
      if (what === "restart")
        copies = Array.from({ length: count }, (_, index) => open(parts, { share: { index, count } }));
    }
    for (const [index, copy] of copies.entries())
      expect(new Map(copy)).toEqual(new Map([...model].filter(([key]) => ownerOf(key, copies.length) === index)));
  });
  fc.assert(holds, { seed: 3, numRuns: 200 });
});

test("an incremental checkpoint holds only the keys that were used", () => {
  const state = open([]);
  for (let key = 0; key < 10_000; key++) state.set(key, key);
  state.stored.save(true);
  state.get(7);
  state.set(-1, 0);
  state.delete(-1);
  expect(state.stored.save(false)).toEqual([Uint8Array.of(7, 0, 7)]);
  expect(state.stored.save(false)).toEqual([]);
});

test("an entry lasts for its time to live after its last use, across a restart too", () => {
  const clock = new ManualClock(1000);
  let state = open([], { clock, ttlMillis: 800 });
  const pass = (millis) => Array.from({ length: millis / 100 }, () => (clock.advance(100), state.sweep()));
  state.set(1, "left alone");
  state.set(2, "used again");
  pass(700);
  state.get(2);
  state = open(state.stored.save(true), { clock, ttlMillis: 800 });
  pass(100);
  expect([...state.keys()]).toEqual([1, 2]);
  pass(100);
  expect([...state.keys()]).toEqual([2]);
  pass(700);
  expect(state.size).toBe(0);
});
