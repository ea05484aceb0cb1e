import { runtime } from "../../templates/code/index.ts";
import { UPSERTS } from "../plan/changelog-mode.ts";
import type { ConnectorFactory } from "./connector.ts";
import { integerFrom } from "./option-kinds.ts";

export const blackhole: ConnectorFactory = (_table, options) => {
  options.get("sink.parallelism", integerFrom(1));
  return {
    sink: () => ({
      abilities: { accepts: UPSERTS, overwrite: false },
      divisible: true,
      write: () => runtime("blackhole"),
    }),
  };
};
