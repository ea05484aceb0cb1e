import fc from "fast-check";
import { expect, test } from "vitest";
import { parseExactJson } from "./exact-json.ts";

function expected(value) {
  if (typeof value === "number") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(expected);
  return new Map(Object.entries(value).map(([key, member]) => [key, expected(member)]));
}

test("it reads whatever JSON.stringify writes", () => {
  const agrees = (value, indent) => {
    expect(parseExactJson(JSON.stringify(value, null, indent))).toEqual(expected(value));
  };
  fc.assert(fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.nat(1), agrees), { seed: 1 });
});

test("digits and the order of keys are kept", () => {
  expect(Array.from(parseExactJson('{"2":9007199254740993,"1":1.10E+2,"__proto__":"\\\\\\""}'))).toEqual([
    ["2", "9007199254740993"],
    ["1", "1.10E+2"],
    ["__proto__", '\\"'],
  ]);
});

test.each(["", "<html>", "[1", "[1,]", "[,1]", "[1 2]", '{"a" 1}', "{1:2}", '"a', '"\\', '"\\x"', "1 1"])(
  "%j is not JSON",
  (text) => expect(parseExactJson(text)).toBeUndefined(),
);

test("depth cannot overflow the stack, nor can a long string", () => {
  expect(parseExactJson("[".repeat(100_000))).toBeUndefined();
  expect(parseExactJson(JSON.stringify("\n".repeat(1e6)))).toHaveLength(1e6);
});
