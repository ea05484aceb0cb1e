// Names for fields that the query left unnamed. They say what a field holds and never where it stands, so that adding
// a column renames no other in plans or in generated code.
import { at } from "../../runtime/types/at.ts";
import type { Field } from "../../runtime/types/data-type.ts";
import type { AggregateCall } from "./aggregate-call.ts";
import { spellRex } from "./explain/spell.ts";
import type { RexNode } from "./rex-node.ts";

const LONGEST_NAME = 40;

const INFIX_WORDS: ReadonlyMap<string, string> = new Map([
  ["+", "plus"],
  ["-", "minus"],
  ["*", "times"],
  ["/", "per"],
  ["||", "with"],
  ["=", "is"],
  ["<>", "is not"],
  ["<", "below"],
  ["<=", "at most"],
  [">", "above"],
  [">=", "at least"],
  ["AND", "and"],
  ["OR", "or"],
  ["IN", "in"],
  ["LIKE", "like"],
]);

/** `page = '/checkout'` is `page_is_checkout`. A field keeps the name that it has. */
export function nameOfExpression(rex: RexNode, fields: readonly Field[]): string {
  if (rex.kind === "InputRef") return at(fields, rex.index).name;
  return nameFrom(rex.kind === "Call" ? wordsOf(rex, fields) : ["constant", ...wordsOf(rex, fields)]);
}

/** `SUM(revenue) OVER (PARTITION BY region)` is `sum_revenue_by_region`. */
export function nameOfCall(
  { name, distinct, operands, filter }: AggregateCall,
  fields: readonly Field[],
  partitionKeys: readonly number[] = [],
): string {
  const nameOf = (rex: RexNode): string => nameFrom(wordsOf(rex, fields));
  return nameFrom([
    name,
    ...(distinct ? ["distinct"] : []),
    ...operands.map(nameOf),
    ...(filter ? [`if ${nameOf(filter)}`] : []),
    ...partitionKeys.map((key) => `by ${at(fields, key).name}`),
  ]);
}

function* wordsOf(rex: RexNode, fields: readonly Field[]): Generator<string> {
  if (rex.kind === "CorrelatedRef") return yield "outer";
  if (rex.kind === "Literal" && typeof rex.value === "string") return yield rex.value;
  if (rex.kind !== "Call") return yield spellRex(rex, fields);
  const infix = rex.operands.length > 1 ? INFIX_WORDS.get(rex.operator) : undefined;
  if (infix === undefined && rex.operator !== "CAST") yield rex.operator;
  for (const [index, operand] of rex.operands.entries()) {
    if (infix !== undefined && index > 0) yield infix;
    yield* wordsOf(operand, fields);
  }
  if (rex.operator === "CAST") yield `as ${rex.type.kind}`;
}

/** Takes no more phrases than it can use, since an expression that shares its parts can be vast when spelt out. */
function nameFrom(phrases: Iterable<string>): string {
  let name = "";
  for (const phrase of phrases) {
    for (const [word] of phrase.matchAll(/[\p{L}\p{N}]+/gu)) {
      if (name !== "" && name.length + word.length >= LONGEST_NAME) return name;
      name += `${name === "" ? "" : "_"}${word.slice(0, LONGEST_NAME).toLowerCase()}`;
    }
  }
  return name || "value";
}
