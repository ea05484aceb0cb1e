import { expect, test } from "vitest";
import { ChainSize } from "./chain-size.ts";

/** How many checkpoints make a chain wasteful, given the entries held at each and its size. */
function lengthOf(entries: (index: number) => number, bytes: (index: number) => number): number {
  const chain = new ChainSize();
  let index = 0;
  do chain.add({ operators: [{ states: [{ size: entries(index) }] }] }, bytes(index++));
  while (!chain.isWasteful);
  return index;
}

const wholeThen = (changes: number) => (index: number) => (index === 0 ? 100_000 : changes);

test("steady state is written anew once the changes have outgrown it", () => {
  expect(lengthOf(() => 1000, wholeThen(25_000))).toBe(5);
});

test("state that only grows is left for longer, but not for ever", () => {
  expect(lengthOf((index) => 1000 + 250 * index, wholeThen(25_000))).toBe(29);
});

test("tiny changes make only so many files", () => {
  expect(lengthOf(() => 1000, wholeThen(1))).toBe(501);
});
