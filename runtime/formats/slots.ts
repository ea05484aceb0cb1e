// What a scanner found in a slot. Zero or more is the value of a few plain digits. Down to NUMBER, its bytes are its text.
export const PLAIN = -1;
/** Any other JSON number. */
export const NUMBER = -2;
/** Only its format can give its text. */
export const ENCODED = -3;
export const NULL = -4;
export const ABSENT = -5;

/** An integer of this many digits fits an INT, and V8's unboxed integers. */
export const SMALL_DIGITS = 9;

/** A slot's cells hold its kind, its start and its end. */
export const SLOT_CELLS = 3;

/** Where the fields of a record lie in a window, each in a numbered slot. */
export class Slots {
  /** A bulk scanner fills these with many records, and moves `base` from one to the next. */
  cells: Int32Array;
  base = 0;
  slotCount: number;

  constructor(slotCount: number) {
    this.slotCount = slotCount;
    this.cells = new Int32Array(SLOT_CELLS * slotCount);
    this.fill(ABSENT);
  }

  kindOf(slot: number): number {
    return this.cells[this.base + SLOT_CELLS * slot] ?? ABSENT;
  }

  startOf(slot: number): number {
    return this.cells[this.base + SLOT_CELLS * slot + 1] ?? 0;
  }

  endOf(slot: number): number {
    return this.cells[this.base + SLOT_CELLS * slot + 2] ?? 0;
  }

  note(slot: number, kind: number, start: number, end: number): void {
    const { cells } = this;
    const cell = this.base + SLOT_CELLS * slot;
    cells[cell] = kind;
    cells[cell + 1] = start;
    cells[cell + 2] = end;
  }

  copySlot(slot: number, source: Slots, sourceSlot: number): void {
    this.note(slot, source.kindOf(sourceSlot), source.startOf(sourceSlot), source.endOf(sourceSlot));
  }

  /** Gives one kind to the slots from `first` on. */
  fill(kind: number, first = 0): void {
    const { cells, base, slotCount } = this;
    for (let slot = first; slot < slotCount; slot++) cells[base + SLOT_CELLS * slot] = kind;
  }

  /** Makes room for a collection's elements. */
  protected grow(): void {
    const { cells } = this;
    this.slotCount = 2 * this.slotCount + 8;
    this.cells = new Int32Array(SLOT_CELLS * this.slotCount);
    this.cells.set(cells);
  }
}
