import { quoted } from "../../../job/printable.ts";
import { at } from "../../../types/at.ts";
import type { Cluster } from "../client/cluster.ts";
import type { TopicPartition } from "../client/partitions.ts";
import { BatchWriter, copyOf, sizeOf, type BatchSpec, type OutgoingMessage } from "../records/batch-writer.ts";
import { partitionOfKey } from "./key-partition.ts";

export interface OutboxSpec extends BatchSpec {
  /** Whether all goes to partition 0, as it does from Flink's first task. */
  readonly fixedPartition?: boolean;
  /** How long a count of partitions is trusted. */
  readonly metadataMillis?: number;
}

/** One partition's batches, in their order. */
export interface Delivery extends TopicPartition {
  readonly batches: readonly Buffer[];
}

interface Topic {
  /** One for each partition. */
  readonly writers: readonly BatchWriter[];
  readonly expires: number;
}

/** Messages without a key stay with one partition for this many bytes, as Java's do, so that batches are not tiny. */
const STICKY_BYTES = 16 * 1024;
const METADATA_MILLIS = 5 * 60_000;

/** Chooses each message's partition, and puts it in that partition's batch. */
export class Outbox {
  /** About how much it holds. */
  bytes = 0;
  readonly #cluster: Cluster;
  readonly #spec: OutboxSpec;
  readonly #topics = new Map<string, Topic>();
  /** The messages for topics whose partitions have yet to be counted. */
  readonly #unrouted: OutgoingMessage[] = [];
  #keylessBytes: number;

  /** Messages without a key start at the partition `first`. */
  constructor(cluster: Cluster, spec: OutboxSpec, first: number) {
    this.#cluster = cluster;
    this.#spec = spec;
    this.#keylessBytes = first * STICKY_BYTES;
  }

  add(message: OutgoingMessage): void {
    const [size, writers] = [sizeOf(message), this.#topics.get(message.topic)?.writers];
    this.bytes += size;
    if (writers === undefined) this.#unrouted.push(copyOf(message));
    else at(writers, this.#choose(message, size, writers.length)).append(message, size);
  }

  /** Empties it. No message may be added until this has settled. */
  async take(): Promise<Delivery[]> {
    for (const message of this.#unrouted.splice(0)) {
      if (!this.#topics.has(message.topic)) await this.learn(message.topic);
      this.add(message);
    }
    const deliveries = [...this.#topics].flatMap(([topic, { writers }]) =>
      writers.map((writer, partition) => ({ topic, partition, batches: writer.take() })),
    );
    for (const [topic, { expires }] of this.#topics) if (performance.now() >= expires) this.#topics.delete(topic);
    this.bytes = 0;
    return deliveries.filter(({ batches }) => batches.length > 0);
  }

  /** Counts the partitions of a topic that it holds nothing for. */
  async learn(topic: string): Promise<void> {
    const [cluster, { metadataMillis = METADATA_MILLIS }] = [this.#cluster, this.#spec];
    const partitions = await cluster.persist(`write to topic ${quoted(topic)}`, () => cluster.partitions([topic]));
    const writers = partitions.map(() => new BatchWriter(this.#spec));
    this.#topics.set(topic, { writers, expires: performance.now() + metadataMillis });
  }

  #choose({ key }: OutgoingMessage, size: number, partitions: number): number {
    if (this.#spec.fixedPartition) return 0;
    if (key !== null) return partitionOfKey(key, partitions);
    const turn = Math.floor(this.#keylessBytes / STICKY_BYTES);
    this.#keylessBytes += Math.min(size, STICKY_BYTES);
    return turn % partitions;
  }
}
