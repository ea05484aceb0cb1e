// Nexmark's stream and queries, and how a query is built and timed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { generate } from "./generate.mjs";

export const SQLC = fileURLToPath(new URL("../../dist/bin/sqlc.js", import.meta.url));
export const MINI_BATCH = `SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.allow-latency' = '2 s';
SET 'table.exec.mini-batch.size' = '50000';\n`;
const REPORT_USAGE = `data:text/javascript,import {writeSync} from "node:fs"; import {isMainThread} from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())))`;

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

export const TABLES = read("tables.sql");

/** Those in a list such as `q5,q17`, or all. */
export function queriesNamed(list) {
  const names = list?.split(",");
  const queries = read("queries.sql")
    .split(/^-- (?=q\d+:)/m)
    .slice(1)
    .map((block) => ({
      name: block.split(":")[0],
      tag: /\[(.*)\]/.exec(block.split("\n")[0])?.[1],
      sql: block.slice(block.indexOf("\n")),
    }))
    .filter(({ name }) => names?.includes(name) ?? true);
  if (queries.length < (names?.length ?? 1)) throw new Error(`Unknown query in ${list}`);
  return queries;
}

/** The folder that holds the stream with each table in `parts` files, generated on first use. */
export function streamFolder({ events, parts, seed, format = "json" }) {
  const folder = join(tmpdir(), `nexmark-${events}-${parts}-${seed}${format === "json" ? "" : `-${format}`}`);
  if (!existsSync(join(folder, "labels.csv"))) generate(folder, { events, parts, seed, format });
  return folder;
}

export function scriptOf({ tag, sql, format = "json" }) {
  const files = "PARTITIONED BY (dt, hm) WITH ('connector' = 'filesystem', 'path' = 'out', 'format' = 'csv')";
  const sink = tag === "writes files" ? files : "WITH ('connector' = 'blackhole')";
  const tables = TABLES.replaceAll("'format' = 'json'", `'format' = '${format}'`);
  return `${MINI_BATCH}${tables}\nCREATE TABLE results ${sink} AS${sql}`;
}

export function clearOutput(dir) {
  rmSync(join(dir, "out"), { recursive: true, force: true });
}

/** Builds a query's program in the folder `scratch`, and returns its path. */
export function build(query, scratch) {
  return buildScript(scriptOf(query), scratch);
}

export function buildScript(sql, scratch) {
  const [script, program] = [join(scratch, "job.sql"), join(scratch, "job.mjs")];
  writeFileSync(script, sql);
  const { status, stderr } = spawnSync(process.execPath, [SQLC, "build", script, "--out", program], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr.split("\n")[0]);
  return program;
}

/** Runs a program on the stream in `dir`, through a `launcher` such as `taskset` if one is given. The times are in seconds. */
export function timeProgram(program, dir, flags = [], launcher = []) {
  clearOutput(dir);
  const [command, ...parameters] = [...launcher, process.execPath, "--import", REPORT_USAGE, program, ...flags];
  const began = performance.now();
  const run = spawnSync(command, parameters, {
    cwd: dir,
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    timeout: 600_000,
  });
  if (run.error) throw run.error;
  if (run.status !== 0) throw new Error(String(run.stderr).trim().split("\n")[0]);
  const usage = JSON.parse(run.output[3]);
  return {
    wall: (performance.now() - began) / 1e3,
    cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    mib: usage.maxRSS / 1024,
    output: String(run.stdout),
  };
}
