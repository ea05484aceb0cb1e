import { plainCodec, recordCodec } from "../../checkpoint/codec.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { KeyType } from "../../state/key-type.ts";
import { formerBuckets } from "../former-forms.ts";
import { Progress } from "../progress.ts";
import { Contents, Timeline } from "../timeline.ts";
import type { HeldSide, IntervalSideSpec, Joiner } from "./interval-side.ts";
import { noPositions, notePosition, type Positions } from "./positions.ts";

/** A probe reads one more bucket than this, and rows outlast their last partner by up to a bucket. */
const BUCKETS_PER_INTERVAL = 8;
/** Bounds how often a row is passed over, however many windows and groups probe its bucket. */
const SCANS_BEFORE_INDEX = 8;

interface Entry<Row, Key> {
  readonly time: number;
  readonly key: Key;
  readonly row: Row;
}

/** The rows of one stretch of time, in the order in which they came. */
class Bucket<Row, Key> extends Contents<Entry<Row, Key>> {
  readonly times: number[] = [];
  readonly keys: Key[] = [];
  readonly rows: Row[] = [];
  /** How many of the rows a checkpoint has, and how many the index has. */
  #saved = 0;
  #indexed = 0;
  #index: Positions<Key> | undefined;
  #scans = 0;

  get size(): number {
    return this.rows.length;
  }

  add(time: number, key: Key, row: Row): void {
    this.times.push(time);
    this.keys.push(key);
    this.rows.push(row);
  }

  positionsOf(key: Key, keyType: KeyType<Key>): readonly number[] {
    if (this.#scans++ < SCANS_BEFORE_INDEX) {
      const found: number[] = [];
      this.keys.forEach((held, position) => keyType.equal(held, key) && found.push(position));
      return found;
    }
    this.#index ??= noPositions(keyType);
    for (const held of this.keys.slice(this.#indexed)) notePosition(this.#index, held, this.#indexed++);
    return this.#index.get(key) ?? [];
  }

  restore(entries: Entry<Row, Key>[]): void {
    for (const { time, key, row } of entries) this.add(time, key, row);
    this.#saved = this.size;
  }

  save(whole: boolean, visit: (entry: Entry<Row, Key>) => void): void {
    for (let position = whole ? 0 : this.#saved; position < this.size; position++)
      visit({ time: this.times[position] as number, key: this.keys[position] as Key, row: this.rows[position] as Row });
    this.#saved = this.size;
  }
}

/**
 * The rows of an inner join whose partners come only as windows close. Most are probed once or twice in their lives,
 * so they are just appended to buckets of time, and a bucket gets an index only if it keeps being scanned.
 */
export class SeldomProbedSide<Row, Key> implements HeldSide<Row, Key> {
  readonly progress: Progress;
  readonly #spec: IntervalSideSpec<Row, Key>;
  readonly #length: number;
  readonly #buckets: Timeline<Entry<Row, Key>, Bucket<Row, Key>>;

  constructor(context: OperatorContext, spec: IntervalSideSpec<Row, Key>, intervalLength: number) {
    const { name, keyType, keyCodec = plainCodec() } = spec;
    this.#spec = spec;
    this.#length = Math.max(1, Math.ceil(intervalLength / BUCKETS_PER_INTERVAL));
    this.#buckets = new Timeline(context, {
      name,
      codec: recordCodec<Entry<Row, Key>>(["time", "key", "row"], { key: keyCodec, row: spec.codec }),
      spread: ({ key }) => keyType.hash(key),
      former: formerBuckets(context, name, keyCodec, spec.codec),
      create: (start) => new Bucket(start),
    });
    this.progress = new Progress(context, { input: spec.input });
    this.progress.whenDue(
      () => this.#buckets.first + this.#length + spec.reach,
      () => void this.#buckets.take(this.#buckets.first),
    );
  }

  hold(key: Key, time: number, row: Row): void {
    if (time + this.#spec.reach > this.progress.reached) this.#buckets.open(this.#bucketOf(time)).add(time, key, row);
  }

  probe<Other>(key: Key, from: number, to: number, other: Other, join: Joiner<Other, Row>): boolean {
    let matched = false;
    for (let start = this.#bucketOf(from); start <= to; start += this.#length) {
      const bucket = this.#buckets.get(start);
      if (bucket === undefined) continue;
      for (const position of bucket.positionsOf(key, this.#spec.keyType)) {
        const [time = NaN, row] = [bucket.times[position], bucket.rows[position]];
        if (time >= from && time <= to && row !== undefined && join(other, row)) matched = true;
      }
    }
    return matched;
  }

  #bucketOf(time: number): number {
    return Math.floor(time / this.#length) * this.#length;
  }
}
