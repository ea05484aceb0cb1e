import { expect, test } from "vitest";
import { BATCH, TABLES } from "../../fixtures/flink-target/extensions.ts";
import { statementsOf } from "../../fixtures/flink-target/written-back.ts";
import { workspace } from "../../fixtures/support/command.ts";
import { compileSql } from "../../fixtures/support/run-sql.ts";
import { textOf } from "../diagnostics/span.ts";
import { flinkStatements } from "../script/flink-script.ts";

/** What each error names, and the text that it points to. */
function refusalsOf(work) {
  try {
    work();
    return [];
  } catch (failure) {
    if (failure.diagnostics?.every(({ code }) => code === "not-on-flink") !== true) throw failure;
    return failure.diagnostics.map(({ message, span }) => [message.replace(/,? has no equiv.*/, ""), textOf(span)]);
  }
}

const minutes = (count) => `INTERVAL '${count}' MINUTE`;
const windows = (call) => `${call} GROUP BY window_start, window_end`;
const top = (ranking, test, from = "sales") => `SELECT id FROM ${from} QUALIFY ${ranking} ${test}`;
const hinted = (option) => `SELECT * FROM people /*+ OPTIONS(${option}) */`;
const matching = (measure, pattern) =>
  `SELECT * FROM sales MATCH_RECOGNIZE (ORDER BY ts MEASURES ${measure} AS m PATTERN (${pattern}) DEFINE B AS B.id > 1)`;
const PROCESSING = `TUMBLE(TABLE sales, DESCRIPTOR(pt), ${minutes(1)})`;

test.each([
  ["the option 'dead-letter.path'", hinted("'dead-letter.path' = 'bad'"), "'dead-letter.path' = 'bad'"],
  ["the option 'csv.header' = 'true'", hinted("'csv.header' = 'true'"), "'csv.header' = 'true'"],
  ["the option 'csv.charset' = 'UTF-16'", hinted("'csv.charset' = 'UTF-16'"), "'csv.charset'"],
  ["the path '-', for standard input or output", hinted("'path' = '-'"), "'path' = '-'"],
  ["the glob 'logs/*.csv'", hinted("'path' = 'logs/*.csv'"), "'path'"],
  ["the table 'given', which has no connector", "CREATE TABLE given (a INT); SELECT * FROM given", "given"],
  [
    "the metadata 'source.table' of a file",
    `CREATE TABLE log (a INT, origin STRING METADATA FROM 'source.table')
     WITH ('connector' = 'filesystem', 'path' = 'log', 'format' = 'debezium-json'); SELECT a FROM log`,
    "origin",
  ],
  [
    "SHOW PARTITIONS",
    `CREATE TABLE parts (a INT, b INT) PARTITIONED BY (b)
     WITH ('connector' = 'filesystem', 'path' = 'p', 'format' = 'csv'); SHOW PARTITIONS parts`,
    "SHOW PARTITIONS parts",
  ],
  ["the name 'a\\nb'", "SELECT id AS `a\nb` FROM sales", "SELECT id"],
  ["|| of BYTES", "SELECT ENCODE(user, 'UTF-8') || X'00' FROM sales", "ENCODE(user, 'UTF-8') || X'00'"],
  ["multiplying an interval by a fraction", `SELECT ts + ${minutes(1)} * 1.5 FROM sales`, "* 1.5"],
  ["TIMESTAMPADD in MICROSECOND or NANOSECOND", "SELECT TIMESTAMPADD(MICROSECOND, 1, ts) FROM sales", "TIMESTAMPADD("],
  ["JSON_STRING of DATE", "SELECT JSON_STRING(day) FROM sales", "JSON_STRING(day)"],
  ["an ORDER BY within LISTAGG", "SELECT LISTAGG(user ORDER BY id) FROM sales", "LISTAGG(user ORDER BY id)"],
  ["LAG with IGNORE NULLS", "SELECT LAG(qty) IGNORE NULLS OVER (ORDER BY ts) FROM sales", "LAG(qty)"],
  ["COUNT(DISTINCT ...) of several values", "SELECT COUNT(DISTINCT qty, day) FROM sales", "COUNT("],
  ["MAX of ARRAY<INT>", "SELECT MAX(ARRAY[id]) FROM sales", "MAX(ARRAY[id])"],
  ["a streaming Top-N by RANK", top("RANK() OVER (ORDER BY qty)", "<= 2"), "RANK()"],
  [
    "a window Top-N in processing time",
    top("ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY qty)", "<= 2", PROCESSING),
    "ROW_NUMBER()",
  ],
  ["LEAD in streaming", "SELECT LEAD(qty) OVER (ORDER BY ts) FROM sales", "LEAD(qty)"],
  ["a streaming OVER that is not in one ascending order", "SELECT SUM(qty) OVER (ORDER BY ts, id) FROM sales", "SUM("],
  ["this frame of a streaming OVER", "SELECT SUM(qty) OVER (ORDER BY id ROWS 1 PRECEDING) FROM sales", "SUM("],
  ["OFFSET without LIMIT in streaming", "SELECT id FROM sales ORDER BY ts OFFSET 1", "OFFSET 1"],
  [
    "an aggregate of a HOP whose size is not a multiple of its slide",
    windows(`SELECT COUNT(*) FROM HOP(TABLE sales, DESCRIPTOR(ts), ${minutes(2)}, ${minutes(5)})`),
    "GROUP BY",
  ],
  [
    "LAST_VALUE in a SESSION window",
    windows(`SELECT LAST_VALUE(id) FROM SESSION(TABLE sales, DESCRIPTOR(ts), ${minutes(2)})`),
    "GROUP BY",
  ],
  [
    "an offset in GROUP BY TUMBLE",
    `SELECT COUNT(*) FROM sales GROUP BY TUMBLE(ts, ${minutes(5)}, TIME '00:01:00')`,
    "TUMBLE(",
  ],
  ["a SESSION window in batch", `${BATCH} SELECT COUNT(*) FROM sales GROUP BY SESSION(ts, ${minutes(5)})`, "SESSION("],
  [
    "a RANGE frame of timestamps in batch",
    `${BATCH} SELECT SUM(id) OVER (ORDER BY ts RANGE ${minutes(1)} PRECEDING) FROM sales`,
    "SUM(id)",
  ],
  ["ROW_NUMBER without ORDER BY", `${BATCH} SELECT ROW_NUMBER() OVER () FROM sales`, "ROW_NUMBER()"],
  [
    "a lookup join with files",
    "SELECT id FROM sales s JOIN people FOR SYSTEM_TIME AS OF s.pt p ON s.user = p.user",
    "JOIN people",
  ],
  [
    "a streaming INTERSECT into a table that takes no updates",
    "INSERT INTO names SELECT user FROM sales INTERSECT SELECT user FROM people",
    "INTERSECT",
  ],
  ["an optional pattern variable after a greedy one", matching("A.id", "A+ B? C"), "PATTERN"],
  ["DISTINCT in an aggregate of MATCH_RECOGNIZE", matching("COUNT(DISTINCT A.id)", "A+ B"), "COUNT(DISTINCT A.id)"],
])("%s runs here, and is refused for Flink", (feature, query, place) => {
  compileSql(TABLES + query);
  expect(refusalsOf(() => statementsOf(TABLES + query))).toEqual([[feature, expect.stringContaining(place)]]);
});

test("what users wrote in TypeScript is refused by name, and every statement's refusals are reported", () => {
  const folder = workspace({
    "own.ts": `
      export const twice = (x: number): number => x * 2;
      export const total = { create: () => 0, add: (sum: number, x: number) => sum + x, result: (sum: number) => sum };
      export function* upTo(x: number): Generator<{ n: number }> { yield { n: x }; }
      export const drain = { sink: () => (row: { a: string | null }): void => {} };
      export const lines = { decoder: () => (line: string) => ({ a: line }) };`,
  });
  const text = `${TABLES} LOAD MODULE './own.ts';
    CREATE TABLE out (a STRING) WITH ('connector' = './own.ts#drain');
    CREATE TABLE log (a STRING) WITH ('connector' = 'filesystem', 'path' = 'log', 'format' = './own.ts#lines');
    SELECT twice(id) FROM sales;
    SELECT total(id) FROM sales;
    SELECT n FROM sales, LATERAL TABLE(upTo(id));
    INSERT INTO out SELECT a FROM log;`;
  expect(refusalsOf(() => flinkStatements({ file: { name: `${folder}/q.sql`, text }, warn() {} }))).toEqual([
    [expect.stringMatching(/^the TypeScript function 'twice'$/i), "twice(id)"],
    [expect.stringMatching(/^the TypeScript function 'total'$/i), "total(id)"],
    [expect.stringMatching(/^the TypeScript function 'upTo'$/i), expect.stringContaining("upTo(id)")],
    ["the TypeScript format './own.ts#lines'", "'format' = './own.ts#lines'"],
    ["the TypeScript connector './own.ts#drain'", "'connector' = './own.ts#drain'"],
  ]);
});

test("a table that no job uses may have anything", () => {
  expect(statementsOf("CREATE TABLE given (a INT); SELECT 1 AS one").map(({ text }) => text)).toEqual([
    "SELECT 1 AS `one`",
  ]);
});
