import { code, type Literal } from "../../../templates/code/index.ts";
import { NEXT, sourceFunction, specObject } from "../../../templates/connectors/endpoints.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { misplacedOption } from "../../diagnostics/catalogue/connectors.ts";
import { groupNeeded } from "../../diagnostics/catalogue/servers.ts";
import { isUpdating, UPSERTS } from "../../plan/changelog-mode.ts";
import { readBadRecordOptions } from "../bad-records.ts";
import type { TableSource } from "../connector.ts";
import { checkReadMetadata } from "../metadata.ts";
import { DURATION, integerFrom, oneOf, type OptionKind } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { decodingOf } from "./decode.ts";
import { describeTopics, hasOneTopic, kafkaRuntime, type KafkaTable } from "./kafka-table.ts";
import { readableMetadata } from "./metadata.ts";
import { readConsumer } from "./properties.ts";
import { refuseWatermarkOptions } from "./watermark-options.ts";

const OFFSETS: OptionKind<number[][]> = {
  expected: "a list such as 'partition:0,offset:42;partition:1,offset:300'",
  parse(text) {
    const pairs = text
      .split(";")
      .map((pair) => /^partition:(\d{1,9}),offset:(\d{1,15})$/.exec(pair.replace(/\s/g, "")));
    return pairs.every((pair) => pair !== null) ? pairs.map((pair) => pair.slice(1).map(Number)) : undefined;
  },
};

const SHARED_MODES = ["latest-offset", "group-offsets", "timestamp", "specific-offsets"] as const;
const NAMED_BOUNDARIES = {
  "earliest-offset": "earliest",
  "latest-offset": "latest",
  "group-offsets": "group",
  unbounded: undefined,
};
type Mode = keyof typeof NAMED_BOUNDARIES | (typeof SHARED_MODES)[number];

export function kafkaSource(kafka: KafkaTable, options: TableOptions): () => TableSource {
  const { table, upsert, value, topics, pattern } = kafka;
  const [startup, bounded, properties] = [
    options.within("scan.startup."),
    options.within("scan.bounded."),
    options.within("properties."),
  ];
  // An upsert topic is a table only when it is read from its beginning.
  const startMode = upsert
    ? "earliest-offset"
    : (startup.get("mode", oneOf("earliest-offset", ...SHARED_MODES)) ?? "group-offsets");
  const stopMode = bounded.get("mode", oneOf("unbounded", ...SHARED_MODES)) ?? "unbounded";
  const [start, stop] = [readBoundary(kafka, startup, startMode), readBoundary(kafka, bounded, stopMode)];
  const reset =
    properties.get("auto.offset.reset", oneOf("earliest", "latest", "none")) ??
    (startMode === "earliest-offset" ? "earliest" : "none");
  const consumer = readConsumer(properties);
  const badRecords = readBadRecordOptions(table, options, value.format);
  const reading = {
    ...badRecords,
    ...kafka.cluster,
    topics,
    ...consumer,
    reset: reset === "none" ? undefined : reset,
    discoveryMillis: options.get("scan.topic-partition-discovery.interval", DURATION),
    upsert: upsert || undefined,
  };
  // A job chooses its own threads.
  options.get("scan.parallelism", integerFrom(1));
  const checkWatermarkOptions = refuseWatermarkOptions(options);

  return () => {
    checkReadMetadata(table, readableMetadata(kafka));
    checkWatermarkOptions();
    if (consumer.group === undefined && [startMode, stopMode].includes("group-offsets"))
      throw groupNeeded(table.span, table.path[2]);
    const settings = { ...reading, start: start(), stop: stop() };
    const changes = upsert ? UPSERTS : value.format.changes;
    return {
      abilities: { bounded: stopMode !== "unbounded", changes, filters: false, limit: false, lookup: false },
      // A key's changes are in one partition, but nothing says so of a row's. Dead letters go to one file.
      divisible: (table.primaryKey.length > 0 || !isUpdating(changes)) && badRecords.deadLetterPath === undefined,
      read(scan, output) {
        const spec = specObject(settings, { pattern, ...decodingOf(kafka, scan, output.row) });
        const source = code`${kafkaRuntime("kafkaSource")}(${NEXT}, ${CONTEXT}, ${spec})`;
        return sourceFunction(table.path[2], describeTopics(kafka), output, source);
      },
    };
  };
}

/** The runtime's `Boundary`. */
function readBoundary(kafka: KafkaTable, options: TableOptions, mode: Mode): () => Literal | undefined {
  options.get("timestamp-millis", integerFrom(0));
  options.get("specific-offsets", OFFSETS);
  return () => {
    if (mode === "timestamp") return { timestamp: options.require("timestamp-millis", integerFrom(0)) };
    if (mode !== "specific-offsets") return NAMED_BOUNDARIES[mode];
    if (hasOneTopic(kafka)) return { offsets: options.require("specific-offsets", OFFSETS) };
    throw misplacedOption(
      options.spanOf("specific-offsets"),
      options.fullKey("specific-offsets"),
      "is for a table with one topic",
    );
  };
}
