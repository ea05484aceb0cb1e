import { expect, test } from "vitest";
import { runSql } from "../../fixtures/support/run-sql.ts";

const TABLE =
  "CREATE TABLE t (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = 'in', 'format' = 'csv');";
const lines = (...seconds) => seconds.map((n) => `${n},2024-01-01 00:00:0${n}\n`).join("");
const files = { "in/a.csv": lines(1, 3, 5), "in/b.csv": lines(2, 4, 6) };

test.each([
  ["SELECT n FROM t WHERE n > 0", "135246"],
  ["SELECT n, CURRENT_WATERMARK(ts) FROM t", "123456"],
  ["SELECT n FROM t LIMIT 4", "1234"],
])("files are merged by event time only where that can matter: %s", async (query, order) => {
  expect((await runSql(TABLE + query, { files })).rows.map(([n]) => n).join("")).toBe(order);
});

const MINI_BATCH = `SET 'table.exec.mini-batch.enabled' = 'true'; SET 'table.exec.mini-batch.size' = '1';
  SET 'table.exec.mini-batch.allow-latency' = '1 s';`;

test.each([
  [MINI_BATCH, "MAX(n)", "1356"],
  ["", "MAX(n)", "123456"],
  [MINI_BATCH, "LAST_VALUE(n)", "123456"],
  [`${MINI_BATCH} SET 'table.exec.state.ttl' = '1 h';`, "MAX(n)", "123456"],
])("an aggregate lets files be read one by one only if it folds changes in any order: %#", async (set, call, order) => {
  const { changes } = await runSql(`${TABLE} ${set} SELECT ${call} FROM t`, { files });
  expect(changes.flatMap(([kind, n]) => (kind === "-U" ? [] : n)).join("")).toBe(order);
});

test("an inner join reads a large table after a small one, whichever is written first", async () => {
  const script = `${TABLE} CREATE TABLE large WITH ('path' = 'large.csv') LIKE t;
    SELECT t.n FROM large JOIN t ON large.n = t.n`;
  const large = lines(3, 2, 1) + lines(9).repeat(50_000);
  const { rows } = await runSql(script, { files: { ...files, "large.csv": large } });
  expect(rows.join("")).toBe("321");
});

test("a row without a time fails either way", async () => {
  await expect(runSql(`${TABLE} SELECT n FROM t`, { files: { "in/a.csv": "1,\n" } })).rejects.toThrow(
    "event time, 'ts', is NULL",
  );
});
