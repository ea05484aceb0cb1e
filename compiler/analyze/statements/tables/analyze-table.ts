import { storedTable } from "../../../catalog/objects.ts";
import { notPhysical } from "../../../diagnostics/catalogue/statements.ts";
import { unsupported } from "../../../diagnostics/diagnostic.ts";
import { INSERT_ONLY } from "../../../plan/changelog-mode.ts";
import type { Sink } from "../../../plan/logical/common.ts";
import { call } from "../../../syntax/builders/expressions.ts";
import { selectAll } from "../../../syntax/builders/queries.ts";
import type { SqlAnalyzeTable, SqlCall, SqlName, SqlSelect } from "../../../syntax/nodes/index.ts";
import type { JobOperation } from "../../operation.ts";
import { analyzeQuery } from "../../query/query.ts";
import type { Session } from "../../session.ts";
import { checkDistinct } from "../distinct-names.ts";
import { lookUp } from "../objects.ts";
import { findColumn, isPhysical } from "./columns.ts";
import { staticPartition } from "./insert.ts";

/** A batch job, whatever the mode, that counts a table's rows and values and saves the counts. */
export function analyzeTable(statement: SqlAnalyzeTable, session: Session): JobOperation {
  const { span, partition, columns } = statement;
  const table = lookUp("table", statement.table, session);
  if (staticPartition(table, partition, session).length > 0) {
    throw unsupported(span, "ANALYZE TABLE for one partition", "leave out PARTITION to analyse the whole table");
  }
  const names =
    columns === "ALL" ? table.columns.filter(isPhysical).map(({ name }) => ({ text: name, span })) : columns;
  checkDistinct("column", names);
  const unfit = names.find((name) => !isPhysical(findColumn(table.columns, name)));
  if (unfit) throw notPhysical(unfit.span, "ANALYZE TABLE", unfit.text);
  const settings = { ...session.settings, mode: "batch" } as const;
  const input = analyzeQuery(countingQuery(statement, names), { ...session, settings });
  const sink: Sink = {
    kind: "Sink",
    fields: input.fields,
    input,
    table: { ...storedTable(table), columns: input.fields, primaryKey: [], partitionKeys: [] },
    abilities: { accepts: INSERT_ONLY, overwrite: false },
    overwrite: false,
    staticPartition: [],
    statistics: { file: settings.statisticsFile, columns: names.map(({ text }) => text) },
    span,
  };
  const { configuration } = session;
  return { kind: "Job", name: `analyze_${table.path.join(".")}`, roots: [sink], settings, configuration, span };
}

function countingQuery({ table, span }: SqlAnalyzeTable, columns: readonly SqlName[]): SqlSelect {
  const item = (text: string, expression: SqlCall) =>
    ({ kind: "SelectItem", span, expression, alias: { text, span } }) as const;
  const rows = item("rows", { ...call(span, "COUNT", []), star: { kind: "Star", span, qualifier: undefined } });
  const values = columns.flatMap((column) => {
    const count = call(span, "COUNT", [{ kind: "Identifier", span, parts: [column] }]);
    return [item(`distinct_${column.text}`, { ...count, distinct: true }), item(`present_${column.text}`, count)];
  });
  const all = selectAll(span, { kind: "Table", span, name: table, hints: [], asOf: undefined });
  return { ...all, items: [rows, ...values] };
}
