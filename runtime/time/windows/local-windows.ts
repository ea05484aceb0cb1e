// The local phase of a window aggregate, which runs before the Exchange, and the way in which its results travel.
import { plainCodec, type Codec } from "../../checkpoint/codec.ts";
import { Decoder } from "../../checkpoint/decoder.ts";
import { Encoder } from "../../checkpoint/encoder.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { ownerOf } from "../../job/share.ts";
import { ABSENT, HashTable } from "../../state/hash-table.ts";
import { at } from "../../types/at.ts";
import type { GroupTimelineSpec } from "./group-timeline.ts";
import { OpenSlices, type Slicing } from "./open-slices.ts";
import { windowGrid } from "./window-grid.ts";

/** Bounds what is held, where a group keeps its values. */
const MOST_ROWS = 2 ** 16;
/** After rows that had too few keys in common to be worth folding, this many times as many pass as they are. */
const BACK_OFF = 8;
/** Processing time is read after the Exchange. A row waits no longer than this, or than a tenth of a slice. */
const LONGEST_WAIT_MILLIS = 100;

export interface LocalWindowsSpec<Row, Key, Group> extends Slicing, GroupTimelineSpec<Key, Group> {
  retain(row: Row): Row;
  /** Sends some groups of one slice, with one of their rows to bear its time and to find their copy of the aggregate. */
  send(row: Row, folded: Uint8Array): void;
}

/** The groups of a slice that go to one copy. */
interface Parcel<Row> {
  readonly bearer: Row;
  /** Where they are in the slice's table. */
  readonly positions: number[];
  rows: number;
}

interface Slice<Row, Key, Group> {
  readonly groups: HashTable<Key, Group>;
  readonly byOwner: (Parcel<Row> | undefined)[];
  readonly byPosition: Parcel<Row>[];
}

/** Folds a thread's rows by slice and key. It is empty at each checkpoint, and never holds a slice that is due. */
export class LocalWindows<Row, Key, Group extends object> {
  readonly #context: OperatorContext;
  readonly #spec: LocalWindowsSpec<Row, Key, Group>;
  readonly #slices: OpenSlices<Slice<Row, Key, Group>>;
  readonly #encoder = new Encoder();
  #held = 0;
  /** How many rows are still to pass as they are. */
  #passing = 0;
  /** In processing time, when what is held must be sent. */
  #deadline = Infinity;

  constructor(context: OperatorContext, spec: LocalWindowsSpec<Row, Key, Group>) {
    this.#context = context;
    this.#spec = spec;
    this.#slices = new OpenSlices<Slice<Row, Key, Group>>(
      context,
      spec.clock === "processing" ? {} : spec,
      () => ({ groups: new HashTable(spec.keyType), byOwner: [], byPosition: [] }),
      (slice) => this.#send(slice),
    );
    const sendAll = (): void => this.#slices.closeAll();
    context.on({ flush: sendAll });
    // Once this thread's input counts as idle, the others' watermarks close windows without waiting for it.
    if (!context.bounded) context.on({ drain: async () => sendAll() });
    if (spec.clock === "processing") context.on({ advance: () => this.#watchClock() });
  }

  /**
   * The group to add a row to, or `undefined` if the row is to be sent as it is. That leaves it to the aggregate to say
   * whether the row is late. A row in processing time has no time yet.
   */
  groupOf(row: Row, key: Key, time = Number.MAX_SAFE_INTEGER): Group | undefined {
    if (this.#held >= MOST_ROWS) this.#slices.closeAll();
    if (this.#passing > 0) {
      this.#passing--;
      return undefined;
    }
    const slice = this.#slices.at(time);
    if (slice === undefined) return undefined;
    if (this.#held++ === 0 && this.#spec.clock === "processing") this.#setDeadline();
    const known = slice.groups.positionOf(key);
    const position = known === ABSENT ? this.#add(slice, row, key) : known;
    at(slice.byPosition, position).rows++;
    return slice.groups.valueAt(position);
  }

  #add({ groups, byOwner, byPosition }: Slice<Row, Key, Group>, row: Row, key: Key): number {
    const spec = this.#spec;
    const owner = ownerOf(spec.spread?.(key) ?? spec.keyType.hash(key), this.#context.share.count);
    const parcel = (byOwner[owner] ??= { bearer: spec.retain(row), positions: [], rows: 0 });
    const position = groups.end;
    groups.set(key, spec.create());
    parcel.positions.push(position);
    byPosition.push(parcel);
    return position;
  }

  /** A parcel's bytes are the number of its rows, and then each key with its group. */
  #send({ groups, byOwner }: Slice<Row, Key, Group>): void {
    const { keyCodec = plainCodec(), codec } = this.#spec;
    const encoder = this.#encoder;
    let rows = 0;
    for (const parcel of byOwner.filter((each) => each !== undefined)) {
      rows += parcel.rows;
      encoder.number(parcel.rows);
      for (const position of parcel.positions) {
        keyCodec.write(groups.keyAt(position) as Key, encoder);
        codec.write(groups.valueAt(position) as Group, encoder);
      }
      this.#spec.send(parcel.bearer, encoder.take());
    }
    this.#held -= rows;
    if (2 * groups.size > rows) this.#passing += BACK_OFF * rows;
  }

  #setDeadline(): void {
    const { window } = this.#spec;
    const wait = Math.min(LONGEST_WAIT_MILLIS, window === undefined ? 0 : windowGrid(window).slice / 10);
    this.#deadline = this.#context.host.clock.now() + Math.floor(wait);
    this.#context.wakeAt(this.#deadline);
  }

  #watchClock(): void {
    if (this.#held === 0) return;
    if (this.#context.host.clock.now() >= this.#deadline) this.#slices.closeAll();
    else this.#context.wakeAt(this.#deadline);
  }
}

export interface FoldedGroupsSpec<Row, Key, Group> {
  readonly keyCodec?: Codec<Key>;
  readonly codec: Codec<Group>;
  /** The aggregate's own group, or `undefined` if its windows have closed. */
  groupAt(time: number, key: Key): Group | undefined;
  merge(into: Group, from: Group): void;
  dropLate(row: Row, time: number): void;
}

/**
 * The returned function merges what `LocalWindows` sent. That can be late only if its thread had been idle, and then
 * the bearer stands in for each of the rows.
 */
export function foldedGroups<Row, Key, Group>(
  spec: FoldedGroupsSpec<Row, Key, Group>,
): (bearer: Row, time: number, folded: Uint8Array) => void {
  const { keyCodec = plainCodec(), codec } = spec;
  return (bearer, time, folded) => {
    const decoder = new Decoder(folded);
    let rows = decoder.number();
    while (!decoder.done) {
      const into = spec.groupAt(time, keyCodec.read(decoder));
      const from = codec.read(decoder);
      if (into !== undefined) spec.merge(into, from);
      else for (; rows > 0; rows--) spec.dropLate(bearer, time);
    }
  };
}

/** Whether there is an Exchange to spare, and nobody waits to be handed each late row itself. */
export function foldsLocally({ share, host, bounded }: OperatorContext): boolean {
  return share.count > 1 && (bounded || host.late === undefined);
}
