import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBothWays } from "../../../fixtures/support/bulk-scanning.ts";
import { generateCodec } from "../../../fixtures/support/decoding.ts";
import { notNull, sql } from "../../types/data-type.ts";

/** For each key, its type if it is a column, then its usual spelling and some others. */
const MEMBERS = {
  id: [
    notNull(sql.INT),
    "7",
    "0",
    "-1",
    "007",
    "1.5",
    "1e2",
    "2147483648",
    "4294967303",
    '"8"',
    "null",
    "-",
    "",
    "-0",
    "00",
    "1.",
    "99999999",
    "100000000",
    "1/",
    "1:",
  ],
  skipped: [undefined, '"x"', '"é"', "12", "-0.5", "nullable", "false", "null", '{"id":[1,"}"]}', '"open', "tru"],
  big: [sql.BIGINT, "123456789", "1234567890123", "9223372036854775807", "null", "true"],
  name: [sql.STRING, '"a"', '""', '"é"', '"a\\"b"', "null", "5", "[1, 2]", '"'],
  ts: [
    sql.TIMESTAMP(3),
    ...[
      "29 13:45:30.250",
      "30 13:45:30.250",
      "29 13:45:61.250",
      "29 13:45:30.2x0",
      '29"13:45:30.250',
      "29 13:45:30",
      "29 13:45:59.999",
      "29 13:45:60.000",
      "29 13:45:3:.250",
      "29 13:45:30.25:",
      "29 13:45:30,250",
      "29T13:45:30.250",
    ].map((rest) => `"2024-02-${rest}"`),
    "null",
  ],
  price: [sql.DECIMAL(5, 2), "1.25", "1000", '"x"', "null"],
  ratio: [sql.DOUBLE, "0.5", "-1e-3", "null"],
  flag: [sql.BOOLEAN, "true", "false", "null", '"perhaps"'],
};
const TYPES = Object.fromEntries(Object.entries(MEMBERS).flatMap(([key, [type]]) => (type ? [[key, type]] : [])));

const usually = (usual, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 12 }, fc.constantFrom(...others));
const member = ([key, [, ...values]]) =>
  usually(
    `"${key}":${values[0]}`,
    ...values.map((value) => `"${key}":${value}`),
    `"${key}": ${values[0]}`,
    '"id":9',
    '"x":1',
  );
const members = fc
  .tuple(...Object.entries(MEMBERS).map(member))
  .chain((all) => fc.oneof({ arbitrary: fc.constant(all), weight: 6 }, fc.shuffledSubarray(all)));
const line = fc
  .tuple(usually("{", " {", ",", ""), members, usually("}", "}\r", "} ", "}}", "", '}{"id":1}', ',"id":2}', "\n}"))
  .map(([start, members, end]) => `${start}${members.join()}${end}\n`);

test.each([{}, { "json.ignore-parse-errors": "true" }, { "json.fail-on-missing-field": "true" }])(
  "the kernel gives the rows and the errors that the parser gives, with %j",
  async (options) => {
    const codec = generateCodec(TYPES, { format: "json", "json.layout": "lines", "json.charset": "UTF-8", ...options });
    const content = fc.sample(line, { seed: 3, numRuns: 3000 }).join("");
    const ignore = "json.ignore-parse-errors" in options;
    const { bulk, general, scanned } = await decodeBothWays(codec, content, { pieces: [9000, 70_001], ignore });
    expect(bulk).toEqual(general);
    expect(scanned).toBeGreaterThan(1000);
  },
);

test("integers of every length, in lines too short for one scan to hold a window of them", async () => {
  const values = Array.from({ length: 20_000 }, (_, index) => Number("9876543210123".slice(0, 1 + (index % 13))));
  const content = values.map((value) => `{"n":${value}}\n`).join("");
  const { bulk, scanned } = await decodeBothWays(generateCodec({ n: sql.BIGINT }, { format: "json" }), content);
  expect(bulk.rows.flat()).toEqual(values);
  expect(scanned).toBeGreaterThan(19_000);
});

test("a line over the limit is refused, though the kernel has scanned it", async () => {
  const content = ["a", "b".repeat(2000), "c".repeat(3000), "d"].map((text) => `{"s":"${text}"}\n`).join("");
  const codec = generateCodec({ s: sql.STRING }, { format: "json" });
  const { bulk, scanned } = await decodeBothWays(codec, content, { maxRecordBytes: 1024 });
  expect([bulk.rows.flat(), bulk.bad.map(({ place }) => place), scanned]).toEqual([["a", "d"], ["f:2", "f:3"], 3]);
});
