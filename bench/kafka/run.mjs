#!/usr/bin/env node
// Times a Kafka-to-Kafka job on a broker of its own. Run it after a build; docs/performance.md has the method.
import { offsetFetchV5 } from "@platformatic/kafka";
import { build } from "esbuild";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { kept, scripts, view } from "./jobs.mjs";

const { values: options } = parseArgs({
  options: {
    messages: { type: "string", default: "2000000" },
    rate: { type: "string", default: "10000" },
    seconds: { type: "string", default: "4" },
  },
});
const [messages, rate, seconds] = ["messages", "rate", "seconds"].map((name) => {
  if (/^[1-9]\d{0,7}$/.test(options[name])) return Number(options[name]);
  throw new Error(`--${name} must be a count below 100 million, and is ${options[name]}`);
});

const PARTITIONS = 6;
const WARM_UP_SECONDS = 1;
const REPORT_USAGE = `data:text/javascript,import {writeSync} from "node:fs"; import {isMainThread} from "node:worker_threads";
  if (isMainThread) process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())))`;
const WAYS = [
  { name: "One thread, at least once", threads: 1 },
  { name: "Two threads, at least once", threads: 2 },
  { name: "One copy, exactly once", copies: 1 },
  { name: "Two copies, exactly once", copies: 2 },
];

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const running = new Set();
const folder = mkdtempSync(join(tmpdir(), "sqlc-bench-"));
let topics = 0;

/** The integration tests' broker. Its source is TypeScript. */
async function startBroker() {
  const outfile = inRepository("dist/bench/kafka-server.mjs");
  const entryPoints = [inRepository("fixtures/servers/kafka-server.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
  return (await import(outfile)).startKafka();
}

async function newTopic() {
  const name = `topic-${topics++}`;
  await kafka.createTopic(name, PARTITIONS);
  return name;
}

function start(script, env, ...flags) {
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, `${script}.mjs`, ...flags], {
    cwd: folder,
    env: { ...process.env, KAFKA: kafka.address, COPY: "job", ...env },
    stdio: ["pipe", "pipe", "inherit", "pipe"],
  });
  running.add(child);
  const usage = Promise.all([text(child.stdio[3]), once(child, "exit")]).then(([report, [code]]) => {
    running.delete(child);
    if (code !== 0) throw new Error(`the job '${script}' exited with ${code}`);
    return JSON.parse(report);
  });
  return { child, usage, stop: () => (child.kill("SIGTERM"), usage) };
}

/** Copies are named after the topic that they write. */
function startWay({ threads, copies }, script, env) {
  if (threads !== undefined) return [start(script, env, "--parallelism", String(threads))];
  return Array.from({ length: copies }, (_, index) =>
    start("endless", { ...env, COPY: index }, "--shared-group", env.OUTPUT),
  );
}

async function until(isDone) {
  for (const began = performance.now(); !(await isDone()); await sleep(50))
    if (performance.now() - began > 600_000) throw new Error("the job has not finished in ten minutes");
}

async function committedBy(groupId) {
  const request = (connection) => offsetFetchV5.api.async(connection, [{ groupId, topics: null }], false);
  // A new broker takes a moment to make its coordinator.
  const answer = await kafka.administer(request).catch(() => ({ topics: [] }));
  return answer.topics
    .flatMap(({ partitions }) => partitions)
    .reduce((sum, each) => sum + Number(each.committedOffset), 0);
}

async function throughput(way, INPUT) {
  const env = { INPUT, OUTPUT: await newTopic() };
  const began = performance.now();
  const jobs = startWay(way, "bounded", env);
  if (way.copies) await until(async () => (await committedBy(env.OUTPUT)) === messages);
  const usages = await Promise.all(jobs.map((job) => (way.copies ? job.stop() : job.usage)));
  const wall = (performance.now() - began) / 1e3;

  const counter = start("count", env, "--format", "csv");
  const [written] = await Promise.all([text(counter.child.stdout), counter.usage]);
  if (Number(/\d+\s*$/.exec(written)) !== kept(messages)) throw new Error(`${way.name} wrote ${written}`);
  const cpu = usages.reduce((sum, usage) => sum + usage.userCPUTime + usage.systemCPUTime, 0) / 1e6;
  const mib = Math.max(...usages.map(({ maxRSS }) => maxRSS)) / 1024;
  return [wall.toFixed(2), Math.round(messages / wall / 1000) * 1000, cpu.toFixed(2), Math.round(mib)];
}

/** From the moment that a message is due to be sent until a reader has it, so a sender that falls behind hides nothing. */
async function latency(way) {
  const INPUT = await newTopic();
  const env = { INPUT, OUTPUT: way ? await newTopic() : INPUT };
  const jobs = way ? startWay(way, "endless", env) : [];
  const [feeder, probe] = [
    start("feed", env, "--parallelism", "1"),
    start("probe", env, "--format", "csv", "--parallelism", "1"),
  ];
  const arrivals = [];
  createInterface({ input: probe.child.stdout }).on("line", (line) => {
    if (/^\d/.test(line)) arrivals.push({ sent: Number(line), millis: performance.now() - Number(line) });
  });
  if (way?.copies) await until(async () => Object.keys(await kafka.members(env.OUTPUT)).length === way.copies);
  // One message goes ahead, to show that every process has started.
  feeder.child.stdin.write(view(1, 0));
  await until(() => arrivals.length > 0);

  const [began, total] = [performance.now(), rate * (WARM_UP_SECONDS + seconds)];
  const dueAt = (id) => began + (1000 * id) / rate;
  for (let id = 2; id <= total; await sleep(1)) {
    let lines = "";
    for (const now = performance.now(); id <= total && dueAt(id) <= now; id++) lines += view(id, dueAt(id).toFixed(3));
    feeder.child.stdin.write(lines);
  }
  await until(() => arrivals.length >= kept(total));
  feeder.child.stdin.end();
  await Promise.all([feeder, probe, ...jobs].map((job) => job.stop()));

  const warm = arrivals.filter(({ sent }) => sent > dueAt(rate * WARM_UP_SECONDS));
  const sorted = warm.map(({ millis }) => millis).sort((a, b) => a - b);
  return [0.5, 0.95, 0.99, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const printHeading = (cells) => [cells, cells.map(() => "---")].forEach(printRow);

const kafka = await startBroker();
try {
  for (const [name, sql] of Object.entries(scripts(messages))) {
    writeFileSync(join(folder, `${name}.sql`), sql);
    execFileSync(process.execPath, [inRepository("dist/bin/sqlc.js"), "build", `${name}.sql`, "--out", `${name}.mjs`], {
      cwd: folder,
    });
  }
  const INPUT = await newTopic();
  await start("load", { INPUT }).usage;
  printHeading([`${messages} messages`, "Seconds", "Messages a second", "CPU seconds", "MiB a process"]);
  for (const way of WAYS) printRow([way.name, ...(await throughput(way, INPUT))]);
  console.log();
  printHeading([`Latency at ${rate} a second, ms`, "Median", "95%", "99%", "Worst"]);
  for (const way of [undefined, ...WAYS])
    printRow([way?.name ?? "No job between writer and reader", ...(await latency(way))]);
} finally {
  for (const child of running) child.kill("SIGKILL");
  await kafka.remove();
  rmSync(folder, { recursive: true });
}
