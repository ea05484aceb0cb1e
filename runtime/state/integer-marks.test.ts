import fc from "fast-check";
import { expect, test } from "vitest";
import { marksCodec, tableCodec } from "../checkpoint/container-codecs.ts";
import { Decoder } from "../checkpoint/decoder.ts";
import { Encoder } from "../checkpoint/encoder.ts";
import { hashExact } from "../values/hash.ts";
import { IntegerMarks } from "./integer-marks.ts";

const VALUE = fc.oneof(
  fc.integer({ min: -200, max: 200 }),
  fc.constantFrom(0, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), -(2 ** 31) - 1, 2 ** 32, 2n ** 60n, -(2n ** 63n)),
);

function contents(marks) {
  const found = new Map();
  marks.forEach((value, bits) => found.set(value, bits));
  return found;
}

function recoded(value, from, to) {
  const encoder = new Encoder();
  from.write(value, encoder);
  return to.read(new Decoder(encoder.take()));
}

test("marks are those of a map, and are stored as a table of them is", () => {
  const table = tableCodec({ hash: hashExact, equal: Object.is, retain: (key) => key });
  expect(marksCodec().schema).toBe(table.schema);
  const steps = fc.array(fc.tuple(VALUE, fc.integer({ min: 1, max: 15 })), { maxLength: 500, size: "max" });
  const agrees = fc.property(steps, (offers) => {
    const [marks, model] = [new IntegerMarks(), new Map()];
    const fresh = offers.map(([value, bits]) => {
      const seen = model.get(value) ?? 0;
      model.set(value, seen | bits);
      return bits & ~seen;
    });
    expect(offers.map(([value, bits]) => marks.mark(value, bits))).toEqual(fresh);
    expect(marks.size).toBe(model.size);
    const restored = recoded(recoded(marks, marksCodec(), table), table, marksCodec());
    expect(contents(restored)).toEqual(model);
  });
  fc.assert(agrees, { seed: 1, numRuns: 30 });
});
