import { expect, test } from "vitest";
import { compileSql } from "../../fixtures/support/run-sql.ts";

const TABLES = `
  CREATE TABLE t (k STRING, v INT, p AS PROCTIME()) WITH ('connector' = 'filesystem', 'path' = 't', 'format' = 'json');
  CREATE TABLE changes (k STRING, v INT) WITH ('connector' = 'filesystem', 'path' = 'c', 'format' = 'debezium-json');
  CREATE TABLE bin (k STRING, v INT) WITH ('connector' = 'blackhole');
  CREATE TABLE keyed (k STRING PRIMARY KEY NOT ENFORCED, v INT) WITH ('connector' = 'blackhole');`;
const BATCH = "SET 'execution.runtime-mode' = 'batch';";

test.each([
  ["INSERT INTO bin SELECT k, v FROM t", "readInShares"],
  ["INSERT INTO keyed SELECT k, MAX(v) FROM t GROUP BY k", "readInShares partition"],
  ["SELECT k, SUM(v) FROM t GROUP BY k", "readInShares partition gather"],
  ["SELECT SUM(v) FROM t", "readInShares gather"],
  ["SELECT k, SUM(v) FROM changes GROUP BY k", "read partition gather"],
  [`${BATCH} SELECT k FROM t ORDER BY v OFFSET 2 ROWS`, "readInShares gather"],
  // Each of these is defined by the order of its input.
  ["SELECT k, v FROM t", "read"],
  ["SELECT k FROM t LIMIT 3", "read"],
  ["SELECT k, LAST_VALUE(v) FROM t GROUP BY k", "read"],
  ["SELECT k, v FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY p) = 1", "read"],
  ["SELECT k, SUM(v) OVER (PARTITION BY k ORDER BY p) FROM t", "read"],
  [`${BATCH} SELECT k, ROW_NUMBER() OVER (PARTITION BY k) FROM t`, "read"],
  ["INSERT INTO keyed SELECT k, v FROM t", "read"],
  ["INSERT INTO bin SELECT k, RAND_INTEGER(7, 100) FROM t", "read"],
  // What follows such a step is spread again.
  ["SELECT v, COUNT(*) FROM (SELECT k, LAST_VALUE(v) AS v FROM t GROUP BY k) GROUP BY v", "read partition gather"],
  // The join counts on the aggregate's Exchange, which is not there.
  ["SELECT * FROM (SELECT k, LISTAGG(k) FROM changes GROUP BY k) JOIN t USING (k)", "read readInShares gather"],
])("%s", (query, expected) => {
  const wiring = compileSql(TABLES + query).split("job: Wiring")[1];
  const calls = Array.from(wiring.matchAll(/\.(read|readInShares|partition|gather|broadcast)\(/g), ([, name]) => name);
  expect(calls.join(" ")).toBe(expected);
});
