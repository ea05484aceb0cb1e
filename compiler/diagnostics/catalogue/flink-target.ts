import { quoted } from "../../../runtime/job/printable.ts";
import { error, warning } from "../diagnostic.ts";

/** `feature` is a noun phrase: `the option 'dead-letter.path'`. */
export const notOnFlink = error("not-on-flink", (feature: string, hint?: string) => ({
  message: `${feature} has no equivalent in Flink`,
  hint,
}));

export const leftOutForFlink = warning("left-out-for-flink", (feature: string) => ({
  message: `${feature} changes no result, and is left out of the script for Flink`,
}));

export const relativePathOnFlink = warning("relative-path-on-flink", (path: string) => ({
  message: `Flink looks for ${quoted(path, Infinity)} from the working directory of each of its processes`,
  hint: "give an absolute path, or start it with ${NAME}",
}));

export const topOneOnFlink = warning("top-one-on-flink", () => ({
  message: "Flink 2.2 takes this Top-1 for insert-only, and never retracts a row that a better one replaces",
  hint: "set 'table.exec.mini-batch.enabled', with a size and a latency, or order by one column with DESC",
}));
