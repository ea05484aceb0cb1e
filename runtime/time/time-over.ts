import { listCodec, plainCodec, recordCodec, type Codec } from "../checkpoint/codec.ts";
import type { OperatorContext } from "../job/operator.ts";
import type { Comparator } from "../state/key-type.ts";
import { keyedState, type KeyedState } from "../state/keyed-state.ts";
import type { Keyed } from "./keyed.ts";
import type { Timing } from "./progress.ts";
import { TimeQueue } from "./time-queue.ts";

export interface TimeOverSpec<Row, Key, Accumulator> extends Timing, Keyed<Key> {
  /** The frame ends at the current row, and starts this many rows or milliseconds before it. */
  readonly unit: "ROWS" | "RANGE";
  readonly preceding: number;
  /** Orders rows that have the same time. */
  readonly compare?: Comparator<Row>;
  readonly rowCodec: Codec<Row>;
  readonly codec: Codec<Accumulator>;
  key(row: Row): Key;
  create(): Accumulator;
  add(accumulator: Accumulator, row: Row): void;
  /** Only a frame that does not reach back to the first row needs this. */
  retract?(accumulator: Accumulator, row: Row): void;
  emit(row: Row, accumulator: Accumulator): void;
}

interface Partition<Row, Accumulator> {
  readonly accumulator: Accumulator;
  /** The rows of a bounded frame, from `oldest` on. */
  frame: Framed<Row>[];
  oldest: number;
  count: number;
  /** A row at or before this time can no longer take its place. */
  settled: number;
  /** When a bounded RANGE frame will have emptied, unless more rows come. */
  expiry: number;
}

interface Framed<Row> {
  /** The row's number, or in a RANGE frame its time. */
  readonly place: number;
  readonly row: Row;
}

/** A row that waits for its time, or the timer of a partition's expiry. */
type Due<Row, Key> = { readonly row: Row } | { readonly key: Key };

/** Window functions over rows in time order. Each row is emitted once, when its time has passed. */
export class TimeOver<Row, Key, Accumulator> {
  readonly #spec: TimeOverSpec<Row, Key, Accumulator>;
  readonly #partitions: KeyedState<Key, Partition<Row, Accumulator>>;
  readonly #queue: TimeQueue<Due<Row, Key>>;
  readonly #expires: boolean;

  constructor(context: OperatorContext, spec: TimeOverSpec<Row, Key, Accumulator>) {
    this.#spec = spec;
    this.#expires = spec.unit === "RANGE" && spec.preceding !== Infinity;
    this.#partitions = keyedState(context, "partitions", spec.keyType, {
      key: spec.keyCodec,
      value: partitionCodec(spec),
      lasting: this.#expires,
    });
    this.#queue = new TimeQueue(context, {
      ...spec,
      name: "waiting rows",
      codec: dueCodec(spec.rowCodec, spec.keyCodec ?? plainCodec()),
      spread: (due) => spec.keyType.hash("row" in due ? spec.key(due.row) : due.key),
      release: (due, time) => this.#release(due, time),
    });
  }

  /** Takes a retained row in processing time. Only a RANGE of time has to wait, for the rest of the millisecond. */
  arrive(row: Row): void {
    if (this.#expires) this.add(this.#queue.progress.now(), row);
    else this.#emitPeers([row], 0);
  }

  /**
   * Takes a retained row, and is false if it came too late. As in Flink, an unbounded frame refuses what the watermark
   * has passed, and a bounded one only what the row's own partition has.
   */
  add(time: number, row: Row): boolean {
    if (this.#spec.preceding === Infinity) {
      if (time <= this.#queue.progress.reached) return false;
    } else {
      const key = this.#spec.key(row);
      const partition = this.#partitionOf(key);
      if (time <= partition.settled) return false;
      if (this.#expires) this.#putOffExpiry(key, partition, time);
    }
    this.#queue.add(time, { row });
    return true;
  }

  /** Half a frame of slack saves a timer for most rows. It is Flink's, and decides which late rows count. */
  #putOffExpiry(key: Key, partition: Partition<Row, Accumulator>, time: number): void {
    const { preceding } = this.#spec;
    if (partition.expiry > time + preceding) return;
    partition.expiry = time + Math.floor(1.5 * preceding) + 1;
    this.#queue.add(partition.expiry, { key });
  }

  #release(due: readonly Due<Row, Key>[], time: number): void {
    const rows: Row[] = [];
    for (const item of due) {
      if ("row" in item) rows.push(item.row);
      else this.#expire(item.key, time);
    }
    for (const peers of this.#peersOf(rows)) this.#emitPeers(peers, time);
  }

  #expire(key: Key, time: number): void {
    const partition = this.#partitions.get(key);
    if (partition === undefined) return;
    if (partition.expiry <= time) this.#partitions.delete(key);
    else partition.settled = time;
  }

  /** Cuts the rows of one time into the runs that enter a frame together. */
  #peersOf(rows: Row[]): Row[][] {
    const { unit, compare } = this.#spec;
    if (compare !== undefined) rows.sort(compare);
    const runs: Row[][] = [];
    for (const row of rows) {
      const run = unit === "RANGE" ? runs.at(-1) : undefined;
      if (run?.[0] !== undefined && (compare?.(run[0], row) ?? 0) === 0) run.push(row);
      else runs.push([row]);
    }
    return runs;
  }

  #emitPeers(peers: readonly Row[], time: number): void {
    const accumulators = peers.map((row) => this.#enter(row, time));
    peers.forEach((row, index) => this.#spec.emit(row, accumulators[index] as Accumulator));
  }

  /** Slides the frame of the row's partition on to that row. */
  #enter(row: Row, time: number): Accumulator {
    const spec = this.#spec;
    const partition = this.#partitionOf(spec.key(row));
    if (spec.preceding !== Infinity) {
      const place = spec.unit === "ROWS" ? partition.count++ : time;
      this.#leaveBefore(place - spec.preceding, partition);
      partition.frame.push({ place, row });
      partition.settled = time;
    }
    spec.add(partition.accumulator, row);
    return partition.accumulator;
  }

  #leaveBefore(start: number, partition: Partition<Row, Accumulator>): void {
    const { frame, accumulator } = partition;
    for (let entry = frame[partition.oldest]; entry && entry.place < start; entry = frame[++partition.oldest]) {
      this.#spec.retract?.(accumulator, entry.row);
    }
    if (2 * partition.oldest <= frame.length) return;
    partition.frame = frame.slice(partition.oldest);
    partition.oldest = 0;
  }

  #partitionOf(key: Key): Partition<Row, Accumulator> {
    let partition = this.#partitions.get(key);
    if (partition === undefined) {
      const accumulator = this.#spec.create();
      partition = { accumulator, frame: [], oldest: 0, count: 0, settled: -Infinity, expiry: -Infinity };
      this.#partitions.set(key, partition);
    }
    return partition;
  }
}

function partitionCodec<Row, Key, Accumulator>(
  spec: TimeOverSpec<Row, Key, Accumulator>,
): Codec<Partition<Row, Accumulator>> {
  return recordCodec<Partition<Row, Accumulator>>(["accumulator", "frame", "oldest", "count", "settled", "expiry"], {
    accumulator: spec.codec,
    frame: listCodec(recordCodec<Framed<Row>>(["place", "row"], { row: spec.rowCodec })),
  });
}

function dueCodec<Row, Key>(row: Codec<Row>, key: Codec<Key>): Codec<Due<Row, Key>> {
  return {
    schema: `<${row.schema}${key.schema}>`,
    write(due, encoder) {
      encoder.value("row" in due);
      if ("row" in due) row.write(due.row, encoder);
      else key.write(due.key, encoder);
    },
    read: (decoder) => (decoder.value() === true ? { row: row.read(decoder) } : { key: key.read(decoder) }),
  };
}
