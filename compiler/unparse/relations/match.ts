import { WHOLE_MATCH } from "../../../runtime/patterns/matched-rows.ts";
import { at } from "../../../runtime/types/at.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { Match, MatchValue, MatchVariable } from "../../plan/logical/match.ts";
import { isCall, isLiteral } from "../../plan/rex.ts";
import type { Context } from "../context.ts";
import { aggregateCall } from "../expressions/aggregate-call.ts";
import { expression } from "../expressions/expression.ts";
import { dayTimeInterval } from "../expressions/interval.ts";
import { nameText } from "../text/quoting.ts";
import { columnNames, derivedTable, selectAll, wholeTable, type Select, type Table } from "../text/select.ts";
import { call, list, sql, type Sql } from "../text/sql.ts";
import { withTime } from "./row-time.ts";
import { direction } from "./simple.ts";

export function match(rel: Match, context: Context): Select {
  const { partitionKeys, variables, withinMillis } = rel;
  const { select, field } = withTime(rel.input, rel.time, context);
  const input = inputTable(select);
  const name = (index: number): string => nameText(at(input.columns, index));
  const keys = partitionKeys.map((key) => at(input.columns, key));
  const measureNames = columnNames(
    rel.fields.slice(keys.length).map((each) => each.name),
    keys,
  );
  const values = rel.values.map((value) => matchValue(value, rel, input, name(field), context));

  const ties = rel.collation.filter(({ index }) => index !== field).map((key) => name(key.index) + direction(key));
  const measures = rel.measures.map((rex, index) => {
    const value = isCall(rex, "PROCTIME") ? "MATCH_PROCTIME()" : expression(rex, values, context);
    return sql`${value} AS ${nameText(at(measureNames, index))}`;
  });
  const defined = variables.filter(({ condition }) => !isLiteral(condition, true));
  const definitions = (defined.length > 0 ? defined : variables.slice(0, 1)).map(
    (variable) => sql`${nameText(variable.name)} AS ${expression(variable.condition, values, context)}`,
  );
  const within = withinMillis === undefined ? "" : ` WITHIN ${dayTimeInterval(withinMillis)}`;
  const clauses = [
    ...(keys.length > 0 ? [sql`PARTITION BY ${list(keys.map(nameText))}`] : []),
    sql`ORDER BY ${list([name(field), ...ties])}`,
    ...itemByItem("MEASURES", measures),
    sql`AFTER MATCH SKIP ${skip(rel)}`,
    sql`PATTERN (${list(
      variables.map((variable) => nameText(variable.name) + quantifier(variable)),
      " ",
    )})${within}`,
    ...itemByItem("DEFINE", definitions),
  ];
  return selectAll({ source: { kind: "Match", input, clauses }, alias: "m", columns: [...keys, ...measureNames] });
}

function inputTable(select: Select): Table {
  const whole = wholeTable(select);
  if (whole && ["Declared", "Common", "Derived"].includes(whole.source.kind)) return whole;
  return { ...derivedTable(select), source: { kind: "Derived", select, lateral: false } };
}

function itemByItem(keyword: string, items: readonly Sql[]): Sql[] {
  if (items.length <= 1) return items.map((item) => sql`${keyword} ${item}`);
  return [sql`${keyword}`, ...items.map((item, index) => sql`  ${item}${index < items.length - 1 ? "," : ""}`)];
}

function matchValue(value: MatchValue, { variables }: Match, input: Table, time: string, context: Context): Sql {
  if (value.kind === "time") return call("MATCH_ROWTIME", value.type.kind === "TIMESTAMP_LTZ" ? [time] : []);
  const prefix = value.variable === WHOLE_MATCH ? "" : `${nameText(at(variables, value.variable).name)}.`;
  const row = input.columns.map((name) => sql`${prefix}${nameText(name)}`);
  if (value.kind === "aggregate") {
    const { name, distinct, user, span } = value.call;
    if (distinct) throw notOnFlink(span, "DISTINCT in an aggregate of MATCH_RECOGNIZE");
    if (!user && name.startsWith("JSON_")) throw notOnFlink(span, `${name} in MATCH_RECOGNIZE`);
    return aggregateCall(value.call, row, { star: `${prefix}*`, filters: false }, context);
  }
  const { kind, offset, field } = value;
  if (kind === "last" && offset === 0) return at(row, field);
  return call(kind.toUpperCase(), offset === 0 ? [at(row, field)] : [at(row, field), String(offset)]);
}

function skip({ skip: after, variables }: Match): string {
  if ("variable" in after) return `TO ${after.to.toUpperCase()} ${nameText(at(variables, after.variable).name)}`;
  return after.to === "next row" ? "TO NEXT ROW" : "PAST LAST ROW";
}

function quantifier({ min, max, greedy }: MatchVariable): string {
  if (min === max) return min === 1 ? "" : `{${min}}`;
  if (max === 1) return "?";
  const counts = max < Infinity ? `{${min},${max}}` : min > 1 ? `{${min},}` : min === 1 ? "+" : "*";
  return greedy ? counts : `${counts}?`;
}
