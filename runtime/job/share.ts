import { mixHash } from "../values/hash.ts";

/** On several threads a step has a copy on each. This says which part of the step's work one copy has. */
export interface Share {
  /** From 0. */
  readonly index: number;
  readonly count: number;
  /**
   * Runs `decide` in the first copy alone, and gives every copy its result, which must be plain data. All copies must
   * ask, once for each topic and in the same order.
   */
  agree<Decision>(topic: string, decide: () => Promise<Decision>): Promise<Decision>;
  /** Gives every copy the plain data that each has brought, in their order. All copies must ask, as for `agree`. */
  gather<Value>(topic: string, value: Value): Promise<readonly Value[]>;
  /** The next of 0, 1, 2 and so on. Each number goes to the copy that asks first. */
  ticket(): number;
}

/** The share of a step that has one copy. */
export function wholeShare(): Share {
  let tickets = 0;
  return {
    index: 0,
    count: 1,
    agree: (_, decide) => decide(),
    gather: async (_, value) => [value],
    ticket: () => tickets++,
  };
}

const KEY_GROUP_BITS = 10;

/** Keys fall into this many groups, and each copy of an operator has a run of them. So no job has more threads. */
export const KEY_GROUPS = 2 ** KEY_GROUP_BITS;

/** The copy that has the keys with this hash. It is mixed again, so that a copy's keys still spread over its tables. */
export function ownerOf(hash: number, copies: number): number {
  return ((mixHash(hash, KEY_GROUPS) >>> (32 - KEY_GROUP_BITS)) * copies) >>> KEY_GROUP_BITS;
}

export function owns({ index, count }: Share, hash: number): boolean {
  return count === 1 || ownerOf(hash, count) === index;
}
