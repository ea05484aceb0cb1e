import { expect, test } from "vitest";
import { systemClock } from "../job/host.ts";
import { workerCount } from "./thread-count.ts";

const LARGE = 1e9;

test.each([
  ["small input", { size: 1000 }, 0],
  ["large input", { size: LARGE }, 8],
  ["endless input", { bounded: false }, 8],
  ["large input on one core", { size: LARGE, cores: 1 }, 0],
  ["large input and state on one core", { size: LARGE, cores: 1, state: {} }, 1],
  ["large input that one thread must read", { size: LARGE, read: "read" }, 0],
  ["the same with state", { size: LARGE, read: "read", state: {} }, 1],
  ["the script's number", { size: 1000, scripted: 3 }, 3],
  ["the flag's number before the script's", { size: LARGE, scripted: 3, flag: 2 }, 2],
  ["a flag for one", { size: LARGE, scripted: 3, flag: 1 }, 0],
  ["a cluster's number", { size: 1000, scripted: 5000 }, 128],
  ["a number for a job that cannot be spread", { size: 1000, scripted: 3, read: "read" }, 0],
])(
  "workers for %s",
  async (_, { size, bounded = true, cores = 8, read = "readInShares", state, scripted, flag }, count) => {
    const source = () => ({ bounded, size: async () => size });
    const wire = (job) => job[read]("t", source).into(() => () => {});
    const definition = { name: "job", state, parallelism: scripted, wire };
    expect(await workerCount(definition, { clock: systemClock }, { parallelism: flag, cores })).toBe(count);
  },
);
