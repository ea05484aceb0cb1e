import { expect, test } from "vitest";
import { collectorFlags } from "./heaps.ts";

test.each([
  ["none", 4, 8000, "--initial-old-space-size=0"],
  ["released", 4, 8000, "--initial-old-space-size=0 --no-parallel-scavenge"],
  ["kept", 4, 8000, "--initial-old-space-size=512 --no-parallel-scavenge"],
  ["kept", 3, 8000, "--initial-old-space-size=512"],
  ["kept", 3, 100, "--initial-old-space-size=12"],
])("state that is %s, on %i of 4 cores with %i MB each", (state, threads, roomMb, flags) => {
  expect(collectorFlags({ threads, cores: 4, state }, roomMb).join(" ")).toBe(flags);
});
