import type { Exact } from "../types/sql-value.ts";

/** How the rows of an edge reach the copies of its consumer. On one thread, every edge is a direct call instead. */
export type Shipping<Row = unknown> =
  | { readonly strategy: "hash"; readonly packing: Packing<Row>; hash(row: Row): number }
  | { readonly strategy: "singleton" | "broadcast"; readonly packing: Packing<Row> };

/** How one kind of row is put in a batch for another thread, and taken out again in the same order. It is generated. */
export interface Packing<Row> {
  pack(row: Row, batch: Packer): void;
  unpack(batch: Unpacker): Row;
}

export interface Packer {
  number(value: Exact | null): void;
  boolean(value: boolean | null): void;
  text(value: string | null): void;
  /** Bytes, or an array, a map or a row. */
  nested(value: unknown): void;
}

/** Each gives back what was packed, so its caller knows whether that can be NULL. */
export interface Unpacker {
  integer<Value extends Exact | null>(): Value;
  float<Value extends number | null>(): Value;
  boolean<Value extends boolean | null>(): Value;
  text<Value extends string | null>(): Value;
  nested<Value>(): Value;
}
