import type { SqlValue } from "../types/sql-value.ts";
import type { OperatorContext } from "./operator.ts";

/** Finds a table's rows by key. It opens and closes itself through the context's hooks. */
export type LookupFactory<Row> = (context: OperatorContext) => Lookup<Row>;

/** A key is a value for each key column, none of them NULL. */
export interface Lookup<Row> {
  /** Gives the matching rows for each key, in the keys' order. */
  (keys: readonly (readonly SqlValue[])[]): Promise<readonly (readonly Row[])[]>;
  /** Set for a table that stays in memory once it is open, so that no row need wait for a batch. */
  readonly atOnce?: (key: readonly SqlValue[]) => readonly Row[];
}
