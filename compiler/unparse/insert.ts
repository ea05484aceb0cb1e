import { at } from "../../runtime/types/at.ts";
import type { Settings } from "../catalog/settings.ts";
import { project } from "../plan/builders.ts";
import { isUpdating } from "../plan/changelog-mode.ts";
import type { Sink } from "../plan/logical/common.ts";
import type { RelNode } from "../plan/rel-node.ts";
import { inputRefs } from "../plan/rex.ts";
import { quoteString } from "../syntax/respell.ts";
import type { Declarations } from "./declarations/declarations.ts";
import { asAssigned, narrowest } from "./expressions/implicit-casts.ts";
import { printQuery } from "./text/print.ts";
import { nameText } from "./text/quoting.ts";

export function insertText(sink: Sink, mode: Settings["mode"], declarations: Declarations): string {
  const { name, hint } = declarations.reference(sink.table);
  // The default partition has no value to be named by, so its rows say where they go.
  const fixed = sink.staticPartition.filter(({ value }) => value !== "");
  const entries = fixed.map(({ column, value }) => `${nameText(column)} = ${quoteString(value)}`);
  const partition = entries.length > 0 ? ` PARTITION (${entries.join(", ")})` : "";
  const rows = givenRows(sink.input, new Set(fixed.map(({ column }) => column)));
  const context = declarations.contextFor(rows, mode, mode === "streaming" && !isUpdating(sink.abilities.accepts));
  const query = printQuery(context.query(rows, context), declarations.names, false);
  return `INSERT ${sink.overwrite ? "OVERWRITE" : "INTO"} ${nameText(name)}${hint}${partition}\n${query}`;
}

/** The columns that the query must give, without the casts that go without saying. */
function givenRows(rel: RelNode, fixed: ReadonlySet<string>): RelNode {
  const { input, expressions } = rel.kind === "Project" ? rel : project(rel, inputRefs(rel.fields));
  const given = [...rel.fields.keys()].filter((index) => !fixed.has(at(rel.fields, index).name));
  return project(
    input.kind === "Values" ? narrowest(input) : input,
    given.map((index) => asAssigned(at(expressions, index))),
    given.map((index) => at(rel.fields, index).name),
  );
}
