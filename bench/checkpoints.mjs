// Shows what checkpoints add to the time of Nexmark queries. Runs with and without them take turns, so that a machine
// whose speed drifts affects both alike, and the figure is the median of each pair's ratio. Run it after a build:
// node bench/checkpoints.mjs [--only q5,q17] [--interval 1s] [--pairs 5] [--events 5000000] [--max-percent 15] [-- flags]
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, queriesNamed, streamFolder, timeProgram } from "./nexmark/jobs.mjs";
import { countOf, median } from "./pairs.mjs";

const { values: options, positionals: flags } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "q5,q17" },
    interval: { type: "string", default: "1s" },
    pairs: { type: "string", default: "5" },
    events: { type: "string", default: "5000000" },
    "max-percent": { type: "string" },
  },
});

/** Besides the two that a run starts with and the one that it ends with. */
function checkpointsIn(folder) {
  const job = readdirSync(folder).find((name) => name.startsWith("job-"));
  return Number(readFileSync(join(folder, job, "latest"), "utf8")) - 3;
}

function timePair(program, dir, folder, plainFirst) {
  rmSync(folder, { recursive: true, force: true });
  const time = (...more) => timeProgram(program, dir, [...flags, ...more]);
  const before = plainFirst ? time() : undefined;
  const checkpointed = time("--checkpoint-dir", folder, "--checkpoint-interval", options.interval);
  return { plain: before ?? time(), checkpointed, taken: checkpointsIn(folder) };
}

const [queries, pairCount] = [queriesNamed(options.only), countOf(options, "pairs")];
const dir = streamFolder({ events: countOf(options, "events"), parts: availableParallelism(), seed: 1 });
const scratch = mkdtempSync(join(tmpdir(), "sqlc-checkpoints-"));
try {
  console.log(
    "| Query | Seconds without | Checkpoints | Added wall time | Added CPU time |\n| --- | --- | --- | --- | --- |",
  );
  for (const query of queries) {
    const program = build(query, scratch);
    const pairs = Array.from({ length: pairCount }, (_, index) =>
      timePair(program, dir, join(scratch, "checkpoints"), index % 2 === 0),
    );
    const added = (kind) =>
      100 * (median(pairs.map(({ plain, checkpointed }) => checkpointed[kind] / plain[kind])) - 1);
    const seconds = median(pairs.map(({ plain }) => plain.wall)).toFixed(2);
    const taken = median(pairs.map((pair) => pair.taken));
    console.log(
      `| ${query.name} | ${seconds} | ${taken} | ${added("wall").toFixed(1)}% | ${added("cpu").toFixed(1)}% |`,
    );
    if (added("wall") > Number(options["max-percent"])) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
