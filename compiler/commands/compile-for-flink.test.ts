import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SQLC, sqlc, startNode, workspace } from "../../fixtures/support/command.ts";

const SCHEMA = "CREATE TABLE t (a INT) WITH ('connector' = 'filesystem', 'path' = 't.csv', 'format' = 'csv');";
const PROJECT = {
  "sqlc.config.json": JSON.stringify({ inputs: ["sql"], schemas: ["sql/schema.sql"] }),
  "sql/schema.sql": SCHEMA,
  "sql/q.sql": "SELECT a::STRING AS b FROM t",
  "t.csv": "7\n",
};
const FLINK = ["compile", "--target", "flink"];

test("a project's scripts are written beside themselves, whole, and are not taken for inputs afterwards", async () => {
  const folder = workspace(PROJECT);
  expect(await sqlc(folder, ...FLINK)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("[relative-path-on-flink]"),
  });
  expect((await sqlc(folder, ...FLINK, "--check")).code).toBe(0);
  expect((await sqlc(folder, ...FLINK, "sql/q.sql", "sql/q.flink.sql")).code).toBe(0);
  expect(readdirSync(join(folder, "sql")).sort()).toEqual(["q.flink.sql", "q.sql", "schema.sql"]);
  expect((await sqlc(folder, "run", "sql/q.flink.sql", "--format", "csv")).stdout).toBe("b\n7\n");

  writeFileSync(join(folder, "sql/q.sql"), "SELECT a FROM t");
  expect(await sqlc(folder, ...FLINK, "--check")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("+SELECT `a`"),
  });
});

test("someone else's file is left alone, and a refusal writes nothing", async () => {
  const folder = workspace({
    "q.sql": "SELECT 1",
    "out/q.flink.sql": "-- mine",
    "own.sql": "CREATE TABLE u (a INT);\nTABLE u",
  });
  const { code, stderr } = await sqlc(folder, ...FLINK, "q.sql", "own.sql", "--out-dir", "out");
  expect(code).toBe(1);
  expect(stderr).toContain("[foreign-file]");
  expect(stderr).toContain("own.sql:1:14: error: the table 'u', which has no connector, has no equivalent in Flink");
  expect(readdirSync(join(folder, "out"))).toEqual(["q.flink.sql"]);
  expect(readFileSync(join(folder, "out/q.flink.sql"), "utf8")).toBe("-- mine");
});

test("--watch follows a shared schema", async () => {
  const folder = workspace(PROJECT);
  const { output } = startNode(folder, [SQLC, ...FLINK, "--watch"]);
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain("Up to date");
  writeFileSync(join(folder, "sql/schema.sql"), SCHEMA.replace("INT", "DATE"));
  await expect
    .poll(() => readFileSync(join(folder, "sql/q.flink.sql"), "utf8"), { timeout: 60_000 })
    .toContain("`a` DATE");
});
