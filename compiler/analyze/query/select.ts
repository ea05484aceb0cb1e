import { at } from "../../../runtime/types/at.ts";
import { distinct } from "../../plan/aggregates.ts";
import { ONE_ROW } from "../../plan/builders.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { SqlSelect } from "../../syntax/nodes/index.ts";
import type { Context } from "../expression/context.ts";
import { analyzeExpression } from "../expression/expression.ts";
import { Namespace } from "../expression/namespace.ts";
import { PlanBuilder } from "../expression/plan-builder.ts";
import { rowScope, type Scope } from "../expression/scope.ts";
import { analyzeFrom } from "../from/from.ts";
import { applyCondition } from "./condition.ts";
import { applyGrouping } from "./grouping.ts";
import { broadcastsOf, checkHintedTables, stateTtlFor, stateTtlsOf, warnOfIgnoredHints } from "./hints.ts";
import { orderKeys, sorted, sortedDistinct, type Ordering } from "./order-by.ts";
import { applyWindows } from "./over.ts";
import { Projection } from "./projection.ts";
import { selectItems, withAliases } from "./select-list.ts";
import { namedWindows } from "./window.ts";

/** The clauses take effect in SQL's order: FROM, WHERE, GROUP BY, HAVING, OVER, QUALIFY, SELECT, DISTINCT, ORDER BY. */
export function analyzeSelect(select: SqlSelect, ordering: Ordering | undefined, context: Context): RelNode {
  const rows = fromScope(select, context);
  const items = selectItems(select, rows);
  if (select.where) applyCondition(select.where, { ...rows, clause: "WHERE" });

  const selected = items.flatMap(({ expression }) => expression ?? []);
  const sortedBy = (ordering?.orderBy ?? []).map(({ expression }) => expression);
  const groups = applyGrouping(select, items, sortedBy, rows);
  const windows = namedWindows(select.windows);
  const scope = applyWindows(selected, windows, items, groups.scope);
  const values = items.map((item) =>
    item.expression ? analyzeExpression(item.expression, scope) : groups.regroup(item.value, item),
  );
  const seeingAliases = (clause: string): Scope =>
    withAliases({ ...scope, clause }, items, (index) => at(values, index));

  const sorting = applyWindows(sortedBy, windows, [], seeingAliases("ORDER BY"));
  const keys = ordering ? orderKeys(ordering, values, sorting) : [];
  if (select.qualify)
    applyCondition(select.qualify, applyWindows([select.qualify], windows, [], seeingAliases("QUALIFY")));

  const projection = new Projection();
  items.forEach(({ name }, index) => projection.append(at(values, index), name));
  const { rel } = scope.plan;
  if (!select.distinct) return sorted(rel, projection, keys, ordering, select.span);
  const unique = {
    ...distinct(projection.over(rel), select.span),
    stateTtl: stateTtlFor([rows.namespace], rows.context.stateTtls),
  };
  return sortedDistinct(unique, projection, keys, ordering);
}

function fromScope({ from, items, hints }: SqlSelect, around: Context): Scope {
  warnOfIgnoredHints(hints, "STATE_TTL", around.session.warn);
  const context = { ...around, stateTtls: stateTtlsOf(hints), broadcasts: broadcastsOf(hints) };
  const { rel, namespace } = from ? analyzeFrom(from, context) : { rel: ONE_ROW, namespace: Namespace.of([]) };
  checkHintedTables(hints, namespace);
  const aliases = items.flatMap((item) => (item.kind === "SelectItem" && item.alias ? [item.alias.text] : []));
  return { ...rowScope(new PlanBuilder(rel), namespace, context, "SELECT"), hiddenAliases: new Set(aliases) };
}
