import { expect, test } from "vitest";
import { assign, readAssignment, readSubscription, writeAssignment, writeSubscription } from "./assignment.ts";

const partitionsOf = (topic, length) => Array.from({ length }, (_, partition) => ({ topic, partition }));
const assigned = (...readable) =>
  assign(readable.map((partitions) => ({ transactionalId: "", partitions }))).map((given) =>
    given.map(({ topic, partition }) => `${topic}${partition}`).join(" "),
  );

test("members that read the same topics get even shares", () => {
  const all = [...partitionsOf("a", 3), ...partitionsOf("b", 2)];
  expect(assigned(all, all)).toEqual(["a0 a2 b1", "a1 b0"]);
});

test("a partition goes only to a member that can read it", () => {
  expect(assigned(partitionsOf("a", 2), [...partitionsOf("a", 4), ...partitionsOf("b", 1)], [])).toEqual([
    "a0",
    "a1 a2 a3 b0",
    "",
  ]);
});

test("what members send each other is read back", () => {
  const partitions = [...partitionsOf("a", 3), ...partitionsOf("b", 1)];
  expect(readSubscription(writeSubscription({ transactionalId: "é-1", partitions }))).toEqual({
    transactionalId: "é-1",
    partitions,
  });
  for (const given of [partitions, []]) expect(readAssignment(writeAssignment(given))).toEqual(given);
});
