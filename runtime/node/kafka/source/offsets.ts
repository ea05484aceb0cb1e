// Where in its partitions a table starts and stops, and the offsets of its consumer group.
import { listOffsetsV5, offsetCommitV7, offsetFetchV5, offsetFetchV7, type Connection } from "@platformatic/kafka";
import { JobError } from "../../../job/job-error.ts";
import { quoted } from "../../../job/printable.ts";
import type { Cluster } from "../client/cluster.ts";
import {
  byTopic,
  committedOffsets,
  partitionName,
  type MessagePlace,
  type TopicPartition,
} from "../client/partitions.ts";

/** A place in every partition. `offsets` has a partition and its offset in each pair. */
export type Boundary =
  | "earliest"
  | "latest"
  | "group"
  | { readonly timestamp: number }
  | { readonly offsets: readonly (readonly [number, number])[] };

export interface OffsetRules {
  readonly group: string | undefined;
  /** Where to read when a partition has no offset of the group's, or no longer has the one that is wanted. */
  readonly reset: "earliest" | "latest" | undefined;
  readonly committedOnly: boolean;
}

/** By the partitions' names. */
type Found = Map<string, number>;

const SPECIAL_TIMES = { latest: -1, earliest: -2 };
/** A job does not wait long to tell Kafka what its own checkpoint already knows. */
const COMMIT_PATIENCE_MILLIS = 5000;
/** Longer than a broker lets a transaction last, unless it is told otherwise. */
const SETTLING_PATIENCE_MILLIS = 16 * 60_000;

export class Offsets {
  readonly #cluster: Cluster;
  readonly #rules: OffsetRules;

  constructor(cluster: Cluster, rules: OffsetRules) {
    this.#cluster = cluster;
    this.#rules = rules;
  }

  /** Only a list of offsets may leave a partition out. */
  async find(boundary: Boundary, partitions: readonly TopicPartition[]): Promise<Found> {
    if (boundary === "group") return this.#orElse(await this.committed(partitions), partitions, this.#rules.reset);
    if (typeof boundary === "string") return this.#atTime(SPECIAL_TIMES[boundary], partitions);
    if ("timestamp" in boundary) {
      // The ends come first, or a message that arrived between the two requests would be passed over.
      const ends = await this.find("latest", partitions);
      return new Map([...ends, ...(await this.#atTime(boundary.timestamp, partitions))]);
    }
    const listed = boundary.offsets.map(([number, offset]) => {
      const partition = partitions.find((each) => each.partition === number);
      if (partition === undefined)
        throw new JobError(`an offset is given for partition ${number}, which the topic does not have`);
      return [partitionName(partition), offset] as const;
    });
    return new Map(listed);
  }

  /** As in Flink, a partition that a list leaves out starts at the group's offset, or else at its beginning. */
  async starts(boundary: Boundary, partitions: readonly TopicPartition[]): Promise<Found> {
    const found = await this.find(boundary, partitions);
    if (found.size === partitions.length) return found;
    return this.#orElse(new Map([...(await this.committed(partitions)), ...found]), partitions, "earliest");
  }

  async committed(partitions: readonly TopicPartition[], { settled = false } = {}): Promise<Found> {
    const found: Found = new Map();
    const topics = byTopic(partitions, ({ partition }) => partition).map(({ name, partitions: partitionIndexes }) => ({
      name,
      partitionIndexes,
    }));
    const { api } = settled ? offsetFetchV7 : offsetFetchV5;
    const answer = await this.#askGroup(
      "read",
      (connection, groupId) => api.async(connection, [{ groupId, topics }], settled),
      settled ? SETTLING_PATIENCE_MILLIS : undefined,
    );
    for (const { name, partitions: answers } of answer?.topics ?? [])
      for (const { partitionIndex, committedOffset } of answers) note(found, name, partitionIndex, committedOffset);
    return found;
  }

  /** The group's, or else the beginnings, once no open transaction can change them. It needs Kafka 2.5. */
  async settled(partitions: readonly TopicPartition[]): Promise<Found> {
    return this.#orElse(await this.committed(partitions, { settled: true }), partitions, "earliest");
  }

  async commit(offsets: readonly MessagePlace[]): Promise<void> {
    const topics = committedOffsets(offsets);
    const request = (connection: Connection, group: string): Promise<unknown> =>
      offsetCommitV7.api.async(connection, group, -1, "", null, topics);
    await this.#askGroup("commit", request, COMMIT_PATIENCE_MILLIS);
  }

  async #orElse(found: Found, partitions: readonly TopicPartition[], reset: OffsetRules["reset"]): Promise<Found> {
    const missing = partitions.filter((partition) => !found.has(partitionName(partition)));
    if (missing[0] === undefined) return found;
    if (reset !== undefined) return new Map([...found, ...(await this.find(reset, missing))]);
    throw new JobError(`the group ${quoted(this.#rules.group ?? "")} has no offset for ${partitionName(missing[0])}`, {
      hint: "set 'properties.auto.offset.reset' to 'earliest' or 'latest', or choose another 'scan.startup.mode'",
    });
  }

  async #atTime(time: number, partitions: readonly TopicPartition[]): Promise<Found> {
    const found: Found = new Map();
    const request = async (connection: Connection, led: readonly TopicPartition[]): Promise<void> => {
      const wanted = byTopic(led, ({ partition }) => ({
        partitionIndex: partition,
        currentLeaderEpoch: -1,
        timestamp: BigInt(time),
      }));
      const { topics } = await listOffsetsV5.api.async(connection, -1, Number(this.#rules.committedOnly), wanted);
      for (const { name, partitions: answers } of topics)
        for (const { partitionIndex, offset } of answers) note(found, name, partitionIndex, offset);
    };
    await this.#cluster.persist("list offsets", () => this.#cluster.askLeaders(partitions, request));
    return found;
  }

  async #askGroup<Answer>(
    verb: string,
    request: (connection: Connection, group: string) => Promise<Answer>,
    patienceMillis?: number,
  ): Promise<Answer | undefined> {
    const { group } = this.#rules;
    if (group === undefined) return undefined;
    const attempt = async (): Promise<Answer> => request(await this.#cluster.coordinator("group", group), group);
    return this.#cluster.persist(`${verb} the offsets of the group ${quoted(group)}`, attempt, patienceMillis);
  }
}

/** Kafka answers -1 for an offset that it does not have. */
function note(found: Found, topic: string, partition: number, offset: bigint): void {
  if (offset >= 0) found.set(partitionName({ topic, partition }), Number(offset));
}
