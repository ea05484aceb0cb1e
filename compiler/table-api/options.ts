import type { StartOptions } from "../../runtime/embedding/api.ts";

export interface EnvironmentOptions extends Pick<
  StartOptions<{}>,
  "signal" | "folder" | "env" | "clock" | "onWarning" | "onLateRow"
> {
  readonly mode?: "streaming" | "batch" | undefined;
  /** What SET would be given. */
  readonly configuration?: Readonly<Record<string, string>> | undefined;
  /** The address of a Flink SQL Gateway, on whose cluster the jobs are then run. */
  readonly gateway?: string | undefined;
}

export type ExplainDetail = "ESTIMATED_COST" | "CHANGELOG_MODE" | "JSON_EXECUTION_PLAN";
