// What the members of a group tell each other. It is the consumer protocol's first version, so Kafka's tools can show it.
import { Reader, Writer } from "@platformatic/kafka";
import { at } from "../../../types/at.ts";
import { byTopic, partitionName, type TopicPartition } from "../client/partitions.ts";

export interface Subscription {
  readonly transactionalId: string;
  /** All that the member could read. Copies differ in this while topics grow, or while an edited job is rolled out. */
  readonly partitions: readonly TopicPartition[];
}

const VERSION = 0;
/** Neither compact lengths nor tagged fields. */
const PLAIN = [false, false] as const;

/** Gives each partition to whichever member that can read it has the fewest so far. */
export function assign(subscriptions: readonly Subscription[]): TopicPartition[][] {
  const members = subscriptions.map(({ partitions }) => ({
    readable: new Set(partitions.map(partitionName)),
    given: new Array<TopicPartition>(),
  }));
  const all = new Map(subscriptions.flatMap(({ partitions }) => partitions.map((each) => [partitionName(each), each])));
  for (const [name, partition] of all) {
    const able = members.filter(({ readable }) => readable.has(name));
    able
      .reduce((best, each) => (each.given.length < best.given.length ? each : best), at(able, 0))
      .given.push(partition);
  }
  return members.map(({ given }) => given);
}

export function writeSubscription({ transactionalId, partitions }: Subscription): Buffer {
  const topics = [...new Set(partitions.map(({ topic }) => topic))];
  const userData = writePartitions(Writer.create().appendString(transactionalId, false), partitions);
  return Writer.create()
    .appendInt16(VERSION)
    .appendArray(topics, (to, topic) => to.appendString(topic, false), ...PLAIN)
    .appendBytes(userData.buffer, false).buffer;
}

export function readSubscription(bytes: Buffer): Subscription {
  const reader = Reader.from(bytes).skip(2);
  reader.readArray(() => reader.readString(false), ...PLAIN);
  const userData = Reader.from(reader.readBytes(false));
  return { transactionalId: userData.readString(false), partitions: readPartitions(userData) };
}

export function writeAssignment(partitions: readonly TopicPartition[]): Buffer {
  return writePartitions(Writer.create().appendInt16(VERSION), partitions).appendBytes(null, false).buffer;
}

export function readAssignment(bytes: Buffer): TopicPartition[] {
  return readPartitions(Reader.from(bytes).skip(2));
}

function writePartitions(writer: Writer, partitions: readonly TopicPartition[]): Writer {
  return writer.appendArray(
    byTopic(partitions, ({ partition }) => partition),
    (to, { name, partitions: numbers }) =>
      to.appendString(name, false).appendArray(numbers, (_, number) => to.appendInt32(number), ...PLAIN),
    ...PLAIN,
  );
}

function readPartitions(reader: Reader): TopicPartition[] {
  const readTopic = (): TopicPartition[] => {
    const topic = reader.readString(false);
    return reader.readArray(() => ({ topic, partition: reader.readInt32() }), ...PLAIN);
  };
  return reader.readArray(readTopic, ...PLAIN).flat();
}
