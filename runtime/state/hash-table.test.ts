import fc from "fast-check";
import { expect, test } from "vitest";
import { HashTable } from "./hash-table.ts";

const keyType = (hash) => ({ hash, equal: (left, right) => left === right, retain: (key) => key });

test.each([
  ["small integers", (n) => n - 40, () => 0],
  ["integers and others that hash as 0 does", (n) => (n % 9 === 8 ? n + 2 ** 32 : n), () => 0],
  ["keys whose hashes are spread", (n) => n + 0.5, (key) => Math.imul(key, 0x9e3779b1) >>> 8],
  ["keys that collide at the end of the index", (n) => n + 0.5, (key) => -1 - (Math.floor(key) % 3)],
])("it behaves as a Map does, with %s", (_, keyOf, hash) => {
  const steps = fc.array(fc.tuple(fc.boolean(), fc.nat(80)), { maxLength: 600, size: "max" });
  fc.assert(
    fc.property(steps, (changes) => {
      const [table, model] = [new HashTable(keyType(hash)), new Map()];
      const answersOf = (map) =>
        changes.map(([adds, key], step) => [
          adds ? void map.set(keyOf(key), step) : map.delete(keyOf(key)),
          map.get(keyOf(key + 1)),
          map.size,
        ]);
      expect(answersOf(table)).toEqual(answersOf(model));
      expect([...table]).toEqual([...model]);
      expect(table.valueList()).toEqual([...model.values()]);
      expect([...table.keys()]).toEqual([...model.keys()]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("null is a key like any other", () => {
  const table = new HashTable(keyType(() => 0));
  table.set(null, 1);
  expect([table.get(null), table.get(0), [...table]]).toEqual([1, undefined, [[null, 1]]]);
});

test("a key is retained once, as it enters", () => {
  const retained = [];
  const table = new HashTable({ ...keyType((key) => key), retain: (key) => (retained.push(key), key) });
  for (const key of [1, 2, 1, 2, 3]) table.set(key, true);
  expect(retained).toEqual([1, 2, 3]);
});

test("entries may be deleted while it is iterated", () => {
  const table = new HashTable(keyType((key) => key));
  for (let key = 0; key < 100; key++) table.set(key, key);
  const visited = [];
  for (const [key] of table) {
    visited.push(key);
    table.delete(key);
    table.delete(key + 1);
  }
  expect(visited).toEqual(Array.from({ length: 50 }, (_, index) => 2 * index));
  expect(table.size).toBe(0);
});
