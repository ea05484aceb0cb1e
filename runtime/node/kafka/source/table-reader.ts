import { expandVariables } from "../../../connectors/variables.ts";
import type { Host } from "../../../job/host.ts";
import { JobError } from "../../../job/job-error.ts";
import type { Cursor } from "../../../job/source.ts";
import { Cluster, type ClusterSpec } from "../client/cluster.ts";
import { topicsOf, type TopicPartition, type Topics, type TopicsSpec } from "../client/partitions.ts";
import { Fetcher, type FetchSpec } from "./fetcher.ts";
import { Offsets, type Boundary, type OffsetRules } from "./offsets.ts";
import { PartitionCursor, type Decoding, type OffsetRange } from "./partition-cursor.ts";

export interface ReadingSpec extends ClusterSpec, TopicsSpec, FetchSpec {
  readonly start: Boundary;
  /** Without this, the source never ends. */
  readonly stop?: Boundary;
  readonly group?: string;
  readonly reset?: OffsetRules["reset"];
  /** How often to look for new topics and partitions. Zero is never. */
  readonly discoveryMillis?: number;
}

/** What a job gives a source that it opens. */
export interface Outlet {
  readonly add: (cursor: Cursor) => void;
  readonly fail: (failure: unknown) => void;
}

const DISCOVERY_MILLIS = 5 * 60_000;

/** Lists a table's partitions and reads those that it is given. Which, and from where, is its owner's choice. */
export class TableReader {
  readonly topics: Topics;
  readonly cluster: Cluster;
  readonly offsets: Offsets;
  readonly #host: Host;
  readonly #spec: ReadingSpec;
  readonly #decoding: Decoding;
  #fetcher: Fetcher | undefined;

  constructor(host: Host, spec: ReadingSpec, decoding: Decoding) {
    const group = spec.group && expandVariables(spec.group, host);
    this.topics = topicsOf(spec, host);
    this.cluster = new Cluster(spec, host, "reader");
    this.offsets = new Offsets(this.cluster, { group, reset: spec.reset, committedOnly: !spec.readUncommitted });
    this.#host = host;
    this.#spec = spec;
    this.#decoding = decoding;
  }

  /** Those being read, by name. */
  get cursors(): ReadonlyMap<string, PartitionCursor> {
    return this.#fetcher?.cursors ?? new Map();
  }

  /** How long to wait between two looks for new partitions. */
  get discoveryMillis(): number | undefined {
    const { stop, discoveryMillis = DISCOVERY_MILLIS } = this.#spec;
    return stop === undefined && discoveryMillis > 0 ? discoveryMillis : undefined;
  }

  /** Another, with connections of its own, that never repeats a request. */
  impatient(): TableReader {
    return new TableReader(this.#host, { ...this.#spec, patienceMillis: 0 }, this.#decoding);
  }

  /** As they are now, in the order of their topics and numbers. */
  async partitions(): Promise<TopicPartition[]> {
    const { topics, cluster } = this;
    const listed = await cluster.persist(`read ${topics.label}`, () => cluster.partitions(topics.names));
    return listed
      .filter(({ topic }) => topics.includes(topic))
      .sort((a, b) => Number(a.topic > b.topic) - Number(a.topic < b.topic) || a.partition - b.partition);
  }

  /** The partition's cursor moves the range on. */
  read(partition: TopicPartition, range: OffsetRange, { add, fail }: Outlet): void {
    const fetcher = (this.#fetcher ??= new Fetcher(new Cluster(this.#spec, this.#host, "reader"), this.#spec, {
      doing: `read ${this.topics.label}`,
      outOfRange: (cursor) => this.#reset(cursor),
      fail,
    }));
    const cursor = new PartitionCursor(partition, range, { ...this.#decoding, hungry: () => fetcher.wake() });
    fetcher.cursors.set(cursor.name, cursor);
    add(cursor);
    fetcher.wake();
  }

  /** Ends every cursor where it is. More partitions may be read afterwards. */
  stop(): void {
    this.#fetcher?.close();
    this.#fetcher = undefined;
  }

  async #reset(cursor: PartitionCursor): Promise<void> {
    const { reset } = this.#spec;
    const problem = `${cursor.name} has no offset ${cursor.fetchOffset}`;
    if (reset === undefined) {
      throw new JobError(`${problem}: its messages have expired, or were never written`, {
        hint: "'properties.auto.offset.reset' = 'earliest' goes on from the oldest message that is left",
      });
    }
    const offset = (await this.offsets.find(reset, [cursor])).get(cursor.name) ?? 0;
    this.#host.warn(`${problem}, so reading goes on from its ${reset} offset, ${offset}`);
    cursor.receive([], offset);
  }
}
