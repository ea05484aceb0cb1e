import { expect, test } from "vitest";
import { evaluate } from "../../../fixtures/support/evaluate.ts";
import { compileSql, runSql } from "../../../fixtures/support/run-sql.ts";

const overText = (selection) => `SELECT ${selection} FROM (VALUES ('a'), ('bc')) AS t (s);`;

test.each([
  ["LPAD('😀', 3, '😁x'), RPAD('😀😀', 1, 'x')", ["😁x😀", "😀"]],
  ["OVERLAY('😀😀😀' PLACING '😁' FROM 2), REGEXP_INSTR('😀a', 'a')", ["😀😁😀", "2"]],
  ["ASCII('é'), SPLIT('a😀', ''), REGEXP_REPLACE('😀', '', '-')", ["233", "[a, 😀]", "-😀-"]],
  ["'a' || 1, CONCAT(1.50, TRUE, DATE '2024-01-02'), x'01' || x'02'", ["a1", "1.50TRUE2024-01-02", "x'0102'"]],
  ["'ÉTÉ' ILIKE 'é_é', 'a%' NOT ILIKE 'A!%' ESCAPE '!', U&'a\\000ab' LIKE 'a_b'", ["TRUE", "FALSE", "TRUE"]],
  ["PRINTF('%.1f %s', 1.25, DATE '2024-01-02'), HEX(-1), BIN(5)", ["1.3 2024-01-02", "FFFFFFFFFFFFFFFF", "101"]],
  ["REGEXP(REPEAT('a', 10000) || '!', '(a+)+$'), REGEXP(REPEAT('a', 10000), '(a+)+$')", ["FALSE", "TRUE"]],
])("%s", async (selection, expected) => {
  expect(await evaluate(selection)).toEqual(expected);
});

test.each(["REPEAT(s, 2000000000)", "LPAD(s, 2000000000, 'x')"])("%s fails clearly", async (selection) => {
  await expect(runSql(overText(selection))).rejects.toThrow(/characters is over the limit of 268435456 in \w+\(s/);
});

test("the length of a REPLACE counts what would be replaced", async () => {
  const lengths = ["'aa', ''", "'😀', 'xyz'", "'a', '😁'", "'', '-'", "'a', NULL"].map(
    (operands) => `CHAR_LENGTH(REPLACE(s, ${operands}))`,
  );
  const script = `SELECT ${lengths.join()} FROM (VALUES ('aaa😀aa😀'), (CAST(NULL AS STRING))) AS t (s);`;
  expect(compileSql(script).match(/replacedLength\(/g)).toHaveLength(3);
  expect((await runSql(script)).rows).toEqual([
    ["3", "11", "7", "15", null],
    [null, null, null, null, null],
  ]);
});

test("only patterns that need the second engine import it", () => {
  const needsEngine = (selection) => compileSql(overText(selection)).includes("sqlc-stream/runtime/regex");
  expect(["REGEXP(s, '\\d+ms')", "s SIMILAR TO '(a|b)+%'", "s LIKE s"].map(needsEngine)).toEqual([false, false, false]);
  expect(["REGEXP(s, '(a+)+$')", "REGEXP('a', s)"].map(needsEngine)).toEqual([true, true]);
});

test.each([
  ["REGEXP_REPLACE(s, '(a)', '$1')", "the replacement is plain text, so '$1' does not stand for a group"],
  ["REGEXP(s, '(a')", "the regular expression '(a' is not valid, and matches nothing: a '(' is not closed"],
  ["REGEXP(s, '(a+)+(?=b)')", "the regular expression '(a+)+(?=b)' can take exponential time"],
  ["PARSE_URL(s, 'host')", "a URL has no part 'host', so the result is NULL"],
])("%s warns", async (selection, warning) => {
  expect((await runSql(overText(selection))).warnings).toEqual([warning]);
});
