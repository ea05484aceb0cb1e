// From a logical plan, as analysis leaves it, to a SELECT.
import type { RelNode } from "../../plan/rel-node.ts";
import type { Context } from "../context.ts";
import { tableRead } from "../declarations/table-read.ts";
import { columnNames, nested, selectAll, type NamedSource, type Select } from "../text/select.ts";
import { aggregate, windowAggregate } from "./grouping.ts";
import { join, temporalJoin, unnest } from "./joins.ts";
import { match } from "./match.ts";
import { over } from "./over.ts";
import { expandAsUnion, offsetAsRank, rankAsOver } from "./rewrites.ts";
import { sharedNodes } from "./sharing.ts";
import { filter, project, setOperation, sort, union, values } from "./simple.ts";
import { correlate, filteringJoin } from "./subqueries.ts";
import { windowTable } from "./window-function.ts";

/** The context for one statement. */
export function contextFor(root: RelNode, surroundings: Pick<Context, "mode" | "appends" | "declared">): Context {
  const common = new Map<RelNode, NamedSource>();
  const input = (rel: RelNode, context: Context): Select => {
    const { label } = rel;
    if (tableRead(rel)) return query(rel, context);
    if (!context.shared.has(rel)) return label === undefined ? query(rel, context) : nested(query(rel, context), label);
    const source = common.get(rel) ?? { kind: "Common", name: label ?? "shared", select: query(rel, context) };
    common.set(rel, source);
    const names = namesOf(rel);
    return { ...selectAll({ source, alias: source.name, columns: columnNames(names) }), names };
  };
  return { ...surroundings, outer: new Map(), shared: new Set(sharedNodes(root)), query, input };
}

function query(rel: RelNode, context: Context): Select {
  return { ...(tableRead(rel) ? selectAll(context.declared(rel)) : byKind(rel, context)), names: namesOf(rel) };
}

function namesOf({ fields }: RelNode): string[] {
  return fields.map(({ name }) => name);
}

function byKind(rel: RelNode, context: Context): Select {
  switch (rel.kind) {
    case "Values":
      return values(rel, context);
    case "Filter":
      return filter(rel, context);
    case "Project":
      return project(rel, context);
    case "Sort":
      return sort(rel.offset > 0 && rel.fetch === undefined ? offsetAsRank(rel) : rel, context);
    case "Rank":
      return query(rankAsOver(rel), context);
    case "Expand":
      return query(expandAsUnion(rel), context);
    case "Union":
      return union(rel, "UNION ALL", context);
    case "SetOperation":
      return setOperation(rel, context);
    case "Join":
      return rel.joinType === "semi" || rel.joinType === "anti"
        ? filteringJoin(rel, context)
        : join(rel, rel.joinType, context);
    case "TemporalJoin":
      return temporalJoin(rel, context);
    case "Unnest":
      return unnest(rel, context);
    case "Correlate":
      return correlate(rel, context);
    case "Aggregate":
      return aggregate(rel, context);
    case "WindowAggregate":
      return windowAggregate(rel, context);
    case "WindowTable":
      return windowTable(rel, context);
    case "Over":
      return over(rel, context);
    case "Match":
      return match(rel, context);
    default:
      throw new TypeError(`a ${rel.kind} is no part of a logical query`);
  }
}
