import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter } from "./byte-writer.ts";

const taken = (output) => Buffer.from(output.take()).toString();

test("integers are written as String spells them", () => {
  const small = Array.from({ length: 20_001 }, (_, value) => value);
  const edges = [1e5, 1e7, 1e8, 1e9, 2 ** 31, 2 ** 53].flatMap((edge) => [edge - 1, edge, -edge]);
  const values = [...small, ...edges, ...fc.sample(fc.nat(), { seed: 1, numRuns: 5000 }), 2n ** 62n];
  const output = new ByteWriter();
  for (const value of values) {
    output.integer(value);
    output.byte(0x2c);
  }
  expect(taken(output)).toBe(`${values.join()},`);
});

test("text is plain unless some character is not, wherever that stands", () => {
  const output = new ByteWriter();
  for (const code of [...Array(256).keys(), 0x2028, 0xd800]) {
    const isPlain = code >= 0x20 && code < 0x80 && code !== 0x22 && code !== 0x5c;
    for (const before of [0, 1, 2, 3, 4, 40]) {
      const text = " ".repeat(before) + String.fromCharCode(code) + "!".repeat(code % 5);
      expect([output.plainText(text), taken(output)]).toEqual([isPlain, isPlain ? text : ""]);
    }
  }
});

test("a phrase writes the bytes that it was made of, and no more", () => {
  const [scratch, output] = [new ByteWriter(), new ByteWriter()];
  const texts = fc.sample(fc.string({ unit: "grapheme" }), { seed: 2, numRuns: 200 });
  for (const text of texts) {
    scratch.text(text);
    output.phrase(scratch.takePhrase());
  }
  expect(taken(output)).toBe(texts.join(""));
});
