import type { OperatorContext, StoredState } from "../job/operator.ts";
import type { KeyedState } from "../state/keyed-state.ts";
import type { Codec } from "./codec.ts";
import { TrackedState, type TrackedSpec } from "./tracked-state.ts";

/** An entry outlives its time to live by up to this fraction of it, since time is read only once a sweep. */
const SWEEPS_PER_TTL = 8;

/** The time between two sweeps for expired entries. `time` is when it began while it lasts, and afterwards when it ended. */
interface Period {
  time: number;
}

interface Entry<Value> {
  value: Value;
  /** The period in which it was last used. */
  usedAt: Period;
}

/** Keyed state whose entries go when they have not been used for a time. `spec.value` is the values' own codec. */
export class ExpiringState<Key, Value> implements KeyedState<Key, Value> {
  readonly stored: StoredState;
  readonly #context: OperatorContext;
  readonly #ttlMillis: number;
  readonly #entries: TrackedState<Key, Entry<Value>>;
  #period: Period;
  #savedAt = 0;

  constructor(context: OperatorContext, name: string, spec: TrackedSpec<Key, Value>, ttlMillis: number) {
    const { clock } = context.host;
    this.#context = context;
    this.#ttlMillis = ttlMillis;
    this.#period = { time: clock.now() };
    this.#entries = new TrackedState(context, name, { ...spec, value: this.#entryCodec(spec.value) });
    const save = (whole: boolean): Uint8Array[] => {
      this.#savedAt = clock.now();
      return this.#entries.stored.save(whole);
    };
    this.stored = { ...this.#entries.stored, save };
    // A job that is restarted more often than it sweeps would otherwise never sweep.
    const open = async (): Promise<void> => {
      this.#sweep(clock.now());
      this.#expire();
    };
    context.on({ open, advance: () => this.#expire() });
  }

  get size(): number {
    return this.#entries.size;
  }

  get(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    return entry === undefined ? undefined : this.#use(entry).value;
  }

  set(key: Key, value: Value): void {
    const entry = this.#entries.get(key);
    if (entry === undefined) this.#entries.set(key, { value, usedAt: this.#period });
    else this.#use(entry).value = value;
  }

  delete(key: Key): boolean {
    return this.#entries.delete(key);
  }

  clear(): void {
    this.#entries.clear();
  }

  keys(): IterableIterator<Key> {
    return this.#entries.keys();
  }

  *values(): IterableIterator<Value> {
    for (const [, value] of this) yield value;
  }

  *[Symbol.iterator](): IterableIterator<[Key, Value]> {
    for (const [key, entry] of this.#entries) yield [key, this.#use(entry).value];
  }

  #use(entry: Entry<Value>): Entry<Value> {
    // The test spares most uses a write barrier.
    if (entry.usedAt !== this.#period) entry.usedAt = this.#period;
    return entry;
  }

  #expire(): void {
    const now = this.#context.host.clock.now();
    const period = Math.ceil(this.#ttlMillis / SWEEPS_PER_TTL);
    if (now >= this.#period.time + period) this.#sweep(now);
    this.#context.wakeAt(this.#period.time + period);
  }

  #sweep(now: number): void {
    this.#period.time = now;
    for (const [key, { usedAt }] of this.#entries.peek()) if (usedAt.time + this.#ttlMillis <= now) this.delete(key);
    this.#period = { time: now };
  }

  /** An entry that was stored without a time to live has the time 0, and counts as just used. */
  #entryCodec(codec: Codec<Value>): Codec<Entry<Value>> {
    let restoredPeriod = this.#period;
    return {
      schema: codec.schema,
      write: ({ value, usedAt }, encoder) => {
        encoder.number(usedAt === this.#period ? this.#savedAt : usedAt.time);
        codec.write(value, encoder);
      },
      read: (decoder) => {
        const time = decoder.number();
        if (time !== restoredPeriod.time) restoredPeriod = time === 0 ? this.#period : { time };
        return { value: codec.read(decoder), usedAt: restoredPeriod };
      },
    };
  }
}
