import fc from "fast-check";
import { expect, test } from "vitest";
import { BatchReader, BatchWriter } from "./batch.ts";

const field = (pack, unpack, values) => fc.option(values).map((value) => ({ pack, unpack, value }));
const fields = fc.oneof(
  field(
    "number",
    "integer",
    fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.bigInt({ min: 2n ** 53n, max: 10n ** 38n })),
  ),
  field("number", "float", fc.oneof(fc.double(), fc.constantFrom(-0, NaN, Infinity, -Infinity))),
  field("boolean", "boolean", fc.boolean()),
  field(
    "text",
    "text",
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\ud83d", "\ude00", "x".repeat(70_000))),
  ),
  field("nested", "nested", fc.oneof(fc.uint8Array(), fc.array(fc.bigInt()), fc.constant(new Map([[null, { a: 1 }]])))),
);

test("every value comes out of a batch as it went in, after the batch has crossed a thread", () => {
  const [writer, reader] = [new BatchWriter(), new BatchReader()];
  const roundTrip = fc.property(fc.array(fields, { maxLength: 200, size: "max" }), (row) => {
    for (const { pack, value } of row) writer[pack](value);
    reader.start(structuredClone(writer.take()));
    expect(row.map(({ unpack }) => reader[unpack]())).toEqual(row.map(({ value }) => value));
    expect(reader.done).toBe(true);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 50 });
});
