import { code, commas, local } from "../../../templates/code/index.ts";
import { sinkFunction, specObject } from "../../../templates/connectors/endpoints.ts";
import { CONTEXT } from "../../../templates/operators/operator-function.ts";
import { readFields } from "../../../templates/rows/row-shape.ts";
import { fieldsLiteral } from "../../../templates/rows/type-literal.ts";
import { INSERT_ONLY, UPSERTS } from "../../plan/changelog-mode.ts";
import type { TableSink } from "../connector.ts";
import { checkWrittenMetadata } from "../metadata.ts";
import { DURATION, integerFrom } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { jdbcRuntime, type JdbcTable } from "./jdbc-table.ts";

export function jdbcSink({ table, driver, database, place }: JdbcTable, options: TableOptions): () => TableSink {
  const columns = table.columns.filter(({ metadata }) => metadata === undefined);
  const key = table.primaryKey.map((name) => columns.findIndex((column) => column.name === name));
  const settings = {
    ...database,
    retries: options.get("sink.max-retries", integerFrom(0)),
    flushRows: options.get("sink.buffer-flush.max-rows", integerFrom(0)),
    flushMillis: options.get("sink.buffer-flush.interval", DURATION),
    key: key.length > 0 ? key : undefined,
  };
  // A job chooses its own threads.
  options.get("sink.parallelism", integerFrom(1));

  const write: TableSink["write"] = (_, input) => {
    const row = local("row");
    const values = code`(${row}: ${input.row.type}) => [${commas(readFields(input.row, row).map((field) => field.code))}]`;
    const spec = specObject(settings, { driver, columns: fieldsLiteral(columns), values });
    return sinkFunction(table.path[2], place, input, code`${jdbcRuntime("jdbcSink")}(${CONTEXT}, ${spec})`);
  };
  return () => {
    checkWrittenMetadata(table, new Map());
    return { abilities: { accepts: key.length > 0 ? UPSERTS : INSERT_ONLY, overwrite: false }, divisible: true, write };
  };
}
