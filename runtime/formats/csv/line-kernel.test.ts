import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBothWays } from "../../../fixtures/support/bulk-scanning.ts";
import { generateCodec } from "../../../fixtures/support/decoding.ts";
import { sql } from "../../types/data-type.ts";

const TYPES = { id: sql.BIGINT, name: sql.STRING, price: sql.DECIMAL(5, 2) };

const usually = (usual, ...others) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 5 }, fc.constantFrom(...others));
const line = fc.tuple(
  usually("7", "", "007", "-1", "99999999", "100000000", "1x", '"8"', " 9", "id", "NA", '1"'),
  usually("a", "", "é", "NA", "x".repeat(40), '"a,b"', '"a""b"', '"a\nb"', '"a\rb"', '"a" ', '"a"b', "a\0b", "a,b"),
  usually("1.25", "", "12", "1000", '"2.5"', "NA", "3,"),
  usually("\n", "\r\n", "\r", "\n\n", "\n,,\n", "\n1\n"),
);

test.each([
  ["", {}],
  ["id,name,price\n", {}],
  ["id,price,name\n", { "csv.null-literal": "NA", "csv.ignore-parse-errors": "true" }],
  ["", { "csv.field-delimiter": ";", "csv.disable-quote-character": "true" }],
])("the kernel gives the rows and the errors that the parser gives, under %j with %j", async (header, options) => {
  const codec = generateCodec(TYPES, { format: "csv", "csv.field-delimiter": ",", ...options });
  const lines = fc.sample(line, { seed: 5, numRuns: 4000 }).map((parts) => parts.slice(0, 3).join() + parts[3]);
  const content = (header + lines.join("") + header).replaceAll(",", options["csv.field-delimiter"] ?? ",");
  const ignore = "csv.ignore-parse-errors" in options;
  const { bulk, general, scanned } = await decodeBothWays(codec, content, { pieces: [9000, 70_001], ignore });
  expect(bulk).toEqual(general);
  expect(scanned).toBeGreaterThan(2000);
});
