#!/usr/bin/env node
// Times one Nexmark query with `sqlc run`, here and on a Flink cluster on loopback, from the command's start to its end.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { clearOutput, queriesNamed, scriptOf, SQLC, streamFolder } from "./jobs.mjs";

const { values: options } = parseArgs({
  options: {
    query: { type: "string", default: "q5" },
    events: { type: "string", default: "1000000" },
    runs: { type: "string", default: "3" },
  },
});
const [query] = queriesNamed(options.query);
const dir = streamFolder({ events: Number(options.events), parts: 2, seed: 1 });
const scratch = mkdtempSync(join(tmpdir(), "nexmark-cluster-"));
const script = join(scratch, "job.sql");

/** The cluster is that of the tests, which is written in TypeScript. */
async function startCluster() {
  const entry = fileURLToPath(new URL("../../fixtures/cluster/flink-cluster.ts", import.meta.url));
  const outfile = join(scratch, "cluster.mjs");
  await build({ entryPoints: [entry], outfile, bundle: true, platform: "node", format: "esm" });
  return (await import(outfile)).startCluster({ workerFlags: ["-XX:+UseParallelGC", "-Xmx4g"] });
}

/** The first run on a cluster includes its warming up, so every run is shown. */
async function time(label, ...flags) {
  const seconds = [];
  for (let run = 0; run < Number(options.runs); run++) {
    clearOutput(dir);
    const began = performance.now();
    const args = [SQLC, "run", script, "--parallelism", "2", ...flags];
    const [code] = await once(spawn(process.execPath, args, { cwd: dir, stdio: "inherit" }), "exit");
    if (code !== 0) throw new Error(`${label}: sqlc exited with ${code}`);
    seconds.push(((performance.now() - began) / 1e3).toFixed(2));
  }
  console.log(`${query.name}, ${options.events} events, ${label}: ${seconds.join(" s, ")} s`);
}

try {
  writeFileSync(script, scriptOf(query));
  await time("local");
  const cluster = await startCluster();
  await time("cluster", "--target", "flink", "--gateway", cluster.gateway).finally(cluster.remove);
} finally {
  rmSync(scratch, { recursive: true });
}
