import { at } from "../../../runtime/types/at.ts";
import { sql } from "../../../runtime/types/data-type.ts";
import type { Condition } from "../../../runtime/node/jdbc/conditions.ts";
import type { Exact } from "../../../runtime/types/sql-value.ts";
import { exact } from "../../../runtime/values/exact.ts";
import { block, code, literal, local, runtimeType, type Code } from "../../../templates/code/index.ts";
import {
  lookupFunction,
  NEXT,
  sourceFunction,
  specObject,
  type SpecValues,
} from "../../../templates/connectors/endpoints.ts";
import { readSlot } from "../../../templates/formats/decode.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { buildRow, type RowShape } from "../../../templates/rows/row-shape.ts";
import { fieldsLiteral } from "../../../templates/rows/type-literal.ts";
import { unknownOptionColumn } from "../../diagnostics/catalogue/servers.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { INSERT_ONLY } from "../../plan/changelog-mode.ts";
import type { TableScan } from "../../plan/logical/common.ts";
import type { StoredColumn, StoredTable } from "../../plan/table.ts";
import type { TableSource } from "../connector.ts";
import { checkReadMetadata } from "../metadata.ts";
import { BOOLEAN, DURATION, integerFrom, NAME, oneOf, type OptionKind } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { JDBC_ENTRY_POINT, jdbcRuntime, type JdbcTable } from "./jdbc-table.ts";
import { allOf, conditionFor, conditionLiteral, isInteger } from "./pushdown.ts";

const LONG: OptionKind<Exact> = {
  expected: "a whole number",
  parse: (text) => (/^\s*-?\d{1,19}\s*$/.test(text) ? exact(BigInt(text)) : undefined),
};

export function jdbcSource({ table, driver, database, place }: JdbcTable, options: TableOptions): () => TableSource {
  const name = table.path[2];
  const range = readRange(table, options.within("scan.partition."));
  // MySQL's Java driver streams only when this is the least integer.
  const fetchSize = options.get("scan.fetch-size", integerFrom(-(2 ** 31))) ?? 0;
  // A scan always runs in a transaction of its own, on one thread of the job's choosing.
  options.get("scan.auto-commit", BOOLEAN);
  options.get("scan.parallelism", integerFrom(1));
  const pushes = options.get("filter.handling.policy", oneOf("always", "never")) !== "never";
  const retries = options.get("lookup.max-retries", integerFrom(0));
  const cache = readCache(options.within("lookup."));

  const filterOf = (scan: TableScan, extra?: Condition): Code | undefined => {
    const condition = allOf([extra, ...scan.filters.map((rex) => conditionFor(rex, scan.table.columns))]);
    return condition && conditionLiteral(condition);
  };
  const source: TableSource = {
    abilities: { bounded: true, changes: INSERT_ONLY, filters: pushes, limit: true, lookup: true },
    read(scan, output) {
      // The server may keep rows that the filters then drop, and those must not count towards the limit.
      const limit = scan.filters.length === 0 ? scan.limit : undefined;
      const key = sortKey(table);
      const parts = {
        driver,
        key: key && fieldsLiteral(key),
        where: filterOf(scan, range()),
        ...decodingOf(scan, output.row),
      };
      const spec = specObject({ ...database, limit, fetchRows: fetchSize > 0 ? fetchSize : undefined }, parts);
      return sourceFunction(name, place, output, code`${jdbcRuntime("jdbcSource")}(${NEXT}, ${CONTEXT}, ${spec})`);
    },
    lookup(scan, row, keys) {
      const key = fieldsLiteral(keys.map((field) => at(table.columns, at(scan.columns, field))));
      const spec = specObject(
        { ...database, retries, cache: cache() },
        { driver, key, where: filterOf(scan), ...decodingOf(scan, row) },
      );
      return lookupFunction(name, place, row, code`${jdbcRuntime("jdbcLookup")}(${CONTEXT}, ${spec})`);
    },
  };
  return () => {
    checkReadMetadata(table, new Map());
    return source;
  };
}

/** The runtime's `DecodingSpec`. */
function decodingOf(scan: TableScan, row: RowShape): Record<string, Code> {
  const record = local("record");
  const values = row.fields.map(({ type }, index) => readSlot(record, at(scan.columns, index), type));
  const parameter = values.length > 0 && block`${record}: ${runtimeType("DatabaseRecord", JDBC_ENTRY_POINT)}`;
  return {
    columns: literal(scan.columns.map((position) => at(scan.table.columns, position).name)),
    slots: literal(scan.columns),
    decode: code`(${parameter}): ${row.type} => (${buildRow(row, values)})`,
  };
}

/** A scan can go on after a key only if the server reads back exactly the key that it gave. */
function sortKey({ columns, primaryKey }: StoredTable): StoredColumn[] | undefined {
  const key = primaryKey.flatMap((name) => columns.filter((column) => column.name === name));
  return key.length > 0 && key.every(({ type }) => !/^(?:FLOAT|DOUBLE|BOOLEAN|ARRAY)$/.test(type.kind))
    ? key
    : undefined;
}

/** Flink divides the range among its tasks, and reads nothing outside it. We read it in one query. */
function readRange({ columns }: StoredTable, options: TableOptions): () => Condition | undefined {
  const given = [
    options.get("column", NAME),
    options.get("num", integerFrom(1)),
    options.get("lower-bound", LONG),
    options.get("upper-bound", LONG),
  ];
  return () => {
    if (given.every((value) => value === undefined)) return undefined;
    const [name, lower, upper] = [
      options.require("column", NAME),
      options.require("lower-bound", LONG),
      options.require("upper-bound", LONG),
    ];
    const column = columns.find((each) => each.name === name);
    if (column === undefined)
      throw unknownOptionColumn(
        options.spanOf("column"),
        options.fullKey("column"),
        name,
        columns.map((each) => each.name),
      );
    if (!isInteger(column.type) && column.type.kind !== "DECIMAL")
      throw unsupported(options.spanOf("column"), "dividing a scan by a column that is not an exact number");
    if (lower > upper) throw options.invalid("lower-bound", "no more than the upper bound");
    const type = sql.BIGINT;
    return {
      all: [
        { column: name, compare: ">=", value: lower, type },
        { column: name, compare: "<=", value: upper, type },
      ],
    };
  };
}

/** The runtime's `CacheSpec`, from today's options or the older `lookup.cache.*`. */
function readCache(options: TableOptions): () => SpecValues | undefined {
  const kind = options.get("cache", oneOf("NONE", "PARTIAL", "FULL"));
  const [partial, older] = [options.within("partial-cache."), options.within("cache.")];
  const olderRows = older.get("max-rows", integerFrom(-1)) ?? 0;
  const olderMillis = older.get("ttl", DURATION) ?? 10_000;
  const keepsMissing = [partial.get("cache-missing-key", BOOLEAN), older.get("caching-missing-key", BOOLEAN)];
  const forgetMissing = keepsMissing.includes(false) || undefined;
  const limits = {
    maxRows: partial.get("max-rows", integerFrom(1)),
    afterWriteMillis: partial.get("expire-after-write", DURATION),
    afterAccessMillis: partial.get("expire-after-access", DURATION),
  };
  return () => {
    if (kind === "FULL") throw unsupported(options.spanOf("cache"), "a full lookup cache for JDBC");
    if (olderRows > 0 && olderMillis > 0) return { maxRows: olderRows, afterWriteMillis: olderMillis, forgetMissing };
    if (kind !== "PARTIAL") return undefined;
    if (Object.values(limits).every((limit) => limit === undefined)) partial.require("max-rows", integerFrom(1));
    return { ...limits, forgetMissing };
  };
}
