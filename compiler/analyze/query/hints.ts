import { parseDuration } from "../../../runtime/job/duration.ts";
import { ignoredHint, invalidStateTtl, unknownHintedTable } from "../../diagnostics/catalogue/query.ts";
import type { Warn } from "../../diagnostics/diagnostic.ts";
import type { Join } from "../../plan/logical/relational.ts";
import type { SqlHint } from "../../syntax/nodes/index.ts";
import type { Namespace } from "../expression/namespace.ts";

/** These choose among ways to get one result, which is the optimizer's business. Only BROADCAST sways it. */
const JOIN_STRATEGIES = new Set(["BROADCAST", "SHUFFLE_HASH", "SHUFFLE_MERGE", "NEST_LOOP"]);

/** How many milliseconds the state of each table's rows lasts, by the name that FROM gives the table. */
export type StateTtls = ReadonlyMap<string, number>;

export function warnOfIgnoredHints(hints: readonly SqlHint[], heeded: string, warn: Warn): void {
  for (const { name, span } of hints) if (name !== heeded && !JOIN_STRATEGIES.has(name)) warn(ignoredHint(span, name));
}

export function stateTtlsOf(hints: readonly SqlHint[]): StateTtls {
  const ttls = new Map<string, number>();
  for (const { options, span } of hints.filter(({ name }) => name === "STATE_TTL")) {
    if (options.length === 0) throw invalidStateTtl(span);
    for (const option of options) {
      const millis = parseDuration(option.value);
      if (millis === undefined) throw invalidStateTtl(option.span);
      ttls.set(option.key, millis);
    }
  }
  return ttls;
}

export function checkHintedTables(hints: readonly SqlHint[], { tables }: Namespace): void {
  const known = tables.flatMap(({ path }) => path.slice(-1));
  for (const { key, span } of hints.flatMap(({ name, options }) => (name === "STATE_TTL" ? options : [])))
    if (!known.includes(key)) throw unknownHintedTable(span, key, known);
}

/** The `stateTtl` of a node with these inputs. A hint names a table, so it says nothing of an input that is a join. */
export function stateTtlFor(inputs: readonly Namespace[], ttls: StateTtls): (number | undefined)[] | undefined {
  const found = inputs.map(({ tables: [table, other] }) => (other ? undefined : ttls.get(table?.path.at(-1) ?? "")));
  return found.some((ttl) => ttl !== undefined) ? found : undefined;
}

/** The names of the tables that are to be copied to every thread. */
export function broadcastsOf(hints: readonly SqlHint[]): readonly string[] {
  return hints.flatMap(({ name, values }) => (name === "BROADCAST" ? values : []));
}

/** Of two sides that are both named, the one that is named first. */
export function broadcastSide(left: Namespace, right: Namespace, names: readonly string[]): Join["broadcast"] {
  const is = ({ tables: [table, other] }: Namespace, name: string): boolean => !other && table?.path.at(-1) === name;
  const name = names.find((each) => is(left, each) || is(right, each));
  return name === undefined ? undefined : is(left, name) ? "left" : "right";
}
