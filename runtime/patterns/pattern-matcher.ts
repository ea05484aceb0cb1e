import type { Codec } from "../checkpoint/codec.ts";
import { END_OF_TIME, type OperatorContext } from "../job/operator.ts";
import type { Comparator, KeyType } from "../state/key-type.ts";
import { keyedState, type KeyedState } from "../state/keyed-state.ts";
import { formerQueue } from "../time/former-forms.ts";
import { lateRows, type DropLate } from "../time/late-rows.ts";
import type { Clock } from "../time/progress.ts";
import { TimeQueue, type TimeQueueSpec } from "../time/time-queue.ts";
import { Automaton, type Pattern } from "./automaton.ts";
import { emptyPartition, partitionCodec, type Partition } from "./partition.ts";

export interface PatternSpec<Row, Key> extends Pattern<Row> {
  /** Event time, unless it says otherwise. */
  readonly clock?: Clock;
  readonly keyType: KeyType<Key>;
  readonly keyCodec?: Codec<Key>;
  keyOf(row: Row): Key;
  readonly rowCodec: Codec<Row>;
  /** Orders rows that have the same time. */
  readonly compare?: Comparator<Row>;
}

/** MATCH_RECOGNIZE: puts rows in time order, and searches each partition. One with no open attempt has no state. */
export class PatternMatcher<Row extends object, Key> {
  readonly #spec: PatternSpec<Row, Key>;
  readonly #automaton: Automaton<Row>;
  readonly #partitions: KeyedState<Key, Partition<Row>>;
  readonly #waiting: TimeQueue<Row>;
  readonly #deadlines: TimeQueue<Key>;
  readonly #dropLate: DropLate;

  constructor(context: OperatorContext, spec: PatternSpec<Row, Key>) {
    const { clock = "event" } = spec;
    this.#spec = spec;
    this.#automaton = new Automaton(spec);
    this.#partitions = keyedState(context, "partitions", spec.keyType, {
      key: spec.keyCodec,
      value: partitionCodec(spec.rowCodec),
    });
    const waiting: TimeQueueSpec<Row> = {
      name: "waiting rows",
      clock,
      codec: spec.rowCodec,
      spread: (row) => spec.keyType.hash(spec.keyOf(row)),
      release: (rows, time) => {
        for (const row of spec.compare ? rows.sort(spec.compare) : rows) this.#take(row, time);
      },
    };
    this.#waiting = new TimeQueue(context, waiting, formerQueue<Row>(context, waiting.name, undefined));
    this.#deadlines = new TimeQueue(context, {
      name: "deadlines",
      clock,
      codec: spec.keyCodec,
      spread: (key) => spec.keyType.hash(key),
      release: (keys, time) => {
        for (const key of keys) this.#expire(key, time);
      },
    });
    this.#dropLate = lateRows(context, "MATCH_RECOGNIZE");
    context.on({ finish: () => this.#reportUndecided(context) });
  }

  /** Takes a retained row. In processing time, it needs no time of its own. */
  add(row: Row, time = this.#waiting.progress.now()): void {
    if (time > this.#waiting.progress.reached) this.#waiting.add(time, row);
    else this.#dropLate(row, time);
  }

  #take(row: Row, time: number): void {
    const key = this.#spec.keyOf(row);
    const known = this.#partitions.get(key);
    const partition = known ?? emptyPartition();
    this.#automaton.take(partition, row, time);
    if (known === undefined && partition.open.length === 0) return;
    if (known === undefined) this.#partitions.set(key, partition);
    this.#settle(key, partition);
  }

  #expire(key: Key, time: number): void {
    const partition = this.#partitions.get(key);
    if (partition?.wakesAt !== time) return;
    partition.wakesAt = Infinity;
    this.#automaton.expire(partition, time);
    this.#settle(key, partition);
  }

  #settle(key: Key, partition: Partition<Row>): void {
    if (partition.open.length === 0) {
      this.#partitions.delete(key);
      return;
    }
    const deadline = this.#automaton.deadline(partition);
    if (deadline >= partition.wakesAt) return;
    partition.wakesAt = deadline;
    this.#deadlines.add(deadline, key);
  }

  /** As in Flink, the end of the input does not decide an attempt. Unlike Flink, we say what that withheld. */
  async #reportUndecided({ host, share, watermark }: OperatorContext): Promise<void> {
    let own = 0;
    if (watermark === END_OF_TIME) for (const { found } of this.#partitions.values()) own += found.length;
    const count = (await share.gather("withheld matches", own)).reduce((sum, each) => sum + each);
    if (count === 0 || share.index > 0) return;
    host.warn(
      `MATCH_RECOGNIZE withheld ${count === 1 ? "1 match" : `${count} matches`} behind an earlier attempt that was ` +
        "still open when the input ended; a WITHIN clause would end such attempts",
    );
  }
}
