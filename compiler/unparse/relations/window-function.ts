import type { Window } from "../../../runtime/time/window.ts";
import { at } from "../../../runtime/types/at.ts";
import { isCorrelated } from "../../plan/correlation.ts";
import type { WindowTable } from "../../plan/logical/time.ts";
import type { Context } from "../context.ts";
import { dayTimeInterval } from "../expressions/interval.ts";
import { nameList, nameText } from "../text/quoting.ts";
import { columnNames, selectAll, wholeTable, type Select, type Source, type Table } from "../text/select.ts";
import { withTime } from "./row-time.ts";

const ADDED = ["window_start", "window_end", "window_time"];

/** `TABLE(TUMBLE(TABLE bids, DESCRIPTOR(ts), ...))` and its kin. */
export function windowTable(rel: WindowTable, context: Context): Select {
  const { window, partitionKeys } = rel;
  const { select, field } = withTime(rel.input, rel.time, context);
  const input = tableArgument(select, !isCorrelated(rel));
  const keys = partitionKeys.map((key) => at(input.columns, key));
  const partition = keys.length === 1 ? nameText(at(keys, 0)) : nameList(keys);
  const operands = [`DESCRIPTOR(${nameText(at(input.columns, field))})`, ...lengthsOf(window).map(dayTimeInterval)];
  const rest = `${keys.length > 0 ? ` PARTITION BY ${partition}` : ""}, ${operands.join(", ")}`;
  const source: Source = { kind: "Window", name: window.kind, input, rest };
  const all = selectAll({ source, alias: "w", columns: [...input.columns, ...ADDED] });
  const width = rel.input.fields.length;
  return { ...all, columns: all.columns.toSpliced(width, input.columns.length - width) };
}

/** In the order of the function's parameters. An offset that is a whole number of windows moves nothing. */
export function lengthsOf(window: Window): number[] {
  if (window.kind === "SESSION") return [window.gap];
  const { size } = window;
  const offset = window.offset % (window.kind === "HOP" ? window.slide : size);
  const step = window.kind === "TUMBLE" ? [] : [window.kind === "HOP" ? window.slide : window.step];
  return [...step, size, ...(offset === 0 ? [] : [offset])];
}

/** A table by its name if it has one, and otherwise a table of the WITH clause if it can be. */
function tableArgument(rows: Select, standsAlone: boolean): Table {
  const whole = wholeTable(rows);
  const source = whole?.source;
  const isNamed = source?.kind === "Common" || (source?.kind === "Declared" && source.hint === "");
  if (whole && isNamed && !whole.columns.some((name) => ADDED.includes(name))) return whole;
  const select = source?.kind === "Derived" ? source.select : rows;
  const alias = whole && whole.alias !== "t" ? whole.alias : "source";
  return {
    source: standsAlone ? { kind: "Common", name: alias, select } : { kind: "Derived", select, lateral: false },
    alias,
    columns: columnNames(rows.names, ADDED),
  };
}
