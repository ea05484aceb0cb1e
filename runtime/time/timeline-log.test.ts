import fc from "fast-check";
import { expect, test } from "vitest";
import { plainCodec } from "../checkpoint/codec.ts";
import { ownerOf } from "../job/share.ts";
import { ListTimeline } from "./list-timeline.ts";

/** Its items are a key, which is its own hash, and a serial number. */
function open(parts, index = 0, count = 1, spec = {}) {
  let state;
  const context = {
    checkpointed: true,
    share: { index, count },
    restored: () => parts,
    register: (_, registered) => (state = registered),
  };
  const own = { name: "items", codec: plainCodec(), spread: ([key]) => key, former: [], ...spec };
  return Object.assign(new ListTimeline(context, own), { save: (whole) => state.stored.save(whole) });
}

test("a time that one copy takes stays in the others, through any changes in their number", () => {
  const kinds = fc.constantFrom("push", "push", "push", "take", "save", "save whole", "restart");
  const holds = fc.property(
    fc.array(fc.tuple(kinds, fc.nat(20), fc.nat(3)), { maxLength: 150, size: "max" }),
    (actions) => {
      let model = [];
      let parts = [];
      let copies = [open(parts)];
      const owner = (key) => ownerOf(key, copies.length);
      for (const [serial, [what, key, time]] of [...actions, ["restart", 2, 0]].entries()) {
        if (what === "push") copies[owner(key)].push(time, [key, serial]);
        if (what === "push") model.push({ time, key, serial });
        if (what === "take") copies[owner(key)].takeItems(time);
        if (what === "take") model = model.filter((item) => item.time !== time || owner(item.key) !== owner(key));
        if (what === "save whole") parts = copies.flatMap((copy) => copy.save(true));
        if (what === "save" || what === "restart") parts = [...parts, ...copies.flatMap((copy) => copy.save(false))];
        const count = 1 + (key % 4);
        if (what === "restart") copies = Array.from({ length: count }, (_, index) => open(parts, index, count));
      }
      // Only the items of one key have an order.
      const byKey = (items) => items.toSorted((a, b) => a.time - b.time || a.key - b.key);
      for (const [index, copy] of copies.entries()) {
        const expected = model.filter(({ key }) => owner(key) === index);
        expect(copy.size).toBe(expected.length);
        const held = copy
          .timesBefore(Infinity)
          .flatMap((time) => copy.takeItems(time).map(([key, serial]) => ({ time, key, serial })));
        expect(byKey(held)).toEqual(byKey(expected));
      }
    },
  );
  fc.assert(holds, { seed: 4, numRuns: 200 });
});

test("a checkpoint holds only the items that came since the last, and none that have gone again", () => {
  const timeline = open([]);
  const sizeOf = (parts) => parts.reduce((sum, { length }) => sum + length, 0);
  timeline.push(5, [1, 1]);
  const one = sizeOf(timeline.save(false));
  for (let serial = 0; serial < 1000; serial++) timeline.push(5, [1, serial]);
  timeline.save(false);
  timeline.push(5, [1, 1]);
  timeline.push(6, [1, 1]);
  timeline.takeItems(6);
  expect(sizeOf(timeline.save(false))).toBe(one);
});

test("a pipeline that cannot tell an item's copy refuses the log of several", () => {
  const timeline = open([], 0, 2);
  timeline.push(5, [1, 1]);
  const parts = timeline.save(false);
  timeline.takeItems(5);
  expect(() => open([...parts, ...timeline.save(false)], 0, 1, { spread: undefined })).toThrow("several threads");
});
