import { code, local, type Code } from "../../../templates/code/index.ts";
import { sinkFunction, specObject, type SpecValues } from "../../../templates/connectors/endpoints.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { readField, type RowShape } from "../../../templates/rows/row-shape.ts";
import { cannotWrite } from "../../diagnostics/catalogue/connectors.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { isUpdating, UPSERTS } from "../../plan/changelog-mode.ts";
import type { TableSink } from "../connector.ts";
import { castCode, checkWrittenMetadata } from "../metadata.ts";
import { LATE_NAME } from "../late-name.ts";
import { BOOLEAN, DURATION, integerFrom, NAME, oneOf } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { describeTopics, hasOneTopic, kafkaRuntime, type KafkaTable, type MessagePart } from "./kafka-table.ts";
import { readableMetadata, WRITABLE_METADATA } from "./metadata.ts";
import { int32From, readProducer } from "./properties.ts";

export function kafkaSink(kafka: KafkaTable, options: TableOptions): () => TableSink {
  const { table, upsert, value, topics, pattern } = kafka;
  const name = table.path[2];
  const producer = readProducer(options.within("properties."));
  const readTransactions = transactionsOf(options);
  const partitioner = upsert ? undefined : options.get("sink.partitioner", NAME);
  const reduce = upsert ? readReduction(options.within("sink.buffer-flush.")) : undefined;
  // A job chooses its own threads.
  options.get("sink.parallelism", integerFrom(1));

  return () => {
    checkWrittenMetadata(table, WRITABLE_METADATA, readableMetadata(kafka));
    if (!hasOneTopic(kafka) && !table.columns.some(({ metadata }) => metadata?.key === "topic" && !metadata.virtual))
      throw cannotWrite(table.span, name, "it has several topics, and no METADATA column 'topic' to choose among them");
    if (partitioner !== undefined && !/^(?:default|fixed|round-robin)$/i.test(partitioner))
      throw unsupported(
        options.spanOf("sink.partitioner"),
        "a partitioner other than 'default', 'fixed' and 'round-robin'",
      );
    if (kafka.key && partitioner?.toLowerCase() === "round-robin")
      throw options.conflict("sink.partitioner", "key.fields");
    const transactions = readTransactions();
    const isFixed = partitioner?.toLowerCase() === "fixed";
    const settings = {
      ...kafka.cluster,
      topics,
      ...producer(transactions !== undefined),
      transactions,
      fixedPartition: isFixed || undefined,
      upsert: upsert || undefined,
      reduce,
    };
    return {
      abilities: { accepts: upsert ? UPSERTS : value.format.changes, overwrite: false },
      divisible: !isFixed && keepsOrderOnThreads(kafka),
      write(_, input) {
        const spec = specObject(settings, { pattern, ...encodingOf(kafka, input.row) });
        return sinkFunction(
          name,
          describeTopics(kafka),
          input,
          code`${kafkaRuntime("kafkaSink")}(${CONTEXT}, ${spec})`,
        );
      },
    };
  };
}

/** Each thread has its own producer, and only the rows of one primary key are sure to come from one thread. */
function keepsOrderOnThreads({ table, key, value }: KafkaTable): boolean {
  if (key === undefined) return table.primaryKey.length > 0 || !isUpdating(value.format.changes);
  return (
    table.primaryKey.length > 0 && table.primaryKey.every((name) => key.columns.some((column) => column.name === name))
  );
}

/** The runtime's `TransactionSpec`, for exactly-once. The other two guarantees both get at-least-once. */
function transactionsOf(options: TableOptions): () => SpecValues | undefined {
  const guarantees = oneOf("none", "at-least-once", "exactly-once");
  const formerly = options.get("sink.semantic", guarantees);
  const guarantee = options.get("sink.delivery-guarantee", guarantees) ?? formerly;
  options.get("sink.transactional-id-prefix", LATE_NAME);
  // Flink has two ways to keep the number of ids down, and we only ever use two ids for each thread.
  options.get("sink.transaction-naming-strategy", oneOf("INCREMENTING", "POOLING"));
  const timeoutMillis = options.get("properties.transaction.timeout.ms", int32From(1));
  const acceptLoss = options.get("sink.accept-lost-transaction", BOOLEAN);
  return () =>
    guarantee === "exactly-once"
      ? { prefix: options.require("sink.transactional-id-prefix", LATE_NAME), timeoutMillis, acceptLoss }
      : undefined;
}

function readReduction(options: TableOptions): SpecValues | undefined {
  const [rows, millis] = [options.get("max-rows", integerFrom(0)), options.get("interval", DURATION)];
  if (rows && millis) return { rows, millis };
  if (!rows && !millis) return undefined;
  throw options.invalid(
    rows ? "max-rows" : "interval",
    `zero unless '${options.fullKey(rows ? "interval" : "max-rows")}' is set too`,
  );
}

/** The functions of the runtime's `EncodingSpec`. */
function encodingOf({ table, key, value, settings }: KafkaTable, row: RowShape): Record<string, Code | undefined> {
  const written = table.columns.filter(({ metadata }) => !metadata?.virtual);
  const input = local("row");
  const fieldsOf = ({ columns }: MessagePart): number[] => columns.map((column) => written.indexOf(column));
  const lacks = (part: MessagePart): Code | undefined => {
    const [field] = part.raw ? fieldsOf(part).map((index) => readField(row, input, index)) : [];
    return field?.type.nullable ? code`(${input}: ${row.type}) => ${field.code} === null` : undefined;
  };
  const metadata = Array.from(WRITABLE_METADATA).flatMap(([name, type]) => {
    const index = written.findIndex((column) => column.metadata?.key === name);
    if (index < 0) return [];
    return [
      [name, code`(${input}: ${row.type}) => ${castCode(readField(row, input, index), type, settings)}`] as const,
    ];
  });
  return {
    key: key?.format.encoder(row, fieldsOf(key), "messages"),
    value: value.format.encoder(row, fieldsOf(value), "messages"),
    lacksKey: key && lacks(key),
    lacksValue: lacks(value),
    ...Object.fromEntries(metadata),
  };
}
