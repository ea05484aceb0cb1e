// A table's options as Flink takes them.
import { quoted } from "../../../runtime/job/printable.ts";
import { FILE_METADATA } from "../../connectors/filesystem/file-table.ts";
import { isHostTable } from "../../connectors/host-table.ts";
import { modernOptions } from "../../connectors/legacy-options.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import { mapIndependently } from "../../diagnostics/error-list.ts";
import { isExportReference } from "../../extensions/reference.ts";
import type { StoredTable, TableOption } from "../../plan/table.ts";
import { withoutGlob } from "./glob.ts";

const ANY = /(?:)/;
const NONE = /(?!)/;
const FALSE = /^false$/i;

/** The options that only we have, each with the values that say what Flink does anyway. Any other is refused. */
const OURS: readonly (readonly [key: RegExp, harmless: RegExp])[] = [
  [/^statistics\.|^max-record-size$|^lookup\.join\.cache\.ttl$|^sink\.accept-lost-transaction$/, ANY],
  [/(?:csv|json|raw)\.strict$|avro-confluent\.retry\.timeout$/, ANY],
  [/^dead-letter\.path$|csv\.(?:true|false)-literals$/, NONE],
  [/^sink\.compression$/, /^none$/i],
  [/(?:csv|json)\.charset$/, /^utf-?8$/i],
  [/(?:csv|json)\.date-order$/, /^ymd$/i],
  [/json\.layout$/, /^lines$/i],
  [/csv\.(?:header|ignore-first-line|ignore-leading-spaces|ignore-blank-lines|escape-formulas)$/, FALSE],
  [/raw\.ignore-parse-errors$/, FALSE],
  [/csv\.skip-lines$/, /^0+$/],
  [/csv\.decimal-separator$/, /^\.$/],
  [/csv\.timestamp-format\.standard$/, /^SQL$/i],
];

export function isOurOption({ key }: TableOption): boolean {
  return OURS.some(([pattern]) => pattern.test(key));
}

/** It throws for all that Flink has no equivalent of. */
export function flinkOptions(table: StoredTable): TableOption[] {
  if (isHostTable(table)) {
    const hint = "a program supplies its rows here; give it a connector, or use fromValues";
    throw notOnFlink(table.span, `the table ${quoted(table.path[2])}, which has no connector,`, hint);
  }
  const options = mapIndependently(modernOptions(table.options), lowered).flat();
  if (valueOf(options, "connector") !== "filesystem") return options;
  for (const { metadata, span } of table.columns)
    if (metadata && !FILE_METADATA.has(metadata.key))
      throw notOnFlink(span, `the metadata ${quoted(metadata.key)} of a file`);
  const path = options.find(({ key }) => key === "path");
  if (path?.value === "-") throw notOnFlink(path.span, "the path '-', for standard input or output,");
  return withoutGlob(options);
}

/** Says what we assume where Flink assumes otherwise. */
export function withOurDefaults(options: readonly TableOption[], isRead: boolean): TableOption[] {
  if (!valueOf(options, "connector")?.endsWith("kafka")) return [...options];
  const isTransactional = valueOf(options, "sink.delivery-guarantee")?.toLowerCase() === "exactly-once";
  const defaults = [
    ...(isRead ? [{ key: "properties.isolation.level", value: "read_committed" }] : []),
    ...(isTransactional ? [{ key: "properties.transaction.timeout.ms", value: "900000" }] : []),
  ];
  return [...options, ...defaults.filter(({ key }) => valueOf(options, key) === undefined)];
}

export function valueOf(options: readonly TableOption[], key: string): string | undefined {
  return options.find((option) => option.key === key)?.value;
}

function lowered(option: TableOption): TableOption[] {
  const { key, value, span } = option;
  const role = /^(connector)$|^(?:key\.|value\.)?(format)$/.exec(key)?.slice(1).join("");
  if (role && isExportReference(value)) throw notOnFlink(span, `the TypeScript ${role} ${quoted(value, Infinity)}`);
  const harmless = OURS.find(([pattern]) => pattern.test(key))?.[1];
  if (harmless === undefined) return [option];
  if (harmless.test(value)) return [];
  throw notOnFlink(span, `the option ${quoted(key)}${harmless === NONE ? "" : ` = ${quoted(value)}`}`);
}
