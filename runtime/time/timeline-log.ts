// How a timeline is stored: as a log of the items that came and the times that went. One time has the items of many keys,
// and so of many copies of the operator. Each record therefore speaks only for the keys of the copy that wrote it.
import type { Codec } from "../checkpoint/codec.ts";
import { Decoder } from "../checkpoint/decoder.ts";
import { PartEncoder } from "../checkpoint/part-encoder.ts";
import { JobError } from "../job/job-error.ts";
import type { OperatorContext } from "../job/operator.ts";
import { ownerOf, owns, type Share } from "../job/share.ts";
import { HashTable } from "../state/hash-table.ts";
import { TIME_KEY } from "./time-key.ts";

export interface LogSpec<Item> {
  /** Tells it from the operator's other state. */
  readonly name: string;
  readonly codec: Codec<Item>;
  /** The hash by which an item's rows find their copy of the operator. One that never has several copies needs none. */
  readonly spread: ((item: Item) => number) | undefined;
  /** What was stored in a form that is no longer written. It comes before the log. */
  readonly former: Iterable<readonly [time: number, items: readonly Item[]]>;
}

/** A record is a time; or `true` and an item of the last time given; or `null`, a time, and the copy that took it. */
export class LogWriter<Item> {
  readonly #codec: Codec<Item>;
  readonly #parts = new PartEncoder();
  #time = NaN;

  constructor(codec: Codec<Item>) {
    this.#codec = codec;
  }

  add(time: number, item: Item): void {
    const encoder = this.#parts.record();
    if (time !== this.#time) encoder.number((this.#time = time));
    encoder.value(true);
    this.#codec.write(item, encoder);
  }

  take(time: number, { index, count }: Share): void {
    const encoder = this.#parts.record();
    for (const value of [null, time, index, count]) encoder.value(value);
  }

  finish(): Uint8Array[] {
    return this.#parts.finish();
  }
}

export function logSchema<Item>({ codec }: LogSpec<Item>): string {
  return `@${codec.schema}`;
}

/** The items of each time that are now this copy's, oldest first. */
export function replayLog<Item>(context: OperatorContext, spec: LogSpec<Item>): HashTable<number, Item[]> {
  const { spread = () => 0 } = spec;
  const held = new HashTable<number, Item[]>(TIME_KEY);
  const add = (time: number, item: Item): void => {
    if (!owns(context.share, spread(item))) return;
    if (held.get(time)?.push(item) === undefined) held.set(time, [item]);
  };
  const take = (time: number, index: number, count: number): void => {
    if (count > 1 && spec.spread === undefined) throw compiledForOneThread();
    const others = held.get(time)?.filter((item) => count > 1 && ownerOf(spread(item), count) !== index) ?? [];
    if (others.length === 0) held.delete(time);
    else held.set(time, others);
  };

  for (const [time, items] of spec.former) for (const item of items) add(time, item);
  let time = NaN;
  for (const part of context.restored(spec.name, logSchema(spec))) {
    for (const decoder = new Decoder(part); !decoder.done;) {
      const mark = decoder.value();
      if (typeof mark === "number") time = mark;
      else if (mark === true) add(time, spec.codec.read(decoder));
      else take(decoder.number(), decoder.number(), decoder.number());
    }
  }
  return held;
}

function compiledForOneThread(): JobError {
  return new JobError("the checkpoint was written by several threads, and this pipeline is too old to read that", {
    hint: "compile the query again",
  });
}
