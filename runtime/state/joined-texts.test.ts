import fc from "fast-check";
import { expect, test } from "vitest";
import { joinTexts, lengthOrNull, TextCutter } from "./joined-texts.ts";

const TEXT = fc.oneof(fc.constantFrom(null, "", "\ud83d", "\ude00"), fc.string({ unit: "binary", maxLength: 30 }));

test("joined texts come apart as they were, NULL and empty ones too", () => {
  const roundTrip = fc.property(fc.array(TEXT, { maxLength: 5 }), (texts) => {
    const cutter = new TextCutter(joinTexts(texts));
    expect(texts.map((text) => cutter.takeOrNull(lengthOrNull(text)))).toEqual(texts);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 500 });
});
