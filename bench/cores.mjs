// Shows how much faster Nexmark queries run on all cores than on one, to which Linux's `taskset` holds the whole process.
// The two take turns, and the figure is the median of each pair's ratio. Run it after a build:
// node bench/cores.mjs [--only q0,q5,q17] [--pairs 5] [--events 5000000]
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { build, queriesNamed, streamFolder, timeProgram } from "./nexmark/jobs.mjs";
import { countOf, median } from "./pairs.mjs";

const { values: options } = parseArgs({
  options: {
    only: { type: "string", default: "q0,q5,q17" },
    pairs: { type: "string", default: "5" },
    events: { type: "string", default: "5000000" },
  },
});

const cores = availableParallelism();
const [queries, pairCount] = [queriesNamed(options.only), countOf(options, "pairs")];
const dir = streamFolder({ events: countOf(options, "events"), parts: cores, seed: 1 });

console.log(`| Query | Seconds on 1 | Seconds on ${cores} | Times faster |\n| --- | --- | --- | --- |`);
for (const query of queries) {
  const program = build(query, dir);
  const pairs = Array.from({ length: pairCount }, () => ({
    one: timeProgram(program, dir, [], ["taskset", "--cpu-list", "0"]).wall,
    all: timeProgram(program, dir).wall,
  }));
  const figures = [({ one }) => one, ({ all }) => all, ({ one, all }) => one / all];
  console.log(`| ${query.name} | ${figures.map((figure) => median(pairs.map(figure)).toFixed(2)).join(" | ")} |`);
}
