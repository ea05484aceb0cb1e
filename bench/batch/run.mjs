#!/usr/bin/env node
// Times batch queries over CSV files on sqlc and on DuckDB, and checks that their answers are the same.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism, homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildScript, timeProgram } from "../nexmark/jobs.mjs";
import { generate } from "./generate.mjs";

const DUCKDB_VERSION = "2.0.0-r.1";

const TABLES = {
  orders: {
    id: "BIGINT",
    customer: "BIGINT",
    status: "STRING",
    channel: "STRING",
    quantity: "INT",
    price: "DECIMAL(10, 2)",
    placed: "DATE",
  },
  customers: { id: "BIGINT", name: "STRING", region: "STRING" },
};

const QUERIES = {
  "few-groups": `SELECT status, channel, COUNT(*) AS orders, SUM(quantity * price) AS revenue, MAX(placed) AS latest
    FROM orders WHERE placed < DATE '2025-10-01' GROUP BY status, channel`,
  "many-groups": "SELECT customer, COUNT(*) AS orders, SUM(price) AS spent FROM orders GROUP BY customer",
  join: `SELECT c.region, COUNT(*) AS orders, SUM(o.quantity * o.price) AS revenue
    FROM orders o JOIN customers c ON o.customer = c.id GROUP BY c.region`,
};

const { values: options } = parseArgs({
  options: {
    orders: { type: "string", default: "10000000" },
    seed: { type: "string", default: "1" },
    runs: { type: "string", default: "3" },
    only: { type: "string", default: Object.keys(QUERIES).join(",") },
  },
});
const [orders, seed, runs] = [options.orders, options.seed, options.runs].map(Number);
const names = options.only.split(",");
if (![orders, seed, runs].every((each) => Number.isInteger(each) && each > 0))
  throw new Error("--orders, --seed and --runs are whole numbers above zero");
if (!names.every((name) => Object.hasOwn(QUERIES, name))) throw new Error(`Unknown query in ${options.only}`);

const dir = join(tmpdir(), `shop-${orders}-${seed}`);
if (!existsSync(join(dir, "customers.csv"))) generate(dir, { orders, seed });

/** DuckDB is no dependency of the project, so it gets a folder of its own on first use. */
function installDuckDb() {
  const folder = join(homedir(), ".cache", `duckdb-${DUCKDB_VERSION}`);
  if (!existsSync(join(folder, "package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    execFileSync("npm", ["install", "--prefix", folder, `@duckdb/node-api@${DUCKDB_VERSION}`], { stdio: "ignore" });
  }
  return folder;
}

function declarations(declare, declareColumn) {
  return Object.entries(TABLES)
    .map(([table, columns]) => declare(table, Object.entries(columns).map(declareColumn).join(", ")))
    .join("\n");
}

function sqlcScript(query) {
  const files = (path) => `WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'csv')`;
  const tables = declarations(
    (table, columns) => `CREATE TABLE ${table} (${columns}) ${files(`${table}.csv`)};`,
    ([name, type]) => `${name} ${type}`,
  );
  return `SET 'execution.runtime-mode' = 'batch';\n${tables}\nCREATE TABLE results ${files("out")} AS ${query};`;
}

function duckDbScript(query) {
  const views = declarations(
    (table, columns) =>
      `CREATE VIEW ${table} AS FROM read_csv('${table}.csv', auto_detect = false, header = false, columns = {${columns}});`,
    ([name, type]) => `'${name}': '${type}'`,
  );
  return `${views}\nCOPY (${query}) TO 'duckdb.csv' (HEADER false);`;
}

/** The engines quote and spell decimals differently, so each line is put in one form. */
function linesOf(paths) {
  const plain = (cell) => (/^[\d.E+]+$/.test(cell) ? String(Number(cell)) : cell);
  const lines = paths.flatMap((path) => readFileSync(path, "utf8").replaceAll('"', "").split("\n").filter(Boolean));
  return lines.map((line) => line.split(",").map(plain).join(",")).sort();
}

function answersAgree() {
  const ours = linesOf(readdirSync(join(dir, "out")).map((name) => join(dir, "out", name)));
  const theirs = linesOf([join(dir, "duckdb.csv")]);
  return ours.length > 0 && ours.join("\n") === theirs.join("\n");
}

function median(time) {
  return Array.from({ length: runs }, time).sort((a, b) => a.wall - b.wall)[runs >> 1];
}

const installation = installDuckDb();
const duckDb = fileURLToPath(new URL("duckdb.mjs", import.meta.url));
const cell = (value) => (typeof value === "number" ? value.toFixed(2) : value).padStart(12);
const print = (...cells) => console.log(cells.map(cell).join(""));

print(
  "query",
  "duckdb s",
  "its query s",
  "duckdb cpu",
  "duckdb MiB",
  "sqlc s",
  "sqlc cpu",
  "sqlc MiB",
  "wall x",
  "answers",
);
for (const name of names) {
  const theirs = median(() => timeProgram(duckDb, dir, [installation, duckDbScript(QUERIES[name])]));
  const program = buildScript(sqlcScript(QUERIES[name]), dir);
  const ours = median(() => timeProgram(program, dir));
  const agrees = answersAgree();
  if (!agrees) process.exitCode = 1;
  const figures = [theirs.wall, Number(theirs.output), theirs.cpu, theirs.mib, ours.wall, ours.cpu, ours.mib];
  print(name, ...figures, theirs.wall / ours.wall, agrees ? "same" : "DIFFER");
}
console.log(`${orders} orders, ${availableParallelism()} cores, DuckDB ${DUCKDB_VERSION}, the median of ${runs} runs`);
