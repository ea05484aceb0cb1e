import { expect, test } from "vitest";
import { rowDecoder } from "./record.ts";

test("cells are read by their columns' slots, and a bad one names its column", () => {
  const decode = rowDecoder(
    { columns: ["id", "amount"], slots: [1, 4], decode: (record) => [record.int(1), record.int(4)] },
    "'orders'",
  );
  expect([decode(["7", "3"]), decode(["8", null])]).toEqual([
    [7, 3],
    [8, null],
  ]);
  expect(() => decode(["9", "many"])).toThrow("the column 'amount' of 'orders'");
});
