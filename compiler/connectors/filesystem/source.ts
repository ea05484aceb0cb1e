import { at } from "../../../runtime/types/at.ts";
import { typeName } from "../../../runtime/types/type-name.ts";
import { block, code, commas, literal, local, nodeRuntime, type Code } from "../../../templates/code/index.ts";
import { lookupFunction, NEXT, sourceFunction, specObject } from "../../../templates/connectors/endpoints.ts";
import { readSlot } from "../../../templates/formats/decode.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { buildRow, readField, rowShape, type RowShape } from "../../../templates/rows/row-shape.ts";
import { isPrimitive } from "../../../templates/values/equality.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { isDeterministic } from "../../functions/properties.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { TableScan } from "../../plan/logical/common.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { and, conjuncts, renumber, usedFields } from "../../plan/rex.ts";
import type { StoredColumn } from "../../plan/table.ts";
import { readBadRecordOptions } from "../bad-records.ts";
import type { ConnectorEnvironment, TableSource } from "../connector.ts";
import { WHOLE_PATTERN } from "../java-pattern.ts";
import { castCode, checkReadMetadata } from "../metadata.ts";
import { DURATION, integerFrom, oneOf, SIZE } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { FILE_METADATA, readableMetadata, type FileTable } from "./file-table.ts";

export function fileSource(files: FileTable, options: TableOptions): () => TableSource {
  const { table, path, format, partitioning } = files;
  const name = table.path[2];
  const badRecords = readBadRecordOptions(table, options, format);
  const common = { path, ...badRecords, partitioning };
  const pattern = options.get("source.path.regex-pattern", WHOLE_PATTERN);
  const watchMillis = options.get("source.monitor-interval", DURATION);
  if (watchMillis === 0) throw options.invalid("source.monitor-interval", "more than zero");
  const splitBytes = options.get("source.split-size", SIZE);
  if (splitBytes === 0) throw options.invalid("source.split-size", "more than zero");
  const reloadMillis = options.get("lookup.join.cache.ttl", DURATION);
  // Compiling never reads a table's files, and a job chooses its own threads.
  options.get("source.report-statistics", oneOf("NONE", "ALL"));
  options.get("scan.parallelism", integerFrom(1));
  const insertOnly = !isUpdating(format.changes);
  // Dead letters are one log, in the order of the input.
  const divisible =
    insertOnly && watchMillis === undefined && !isStandardInput(path) && badRecords.deadLetterPath === undefined;

  const source: TableSource = {
    abilities: {
      bounded: watchMillis === undefined,
      changes: format.changes,
      filters: partitioning !== undefined || format.filters === true,
      limit: insertOnly,
      lookup: insertOnly,
    },
    divisible,
    read(scan, output, environment) {
      const parts = { pattern, wants: partitionFilter(scan, environment), decoder: decoderOf(files, scan, output.row) };
      const cutting = divisible && environment.inOrder === false && { anyOrder: true, splitBytes };
      const spec = specObject({ ...common, watchMillis, limit: scan.limit, ...cutting }, parts);
      return sourceFunction(
        name,
        `the files at '${path}'`,
        output,
        code`${nodeRuntime("fileSource")}(${NEXT}, ${CONTEXT}, ${spec})`,
      );
    },
  };
  const lookup: TableSource["lookup"] = (scan, row, keys, environment) => {
    const found = local("row");
    const key = keys.map((field) => readField(row, found, field));
    const composite = key.find(({ type }) => !isPrimitive(type));
    if (composite !== undefined)
      throw unsupported(scan.span ?? table.span, `looking up files by a key of type ${typeName(composite.type)}`);
    const keyOf = code`(${found}: ${row.type}) => [${commas(key.map((part) => part.code))}]`;
    const parts = { pattern, wants: partitionFilter(scan, environment), decoder: decoderOf(files, scan, row), keyOf };
    const spec = specObject({ ...common, reloadMillis: reloadMillis ?? watchMillis }, parts);
    return lookupFunction(name, `the files at '${path}'`, row, code`${nodeRuntime("fileLookup")}(${CONTEXT}, ${spec})`);
  };
  const partitions: TableSource["partitions"] = (output) => {
    const partition = local("partition");
    const emit = code`(${partition}) => ${NEXT}(${buildRow(output.row, [partition])})`;
    const list = code`${nodeRuntime("partitionSource")}(${emit}, ${CONTEXT}, ${literal(path)}, ${literal(partitioning ?? { keys: [] })})`;
    return sourceFunction(`partitions of ${name}`, `the folders at '${path}'`, output, list);
  };
  return () => {
    checkReadMetadata(table, readableMetadata(files));
    return { ...source, partitions, ...(insertOnly && { lookup }) };
  };
}

function isStandardInput(path: string): boolean {
  return path === "-" || path === "/dev/stdin";
}

/** The conditions that a partition's values alone decide, as a function of those. */
function partitionFilter({ table, filters }: TableScan, environment: ConnectorEnvironment): Code | undefined {
  const slots = table.columns.map(({ name }) => table.partitionKeys.indexOf(name));
  const conditions = filters
    .flatMap(conjuncts)
    .filter((rex) => isDeterministic(rex) && usedFields([rex]).every((column) => slots[column] !== -1));
  const used = usedFields(conditions);
  if (used.length === 0) return undefined;
  const partition = local("partition");
  const inputs = table.columns.map(({ name, type }) => ({ code: local(name), type }));
  const { setup, value } = environment.condition(and(conditions))(inputs);
  return code`(${partition}) => {
    ${used.map((column) => block`const ${at(inputs, column).code} = ${readSlot(partition, at(slots, column), at(inputs, column).type)};`)}
    ${setup}
    return ${value};
  }`;
}

/** The format's decoder, extended for each file if the rows take columns from its path or its metadata. */
function decoderOf({ table, format, stored, settings }: FileTable, scan: TableScan, row: RowShape): Code {
  const columns = scan.columns.map((position) => at(table.columns, position));
  const formatType = ({ metadata }: StoredColumn): StoredColumn["type"] | undefined =>
    metadata && format.metadata?.get(metadata.key);
  const decoded = columns.filter((column) => stored.includes(column) || formatType(column) !== undefined);
  const sources = decoded.map((column) => column.metadata?.key ?? stored.indexOf(column));
  const filters = storedFilters(scan, stored);
  if (columns.every((column) => stored.includes(column))) return format.decoder(row, sources, "files", filters);

  const record = rowShape(
    `${row.name} record`,
    decoded.map((column) => ({ name: column.name, type: formatType(column) ?? column.type })),
  );
  const [file, read] = [local("file"), local("row")];
  const constants: Code[] = [];
  const values = columns.map((column) => {
    const { name, type, metadata, span } = column;
    if (decoded.includes(column))
      return castCode(readField(record, read, decoded.indexOf(column)), type, settings, span);
    const fact = metadata && FILE_METADATA.get(metadata.key);
    const value = fact
      ? castCode({ code: fact.read(file), type: fact.type }, type, settings, span)
      : readSlot(code`${file}.partition`, table.partitionKeys.indexOf(name), type);
    const constant = local(name);
    constants.push(block`const ${constant} = ${value};`);
    return constant;
  });
  return code`(${constants.length > 0 && file}) => {
    ${constants}
    return ${nodeRuntime("extendRows")}(${format.decoder(record, sources, "files", filters)}, (${decoded.length > 0 && read}): ${row.type} => (${buildRow(row, values)}));
  }`;
}

/** The conditions that read only what the files hold, over those columns. */
function storedFilters({ table, filters }: TableScan, stored: readonly StoredColumn[]): RexNode[] {
  const positions = table.columns.map((column) => stored.findIndex(({ name }) => name === column.name));
  const conditions = filters
    .flatMap(conjuncts)
    .filter((rex) => usedFields([rex]).every((column) => positions[column] !== -1));
  return conditions.map((rex) => renumber(rex, (column) => at(positions, column)));
}
