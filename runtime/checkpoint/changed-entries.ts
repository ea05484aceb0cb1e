import type { HashTable } from "../state/hash-table.ts";

const NO_MARKS = new Uint8Array(0);

/**
 * Which entries of a table may have changed since the last checkpoint. New entries are those at the table's end, so only
 * the use of an older one has to be noted.
 */
export class ChangedEntries<Key, Value> {
  readonly #table: HashTable<Key, Value>;
  /** The entries before this position are in a checkpoint. */
  #stored = 0;
  /** Those of them that have been used: as a list, and as a 1 at each position. */
  #touched: number[] = [];
  #marks = NO_MARKS;

  constructor(table: HashTable<Key, Value>) {
    this.#table = table;
  }

  isStored(position: number): boolean {
    return position < this.#stored;
  }

  touch(position: number): void {
    if (position >= this.#stored || this.#marks[position] !== 0) return;
    this.#marks[position] = 1;
    this.#touched.push(position);
  }

  /** Visits every entry, or the changed ones, which then count as stored. New ones come in the table's order. */
  save(whole: boolean, visit: (key: Key, value: Value) => void): void {
    const table = this.#table;
    const visitAt = (position: number): void => {
      const key = table.keyAt(position);
      const value = table.valueAt(position);
      if (key !== undefined && value !== undefined) visit(key, value);
    };
    if (!whole) for (const position of this.#touched) visitAt(position);
    for (let position = whole ? 0 : this.#stored; position < table.end; position++) visitAt(position);
    this.markStored();
  }

  /** Says that a checkpoint has the table as it now is. */
  markStored(): void {
    this.#stored = this.#table.end;
    if (this.#marks.length < this.#stored) this.#marks = new Uint8Array(2 * this.#stored);
    else for (const position of this.#touched) this.#marks[position] = 0;
    this.#touched = [];
  }

  /** Compacts the table, and moves the marks with the entries. Nothing else may compact it. */
  compact(): void {
    const [marks, stored] = [this.#marks, this.#stored];
    this.#touched = [];
    this.#stored = 0;
    for (let position = 0; position < stored; position++) {
      const isTouched = marks[position] === 1;
      marks[position] = 0;
      if (this.#table.keyAt(position) === undefined) continue;
      this.#stored++;
      if (isTouched) this.touch(this.#stored - 1);
    }
    this.#table.compact();
  }
}
