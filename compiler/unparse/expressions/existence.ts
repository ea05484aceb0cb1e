// A plan tests for rows by joining a field that is TRUE or NULL, and asking whether it IS NOT NULL.
import { sql, type Sql } from "../text/sql.ts";

const tests = new WeakMap<Sql, Sql>();

/** That field, given the EXISTS that it stands for. */
export function marker(exists: Sql): Sql {
  const field = sql`CASE WHEN ${exists} THEN TRUE END`;
  tests.set(field, exists);
  return field;
}

export function existenceOf(field: Sql): Sql | undefined {
  return tests.get(field);
}
