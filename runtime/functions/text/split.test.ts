import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIndex } from "./split.ts";

test("a piece is the same whichever were asked for before it", () => {
  const call = fc.tuple(fc.constantFrom("a/b//c/", "a//b/c/d", "/"), fc.constantFrom("/", "//"), fc.nat(5));
  const calls = fc.sample(call, { seed: 4, numRuns: 3000 });
  expect(calls.map((operands) => splitIndex(...operands))).toEqual(
    calls.map(([text, separator, index]) => text.split(separator)[index] ?? null),
  );
});
