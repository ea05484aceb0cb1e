import { at } from "../../../runtime/types/at.ts";
import type { CatalogColumn, CatalogTable } from "../../catalog/objects.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import type { TableOption } from "../../plan/table.ts";
import { quoteString } from "../../syntax/respell.ts";
import type { Context } from "../context.ts";
import { expression } from "../expressions/expression.ts";
import { printExpression } from "../text/print.ts";
import { declaredTypeText, nameList, nameText, optionText } from "../text/quoting.ts";
import { sql } from "../text/sql.ts";
import type { TableRead } from "./table-read.ts";

/** A CREATE TABLE up to its options. A table that is never read needs no computed columns and no watermark. */
export function tableHeading(name: string, table: CatalogTable, read: TableRead | undefined, context: Context): string {
  const { columns, watermark, primaryKey, partitionKeys } = table;
  const stored = columns.filter((column) => column.expression === undefined);
  const over = (row: readonly CatalogColumn[], rex: RexNode): string =>
    printExpression(
      expression(
        rex,
        row.map((column) => sql`${nameText(column.name)}`),
        context,
      ),
    );
  const elements = columns.flatMap((column, index) => {
    const computed = read?.columns && column.expression && `AS ${over(stored, at(read.columns, index))}`;
    const definition = column.expression ? computed : storedColumn(column);
    return definition ? [`${nameText(column.name)} ${definition}${commentClause(column.comment)}`] : [];
  });
  if (watermark && read?.watermark)
    elements.push(`WATERMARK FOR ${nameText(watermark.column)} AS ${over(columns, read.watermark)}`);
  if (primaryKey) elements.push(`PRIMARY KEY ${nameList(primaryKey.columns)} NOT ENFORCED`);
  const partitions = partitionKeys.length > 0 ? ` PARTITIONED BY ${nameList(partitionKeys)}` : "";
  const heading = `CREATE ${table.temporary ? "TEMPORARY " : ""}TABLE ${nameText(name)} ${block(elements)}`;
  return heading + commentClause(table.comment) + partitions;
}

export function createTable(heading: string, options: readonly TableOption[]): string {
  return `${heading} WITH ${block(options.map(optionText))}`;
}

function storedColumn({ name, type, metadata }: CatalogColumn): string {
  if (metadata === undefined) return declaredTypeText(type);
  const key = metadata.key === name ? "" : ` FROM ${quoteString(metadata.key)}`;
  return `${declaredTypeText(type)} METADATA${key}${metadata.virtual ? " VIRTUAL" : ""}`;
}

function commentClause(comment: string | undefined): string {
  return comment ? ` COMMENT ${quoteString(comment)}` : "";
}

function block(items: readonly string[]): string {
  return `(\n  ${items.join(",\n  ")}\n)`;
}
