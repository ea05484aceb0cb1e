import fc from "fast-check";
import { expect, test } from "vitest";
import { hashBytes, hashText } from "./hash.ts";

test("a text's hash does not depend on the texts before it", () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 15 }), { minLength: 30 });
  const hashesAsItsBytes = fc.property(texts, (all) => {
    expect(all.map(hashText)).toEqual(all.map((text) => hashBytes(Buffer.from(text))));
  });
  fc.assert(hashesAsItsBytes, { seed: 1, numRuns: 100 });
});
