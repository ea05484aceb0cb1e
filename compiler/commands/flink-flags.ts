import { parseDuration } from "../../runtime/job/duration.ts";
import { quoted } from "../../runtime/job/printable.ts";
import { RUN_FLAGS, runSettings, UsageError, type RunFlags, type RunSettings } from "../../runtime/node/run-flags.ts";
import { parseHttpUrl } from "../../runtime/node/servers/http.ts";
import { SAVEPOINT_KEY } from "../gateway/check-jobs.ts";
import type { SubmissionOptions } from "../gateway/submission.ts";
import { clusterPath } from "../unparse/cluster-path.ts";

export interface FlinkFlags {
  readonly gateway?: string | undefined;
  readonly detach?: boolean | undefined;
}

/** `value` gives `undefined` for text that the flag cannot take. */
interface Mapping {
  readonly key: string;
  readonly expected: string;
  value(text: string): string | undefined;
}

/** The flags of a local run that are settings on Flink. */
const MAPPINGS: Readonly<Record<string, Mapping>> = {
  parallelism: {
    key: "parallelism.default",
    expected: "a number from 1 to 32768",
    value: (text) => (/^[1-9]\d*$/.test(text) && Number(text) <= 32_768 ? text : undefined),
  },
  "checkpoint-interval": {
    key: "execution.checkpointing.interval",
    expected: "a duration such as 10s",
    value: (text) => (parseDuration(text) ? `${parseDuration(text)} ms` : undefined),
  },
  "from-savepoint": {
    key: SAVEPOINT_KEY,
    expected: "the place of a savepoint",
    value: (text) => (text === "" ? undefined : clusterPath(text, ".")),
  },
  "allow-non-restored-state": {
    key: "execution.state-recovery.ignore-unclaimed-state",
    expected: "true or false",
    value: (text) => text,
  },
};

/** What the flags of `sqlc run --target flink` add up to. It throws `UsageError`. */
export function flinkSettings(flags: RunFlags & FlinkFlags): { display: RunSettings; options: SubmissionOptions } {
  const { gateway, detach, format, "log-format": logFormat } = flags;
  if (gateway === undefined) throw new UsageError("--target flink needs --gateway, with the address of a SQL Gateway");
  // The text may hold a password, so it is not repeated.
  const address = parseHttpUrl(gateway);
  if (address === undefined) throw new UsageError("--gateway must be an address that starts with http:// or https://");

  const known = { ...RUN_FLAGS, ...MAPPINGS };
  const given = Object.entries(flags).filter(([name, value]) => Object.hasOwn(known, name) && value !== undefined);
  const overrides = given.flatMap(([name, text]) =>
    name === "format" || name === "log-format" ? [] : [settingFor(name, String(text))],
  );
  return {
    display: runSettings({ format, "log-format": logFormat }, {}, "table"),
    options: { address, detach, overrides: Object.fromEntries(overrides) },
  };
}

function settingFor(flag: string, text: string): [key: string, value: string] {
  const mapping = MAPPINGS[flag];
  if (mapping === undefined) throw new UsageError(`--${flag} is for a local run, and means nothing to a Flink cluster`);
  const value = mapping.value(text);
  if (value === undefined) throw new UsageError(`--${flag} cannot be ${quoted(text)}: expected ${mapping.expected}`);
  return [mapping.key, value];
}
