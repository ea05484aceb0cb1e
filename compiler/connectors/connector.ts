import type { Code } from "../../templates/code/index.ts";
import type { Formula } from "../../templates/operators/computation.ts";
import type { Edge, RowShape } from "../../templates/rows/row-shape.ts";
import type { Settings } from "../catalog/settings.ts";
import type { Sink, TableScan } from "../plan/logical/common.ts";
import type { RexNode } from "../plan/rex-node.ts";
import type { SinkAbilities, SourceAbilities, StoredTable } from "../plan/table.ts";
import type { TableOptions } from "./options.ts";

/** Opens a table. It asks for every option that it knows before it returns, whichever way the table will be used. */
export type ConnectorFactory = (table: StoredTable, options: TableOptions, settings: Settings) => Connector;

/** The ways in which a table can be used. Each checks what only that use needs. */
export interface Connector {
  source?(): TableSource;
  sink?(): TableSink;
}

/** A table that can be read, with its options checked. */
export interface TableSource {
  readonly abilities: SourceAbilities;
  /**
   * Whether a copy of the source may run on each thread, reading only its `Share`. The changes to one key must then all
   * come from one copy, in their order.
   */
  readonly divisible?: boolean;
  /** A `SourceFactory` that emits `output`, whose fields are the scan's. */
  read(scan: TableScan, output: Edge, environment: ConnectorEnvironment): Code;
  /**
   * A `LookupFactory` that finds rows of `row`, whose fields are the scan's, by the fields at `keys`. Present exactly
   * when `abilities.lookup` is.
   */
  lookup?(scan: TableScan, row: RowShape, keys: readonly number[], environment: ConnectorEnvironment): Code;
  /** A `SourceFactory` of the table's partitions as they are when it runs: one STRING, such as `yr=2024/city=Riga`. */
  partitions?(output: Edge): Code;
}

/** A table that can be written, with its options checked. */
export interface TableSink {
  readonly abilities: SinkAbilities;
  /** Whether a copy of the sink may run on each thread. If the table has a primary key, each key goes to one copy. */
  readonly divisible?: boolean;
  /** A `SinkFactory` that takes `input`. Its fields are in the order of the table's columns, under any names. */
  write(sink: Sink, input: Edge, environment: ConnectorEnvironment): Code;
}

export interface ConnectorEnvironment {
  readonly settings: Settings;
  /** Whether each file or partition must be read from start to end by one cursor. It must, unless this is false. */
  readonly inOrder?: boolean;
  /** Compiles a pushed-down filter. The value is a `boolean`: whether the condition is TRUE. */
  condition(rex: RexNode): Formula;
}
