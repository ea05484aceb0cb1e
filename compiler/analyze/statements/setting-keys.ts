// Every key that SET knows: those that we honour, those that cannot matter here, and those that we cannot honour yet.
import { findTimeZone } from "../../../runtime/functions/temporal/zone.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../catalog/settings.ts";
import { BOOLEAN, DURATION, integerFrom, NAME, oneOf, TEXT, type OptionKind } from "../../connectors/option-kinds.ts";

export const MINI_BATCH_ENABLED = "table.exec.mini-batch.enabled";

const DEFAULT_BUCKETS = 1024;

const TIME_ZONE: OptionKind<string> = {
  expected: "a region such as 'Europe/Berlin', 'UTC', or an offset such as 'GMT+02:00'",
  parse: (text) => (text === "default" || findTimeZone(text) ? text : undefined),
};

const LOCAL_PATH: OptionKind<string> = {
  expected: "a path",
  parse: (text) => text.replace(/^file:(?:\/\/)?/, "") || undefined,
};

const OPERATOR = oneOf(
  "NestedLoopJoin",
  "ShuffleHashJoin",
  "BroadcastHashJoin",
  "SortMergeJoin",
  "HashJoin",
  "HashAgg",
  "SortAgg",
);

const OPERATORS: OptionKind<string[]> = {
  expected: `a list of ${OPERATOR.expected}`,
  parse(text) {
    const operators = text.split(",").flatMap((name) => (name.trim() === "" ? [] : [OPERATOR.parse(name)]));
    return operators.every((operator) => operator !== undefined) ? operators : undefined;
  },
};

/** Gives the value of a key, if it has been set. */
export type ReadSetting = <Value>(key: string, kind: OptionKind<Value>) => Value | undefined;

/** The keys that we honour are the ones that this reads, so it reads them all, whatever their values. */
export function readSettings(read: ReadSetting): Settings {
  const defaults = DEFAULT_SETTINGS;
  const timeZone = read("table.local-time-zone", TIME_ZONE);
  const size = read("table.exec.mini-batch.size", integerFrom(1));
  const latencyMillis = read("table.exec.mini-batch.allow-latency", DURATION);
  const buckets = read("table.optimizer.distinct-agg.split.bucket-num", integerFrom(1)) ?? DEFAULT_BUCKETS;
  return {
    mode: read("execution.runtime-mode", oneOf("streaming", "batch")) ?? defaults.mode,
    timeZone: timeZone === "default" ? undefined : timeZone,
    miniBatch: read(MINI_BATCH_ENABLED, BOOLEAN) && size && latencyMillis ? { size, latencyMillis } : undefined,
    parallelism: read("parallelism.default", integerFrom(1)),
    jobName: read("pipeline.name", TEXT),
    idleTimeoutMillis: read("table.exec.source.idle-timeout", DURATION) || undefined,
    cdcEventsDuplicate: read("table.exec.source.cdc-events-duplicate", BOOLEAN) ?? defaults.cdcEventsDuplicate,
    joinReorder: read("table.optimizer.join-reorder-enabled", BOOLEAN),
    optionalRules: read("sqlc.optimizer.optional-rules", BOOLEAN) ?? defaults.optionalRules,
    disabledOperators: read("table.exec.disabled-operators", OPERATORS) ?? defaults.disabledOperators,
    aggregatePhases:
      read("table.optimizer.agg-phase-strategy", oneOf("auto", "one_phase", "two_phase")) ?? defaults.aggregatePhases,
    distinctBuckets: read("table.optimizer.distinct-agg.split.enabled", BOOLEAN) ? buckets : undefined,
    broadcastBytes: read("table.optimizer.join.broadcast-threshold", integerFrom(-1)) ?? defaults.broadcastBytes,
    notNullEnforcer: read("table.exec.sink.not-null-enforcer", oneOf("error", "drop")) ?? defaults.notNullEnforcer,
    lengthEnforcer:
      read("table.exec.sink.type-length-enforcer", oneOf("ignore", "trim_pad", "error")) ?? defaults.lengthEnforcer,
    upsertMaterialize:
      read("table.exec.sink.upsert-materialize", oneOf("auto", "none", "force")) ?? defaults.upsertMaterialize,
    checkpoints: readCheckpointSettings(read),
    stateTtlMillis: read("table.exec.state.ttl", DURATION) || undefined,
    edgeTypes: {
      bigint: read("sqlc.types.bigint", oneOf("bigint", "number")),
      decimal: read("sqlc.types.decimal", oneOf("string", "number")),
      timestamp: read("sqlc.types.timestamp", oneOf("string", "Date")),
      timestampLtz: read("sqlc.types.timestamp-ltz", oneOf("string", "Date")),
    },
    asyncCalls: readAsyncSettings(read),
    statisticsFile: read("sqlc.statistics.file", NAME) ?? defaults.statisticsFile,
  };
}

function readAsyncSettings(read: ReadSetting): Settings["asyncCalls"] {
  const { concurrency, timeoutMillis } = DEFAULT_SETTINGS.asyncCalls;
  const older = read("table.exec.async-scalar.buffer-capacity", integerFrom(1));
  return {
    concurrency: read("table.exec.async-scalar.max-concurrent-operations", integerFrom(1)) ?? older ?? concurrency,
    timeoutMillis: read("table.exec.async-scalar.timeout", DURATION) || timeoutMillis,
  };
}

/** Flink has an older name for most of these. */
function readCheckpointSettings(read: ReadSetting): Settings["checkpoints"] {
  const either = <Value>(kind: OptionKind<Value>, key: string, olderKey: string): Value | undefined => {
    const older = read(olderKey, kind);
    return read(key, kind) ?? older;
  };
  return {
    intervalMillis: read("execution.checkpointing.interval", DURATION) || undefined,
    folder: either(LOCAL_PATH, "execution.checkpointing.dir", "state.checkpoints.dir"),
    savepoint: either(LOCAL_PATH, "execution.state-recovery.path", "execution.savepoint.path"),
    allowLostState: either(
      BOOLEAN,
      "execution.state-recovery.ignore-unclaimed-state",
      "execution.savepoint.ignore-unclaimed-state",
    ),
  };
}

const OFF = /^(?:false|-1|0+ *[a-z]*|)$/i;

const ON_THIS_MACHINE = /^(?:file:|(?![a-z][a-z\d+.-]*:\/\/))/;

/** Each of these is accepted only with the values that match. To ignore another would change results or lose a guarantee. */
export const RESTRICTED_KEYS: ReadonlyMap<string, RegExp> = new Map([
  ["execution.checkpointing.dir", ON_THIS_MACHINE],
  ["execution.savepoint.path", ON_THIS_MACHINE],
  ["execution.state-recovery.path", ON_THIS_MACHINE],
  ["state.checkpoints.dir", ON_THIS_MACHINE],
  ["table.builtin-catalog-name", /^default_catalog$/],
  ["table.builtin-database-name", /^default_database$/],
  ["table.column-expansion-strategy", OFF],
  ["table.dynamic-table-options.enabled", /^true$/i],
  ["table.exec.emit.allow-lateness", OFF],
  ["table.exec.emit.early-fire.enabled", OFF],
  ["table.exec.emit.late-fire.enabled", OFF],
  ["table.exec.legacy-cast-behaviour", /^disabled$/i],
  ["table.exec.sink.nested-constraint-enforcer", /^ignore$/i],
  ["table.exec.sort.default-limit", OFF],
  ["table.legacy-nested-row-nullability", OFF],
  ["table.optimizer.non-deterministic-update.strategy", /^ignore$/i],
  ["table.sql-dialect", /^default$/i],
]);

/** These tune a cluster, a client or Flink's own planner. Each stands for the keys that start with it, too. */
export const HARMLESS_KEYS: readonly string[] = [
  ..."classloader cluster env heartbeat high-availability jobmanager kubernetes metrics pekko rest".split(" "),
  ..."restart-strategy slot sql-client sql-gateway state taskmanager web yarn".split(" "),
  ...under("execution", "attached batch batch-shuffle-mode buffer-timeout checkpointing sorted-inputs target"),
  ...under("pipeline", "auto-watermark-interval classpaths jars max-parallelism object-reuse operator-chaining"),
  ...under("table", "display dml-sync generated-code plan rtas-ctas"),
  ...under("table.exec", "async-lookup async-scalar async-state deduplicate interval-join local-hash-agg"),
  ...under("table.exec", "operator-fusion-codegen rank resource simplify-operator-name-enabled sort spill-compression"),
  ...under("table.exec", "sink.keyed-shuffle sink.rowtime-inserter uid unbounded-over window-agg"),
  ...under("table.exec.emit", "early-fire.delay late-fire.delay"),
  ...under("table.optimizer", "adaptive-broadcast-join bushy-join-reorder-threshold delta-join"),
  ...under("table.optimizer", "dynamic-filtering incremental-agg-enabled join multi-join runtime-filter"),
  ...under("table.optimizer", "multiple-input-enabled reuse-optimize-block-with-digest-enabled reuse-sink-enabled"),
  ...under("table.optimizer", "reuse-source-enabled reuse-sub-plan-enabled skewed-join-optimization source sql2rel"),
  ...under("table.optimizer", "union-all-as-breakpoint-enabled"),
];

function under(prefix: string, names: string): string[] {
  return names.split(" ").map((name) => `${prefix}.${name}`);
}
