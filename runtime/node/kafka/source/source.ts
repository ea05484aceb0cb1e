import { sharedState } from "../../../checkpoint/operator-state.ts";
import type { Changes } from "../../../job/changes.ts";
import { JobError } from "../../../job/job-error.ts";
import type { OperatorContext } from "../../../job/operator.ts";
import type { Source } from "../../../job/source.ts";
import { reportInput, type BadRecordSpec } from "../../files/dead-letters.ts";
import { partitionName, type TopicPartition } from "../client/partitions.ts";
import { copyIn } from "../copies/copy.ts";
import type { MembershipSpec } from "../copies/membership.ts";
import { dealPartitions } from "./deal.ts";
import { messageDecoder, type DecodingSpec } from "./decode-messages.ts";
import type { OffsetRange, PartitionCursor } from "./partition-cursor.ts";
import { repeat } from "./repeat.ts";
import { TableReader, type Outlet, type ReadingSpec } from "./table-reader.ts";

interface OwnOffsetsSpec extends ReadingSpec {
  /** Whether checkpoints leave the group's offsets alone. */
  readonly keepGroupOffsets?: boolean;
  /** How often a job without checkpoints commits the group's offsets. Without this, it never does. */
  readonly autoCommitMillis?: number;
}

export type KafkaSourceSpec<Row, Value, Key> = OwnOffsetsSpec &
  MembershipSpec &
  BadRecordSpec &
  DecodingSpec<Row, Value, Key>;

export function kafkaSource<Row, Value, Key = never>(
  next: Changes<Row>,
  context: OperatorContext,
  spec: KafkaSourceSpec<Row, Value, Key>,
): Source {
  const { host } = context;
  const reader = new TableReader(host, spec, messageDecoder(next, spec, reportInput(context, spec)));
  context.on({ close: () => reader.cluster.close() });
  if (host.sharedGroup === undefined) return new KafkaSource(context, spec, reader);
  return copyIn(host.sharedGroup, host).read(context, spec, reader);
}

interface Progress {
  /** From then on, a partition that no thread has a range for is a new one. */
  started: boolean;
  /** By the partitions' names. The cursors move them on. */
  readonly ranges: Map<string, OffsetRange>;
}

type Slice = TopicPartition & OffsetRange;

/** Only the number of threads, and the order in which tables are read, rest on this guess. */
const MESSAGE_BYTES = 200;

function bytesIn(slices: readonly Slice[]): number {
  return MESSAGE_BYTES * slices.reduce((sum, { offset, stop }) => sum + Math.max(stop - offset, 0), 0);
}

/** Reads its thread's partitions without joining the consumer group: its offsets are in the job's checkpoints. */
class KafkaSource implements Source {
  readonly bounded: boolean;
  readonly #context: OperatorContext;
  readonly #spec: OwnOffsetsSpec;
  readonly #reader: TableReader;
  /** Every thread keeps a range until its partition is dealt, so of those that are stored for one, the furthest counts. */
  readonly #progress: Progress;
  readonly #committed = new Map<string, number>();
  readonly #timers: (() => void)[] = [];
  /** They outlast the reading, since a thread that has ended has yet to commit their offsets. */
  #cursors: ReadonlyMap<string, PartitionCursor> = new Map();
  /** What all the threads had before them when they started. */
  #bytes = 0;
  #commitsFail = false;
  #closed = false;

  constructor(context: OperatorContext, spec: OwnOffsetsSpec, reader: TableReader) {
    this.bounded = spec.stop !== undefined;
    this.#context = context;
    this.#spec = spec;
    this.#reader = reader;
    this.#progress = sharedState<Progress>(context, "offsets", (stored) => ({
      started: stored.some(({ started }) => started),
      ranges: new Map(stored.flatMap(({ ranges }) => [...ranges]).sort(([, a], [, b]) => a.offset - b.offset)),
    }));
    const commits = context.keepsPrepared ? !spec.keepGroupOffsets : spec.autoCommitMillis !== undefined;
    if (commits) context.on({ commit: () => this.#commitOffsets() });
  }

  async size(): Promise<number> {
    if (this.#progress.started) return this.#bytes;
    // Nothing closes a source that is only measured, and a broker that is away is for the job itself to wait for.
    const reader = this.#reader.impatient();
    return bytesIn(await this.#slices(reader).finally(() => reader.cluster.close()));
  }

  async open(add: Outlet["add"], fail: Outlet["fail"]): Promise<void> {
    const { host, keepsPrepared, share } = this.#context;
    const slices = await share.agree("partitions", () => this.#slices());
    if (slices.length === 0 && share.index === 0) host.warn("no topic matches 'topic-pattern'");
    const readerOf = dealPartitions(slices, share.count);
    const isOwn = (partition: TopicPartition): boolean => readerOf(partition) === share.index;

    for (const slice of slices) this.#progress.ranges.delete(partitionName(slice));
    this.#progress.started = true;
    this.#bytes = bytesIn(slices);
    for (const slice of slices.filter(isOwn)) this.#read(slice, { add, fail });

    const every = (millis: number | undefined, work: () => Promise<void>): void => {
      if (millis !== undefined) this.#timers.push(repeat(host.clock, millis, work, fail));
    };
    every(this.#reader.discoveryMillis, () => this.#discover(isOwn, { add, fail }));
    if (!keepsPrepared) every(this.#spec.autoCommitMillis, () => this.#commitOffsets());
  }

  close(): void {
    this.#closed = true;
    for (const cancel of this.#timers) cancel();
    this.#reader.stop();
  }

  /** What remains to be read of each partition. */
  async #slices(reader = this.#reader): Promise<Slice[]> {
    const [{ offsets }, { started, ranges }, { start, stop }] = [reader, this.#progress, this.#spec];
    const partitions = await reader.partitions();
    // A bounded table's ends were fixed when it started, and a later partition lies wholly beyond them.
    const fresh = started && this.bounded ? [] : partitions.filter((each) => !ranges.has(partitionName(each)));
    const starts = await offsets.starts(started ? "earliest" : start, fresh);
    // A job may resume with a table that has since been given an end, or lost it.
    const hasStops = started && partitions.every((each) => ranges.get(partitionName(each))?.stop !== Infinity);
    const stops = stop === undefined || hasStops ? undefined : await offsets.find(stop, partitions);
    return partitions.flatMap((partition) => {
      const name = partitionName(partition);
      const stored = ranges.get(name);
      const offset = stored?.offset ?? starts.get(name);
      const end = stops === undefined ? stored?.stop : stops.get(name);
      return offset === undefined ? [] : { ...partition, offset, stop: this.bounded ? (end ?? 0) : Infinity };
    });
  }

  async #discover(isOwn: (partition: TopicPartition) => boolean, outlet: Outlet): Promise<void> {
    for (const slice of await this.#slices()) {
      const name = partitionName(slice);
      if (!isOwn(slice)) this.#progress.ranges.delete(name);
      else if (!this.#cursors.has(name)) this.#read(slice, outlet);
    }
  }

  #read({ offset, stop, ...partition }: Slice, outlet: Outlet): void {
    if (this.#closed) return;
    const range = { offset, stop };
    this.#progress.ranges.set(partitionName(partition), range);
    this.#reader.read(partition, range, outlet);
    this.#cursors = this.#reader.cursors;
  }

  /** The group's offsets only show the job's progress to others, so a failure to commit them is not the job's. */
  async #commitOffsets(): Promise<void> {
    const moved = [...this.#cursors.values()]
      .map(({ name, topic, partition, range }) => ({ name, topic, partition, offset: range.offset }))
      .filter(({ name, offset }) => this.#committed.get(name) !== offset);
    if (moved.length === 0) return;
    try {
      await this.#reader.offsets.commit(moved);
      for (const { name, offset } of moved) this.#committed.set(name, offset);
      this.#commitsFail = false;
    } catch (failure) {
      if (!(failure instanceof JobError)) throw failure;
      if (!this.#commitsFail) this.#context.host.warn(failure.message);
      this.#commitsFail = true;
    }
  }
}
