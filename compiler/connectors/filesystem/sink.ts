import { findTimeZone } from "../../../runtime/functions/temporal/zone.ts";
import { quoted } from "../../../runtime/job/printable.ts";
import { sql } from "../../../runtime/types/data-type.ts";
import { code, local, nodeRuntime, runtime, type Code } from "../../../templates/code/index.ts";
import { sinkFunction, specObject, type SpecValues } from "../../../templates/connectors/endpoints.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { readField, type RowShape } from "../../../templates/rows/row-shape.ts";
import { cannotWrite } from "../../diagnostics/catalogue/connectors.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { TableSink } from "../connector.ts";
import { castCode, checkWrittenMetadata } from "../metadata.ts";
import { BOOLEAN, DURATION, integerFrom, NAME, oneOf, SIZE, TEXT, type OptionKind } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { readableMetadata, type FileTable } from "./file-table.ts";

const ZONE: OptionKind<string> = {
  expected: "a time zone such as 'Europe/Berlin'",
  parse: (text) => findTimeZone(text) && text,
};

export function fileSink(files: FileTable, options: TableOptions): () => TableSink {
  const { table, path, format, partitioning, stored } = files;
  const name = table.path[2];
  const rolling = readRolling(options);
  const gzip = options.get("sink.compression", oneOf("none", "gzip")) === "gzip" || undefined;
  if (gzip && format.compresses)
    throw options.invalid("sink.compression", "'none' for a format that has its own compression");
  const success = readPartitionCommit(options);
  const toStandardOutput = path === "-" || path === "/dev/stdout";
  const written = table.columns.filter(({ metadata }) => !metadata?.virtual).map((column) => column.name);

  const write: TableSink["write"] = ({ overwrite }, input) => {
    const encoder = format.encoder(
      input.row,
      stored.map((column) => written.indexOf(column.name)),
      "files",
    );
    if (toStandardOutput)
      return sinkFunction(name, "standard output", input, code`${runtime("standardOutput")}(${CONTEXT}, ${encoder})`);
    const folderOf =
      partitioning &&
      folderFinder(
        files,
        input.row,
        table.partitionKeys.map((key) => written.indexOf(key)),
      );
    const settings = {
      path,
      extension: format.extension,
      gzip,
      overwrite: overwrite || undefined,
      partitioning,
      ...rolling,
      success: partitioning && success(),
    };
    return sinkFunction(
      name,
      `files in '${path}'`,
      input,
      code`${nodeRuntime("fileSink")}(${CONTEXT}, ${specObject(settings, { folderOf, encoder })})`,
    );
  };
  return () => {
    checkWrittenMetadata(table, new Map(), readableMetadata(files));
    if (stored.length === 0)
      throw cannotWrite(table.span, name, "all its columns are partition columns, so its files would hold nothing");
    if (toStandardOutput && (partitioning || gzip))
      throw cannotWrite(options.spanOf("path"), name, "standard output has no partitions and no compression");
    // A log of changes must stay in order, and a partition is complete only when one writer says so.
    const divisible = !toStandardOutput && !isUpdating(format.changes) && !(partitioning && success());
    return { abilities: { accepts: format.changes, overwrite: !toStandardOutput }, divisible, write };
  };
}

function folderFinder({ settings }: FileTable, row: RowShape, fields: readonly number[]): Code {
  const [input, table] = [local("row"), local("table")];
  const folder = fields.reduce<Code>((parent, index) => {
    const field = readField(row, input, index);
    const text =
      field.type.kind === "BOOLEAN" ? code`${field.code}?.toString() ?? null` : castCode(field, sql.STRING, settings);
    return code`${parent}.child(${text})`;
  }, table);
  return code`(${input}: ${row.type}, ${table}) => ${folder}`;
}

function readRolling(options: TableOptions): SpecValues {
  // Each thread fills one file for each partition, and wakes when a file is due, so these have nothing left to change.
  options.get("auto-compaction", BOOLEAN);
  options.get("compaction.parallelism", integerFrom(1));
  options.get("sink.parallelism", integerFrom(1));
  options.get("sink.shuffle-by-partition.enable", BOOLEAN);
  options.get("sink.rolling-policy.check-interval", DURATION);
  const compactedBytes = options.get("compaction.file-size", SIZE);
  return {
    fileBytes: options.get("sink.rolling-policy.file-size", SIZE) ?? compactedBytes,
    rolloverMillis: options.get("sink.rolling-policy.rollover-interval", DURATION),
    inactivityMillis: options.get("sink.rolling-policy.inactivity-interval", DURATION),
  };
}

/** The runtime's `SuccessSpec`. What cannot be done is refused only if the table is written. */
function readPartitionCommit(options: TableOptions): () => SpecValues | undefined {
  const commit = options.within("sink.partition-commit.");
  const extractor = options.within("partition.time-extractor.");
  const policies = commit
    .get("policy.kind", TEXT)
    ?.split(",")
    .map((policy) => policy.trim());
  const name = commit.get("success-file.name", NAME) ?? "_SUCCESS";
  if (!/^[._][^/\\]*[^./\\][^/\\]*$/.test(name))
    throw commit.invalid("success-file.name", "a name that starts with '_' or '.', so that it is not read as data");
  const delayMillis = commit.get("delay", DURATION) ?? 0;
  const byPartitionTime = commit.get("trigger", oneOf("process-time", "partition-time")) === "partition-time";
  const partitionTime = {
    pattern: extractor.get("timestamp-pattern", NAME),
    timeZone: commit.get("watermark-time-zone", ZONE) ?? "UTC",
  };
  extractor.get("kind", oneOf("default", "custom"));
  const javaKeys = [
    "sink.partition-commit.policy.class",
    "sink.partition-commit.policy.class.parameters",
    "partition.time-extractor.class",
    "partition.time-extractor.timestamp-formatter",
  ];
  const [javaKey] = javaKeys.filter((key) => options.get(key, TEXT) !== undefined);
  return () => {
    const other = policies?.find((policy) => policy !== "success-file");
    if (other !== undefined)
      throw unsupported(commit.spanOf("policy.kind"), `the partition commit policy ${quoted(other)}`);
    if (javaKey !== undefined) throw unsupported(options.spanOf(javaKey), `the option '${javaKey}'`);
    return policies && { name, delayMillis, partitionTime: byPartitionTime ? partitionTime : undefined };
  };
}
