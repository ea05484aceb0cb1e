import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { runSql, temporaryFolder, writeFiles } from "../../../fixtures/support/run-sql.ts";
import { onThreads } from "../../../fixtures/support/threads.ts";
import { runPipeline } from "../../job/run-pipeline.ts";
import { listFiles } from "./listing.ts";

const run = (pipeline, host) => runPipeline(pipeline, host, { place: onThreads(3) });
const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
const lines = (values) => values.map((value) => `${value}\n`).join("");

function table(name, columns, path, options = "", partitions = "") {
  return `CREATE TABLE ${name} (${columns}) ${partitions} WITH ('connector' = 'filesystem', 'path' = '${path}',
    'format' = 'csv', 'source.split-size' = '50'${options && `, ${options}`});`;
}

function newFolder(files) {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

test("each piece of a file has its metadata and its partition", async () => {
  const files = { "in/k=a/x.csv": lines(range(200)), "in/k=b/y.csv": lines(range(100)), "in/k=c/z.csv": "bad" };
  const columns = "n INT, k STRING, origin STRING METADATA FROM 'file.name', bytes BIGINT METADATA FROM 'file.size'";
  const query = "SELECT k, origin, bytes, SUM(n) FROM t WHERE k < 'c' GROUP BY k, origin, bytes";
  const { rows } = await runSql(`${table("t", columns, "in", "", "PARTITIONED BY (k)")} ${query}`, { files, run });
  expect(rows.toSorted()).toEqual([
    ["a", "x.csv", "690", "19900"],
    ["b", "y.csv", "290", "4950"],
  ]);
});

test("a limit takes the first rows", async () => {
  const { rows } = await runSql(`${table("t", "n INT", "f")} SELECT n FROM t LIMIT 3`, {
    files: { f: lines(range(500)) },
    run,
  });
  expect(rows.toSorted()).toEqual([["0"], ["1"], ["2"]]);
});

const FLAWED = { f: lines(range(500).map((n) => (n % 100 === 70 ? "x" : n))) };
const SUMMARY = /^table 't' had 5 bad records .* the first is f:71: /;

test("bad records are summed up once", async () => {
  const declaration = table("t", "n INT", "f", "'csv.ignore-parse-errors' = 'true'");
  const { rows, warnings } = await runSql(`${declaration} SELECT COUNT(n) FROM t`, { files: FLAWED, run });
  expect([rows, warnings]).toEqual([[["495"]], [expect.stringMatching(SUMMARY)]]);
});

test("a lookup's bad records are set aside once", async () => {
  const folder = newFolder({ ...FLAWED, probes: lines(range(300)) });
  const { rows, warnings } = await runSql(
    `${table("t", "n INT", "f", "'dead-letter.path' = 'bad.jsonl'")} ${table("p", "n INT, pt AS PROCTIME()", "probes")}
    SELECT COUNT(*) FROM p JOIN t FOR SYSTEM_TIME AS OF p.pt ON p.n = t.n`,
    { folder, run },
  );
  expect([rows, warnings]).toEqual([[["297"]], [expect.stringMatching(SUMMARY)]]);
  const letters = readFileSync(join(folder, "bad.jsonl"), "utf8").trim().split("\n");
  expect(letters.map((letter) => JSON.parse(letter).place)).toEqual(["f:71", "f:171", "f:271", "f:371", "f:471"]);
});

test("a lookup in standard input finds every row from every thread", async () => {
  const { rows } = await runSql(
    `${table("t", "n INT", "-")} ${table("p", "n INT, pt AS PROCTIME()", "probes")}
    SELECT COUNT(*) FROM p JOIN t FOR SYSTEM_TIME AS OF p.pt ON p.n = t.n`,
    { files: { probes: lines(range(300)) }, input: Readable.from([Buffer.from(lines(range(250)))]), run },
  );
  expect(rows).toEqual([["250"]]);
});

const OVERWRITE = `SET 'execution.runtime-mode' = 'batch';
  ${table("t", "n INT", "f")} ${table("s", "n INT, k INT", "out", "", "PARTITIONED BY (k)")}
  INSERT OVERWRITE s SELECT n, n % 2 FROM t`;
const OLD = { "out/k=0/old.csv": "-1\n", "out/k=2/old.csv": "-2\n" };

function written(folder) {
  const files = listFiles({ path: join(folder, "out"), name: "out" });
  return files.flatMap(({ path }) => readFileSync(path, "utf8").trim().split("\n").map(Number)).sort((a, b) => a - b);
}

test("an overwrite keeps the files of every thread", async () => {
  const folder = newFolder({ ...OLD, f: lines(range(500)) });
  await runSql(OVERWRITE, { folder, run });
  expect(written(folder)).toEqual([-2, ...range(500)]);
});

test("a job that fails on one thread names the line, and leaves the table as it was", async () => {
  const folder = newFolder({ ...OLD, f: lines([...range(480), "x", ...range(20)]) });
  await expect(runSql(OVERWRITE, { folder, run })).rejects.toThrow(/^f:481: /);
  expect([written(folder), readdirSync(join(folder, "out"))]).toEqual([
    [-2, -1],
    ["k=0", "k=2"],
  ]);
});
