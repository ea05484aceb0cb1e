import { ByteWriter } from "../../../formats/byte-writer.ts";
import type { MessageEncoder } from "../../../formats/format.ts";
import { INSERT, isRetraction, type RowKind } from "../../../job/changes.ts";
import type { Clock } from "../../../job/host.ts";
import { JobError } from "../../../job/job-error.ts";
import { quoted } from "../../../job/printable.ts";
import type { Topics } from "../client/partitions.ts";
import type { OutgoingMessage } from "../records/batch-writer.ts";

type Headers = ReadonlyMap<string | null, Uint8Array | null>;

export interface EncodingSpec<Row> {
  /** Whether a deletion is a message without a value. Otherwise the value's format spells each kind of change. */
  readonly upsert?: boolean;
  readonly key?: MessageEncoder<Row>;
  readonly value: MessageEncoder<Row>;
  /** For a format that has no spelling of NULL: whether the row's key, or value, is to be left out. */
  readonly lacksKey?: (row: Row) => boolean;
  readonly lacksValue?: (row: Row) => boolean;
  readonly topic?: (row: Row) => string | null;
  readonly headers?: (row: Row) => Headers | null;
  readonly timestamp?: (row: Row) => number | null;
}

const NO_HEADERS: OutgoingMessage["headers"] = [];

export function messageEncoder<Row>(
  spec: EncodingSpec<Row>,
  topics: Topics,
  clock: Clock,
): (row: Row, kind: RowKind) => OutgoingMessage {
  const bytesOf = (encoder: MessageEncoder<Row>): ((row: Row, kind: RowKind) => Uint8Array) => {
    const output = new ByteWriter();
    const write = encoder.createMessages(output);
    return (row, kind) => {
      write(row, kind);
      return output.take();
    };
  };
  const [keyOf, valueOf] = [spec.key && bytesOf(spec.key), bytesOf(spec.value)];

  const topicOf = (row: Row): string => {
    const topic = spec.topic?.(row) ?? topics.only;
    if (topic === undefined) throw new JobError("a row's topic is NULL, and its table has more than one");
    if (topic === topics.only || topics.includes(topic)) return topic;
    throw new JobError(`a row is for the topic ${quoted(topic)}, but its table has only ${topics.label}`);
  };
  return (row, kind) => {
    const timestamp = spec.timestamp?.(row) ?? clock.now();
    if (timestamp < 0) throw new JobError("a row's timestamp is before 1970, which Kafka does not allow");
    const isTombstone = (spec.upsert && isRetraction(kind)) || spec.lacksValue?.(row);
    const headers = spec.headers?.(row);
    return {
      topic: topicOf(row),
      key: keyOf === undefined || spec.lacksKey?.(row) ? null : keyOf(row, INSERT),
      value: isTombstone ? null : valueOf(row, spec.upsert ? INSERT : kind),
      headers: headers ? encodeHeaders(headers) : NO_HEADERS,
      timestamp,
    };
  };
}

/** As in Flink, an entry whose name or value is NULL is no header. */
function encodeHeaders(headers: Headers): OutgoingMessage["headers"] {
  return [...headers].flatMap(([name, value]) =>
    name === null || value === null ? [] : [[Buffer.from(name), value] as const],
  );
}
