import { at } from "../../../runtime/types/at.ts";
import type { Calc } from "../../plan/logical/common.ts";
import { and, inputRefs, isLiteral, substitute, TRUE } from "../../plan/rex.ts";
import { mayInline } from "../expressions/movement.ts";
import { sameList } from "../expressions/simplify.ts";
import { isKind, rule } from "../rule.ts";

export const filterToCalc = rule("Filter", (rel) => ({
  ...rel,
  kind: "Calc",
  expressions: inputRefs(rel.input.fields),
}));

export const projectToCalc = rule("Project", (rel) => ({ ...rel, kind: "Calc", condition: TRUE }));

/**
 * Two Calcs are one, unless that would repeat costly work or a call of RAND(). The inner condition stays first, so
 * nothing is computed for a row that it removes.
 */
export const mergeCalcs = rule("Calc", (outer) => {
  const inner = outer.input;
  if (inner.kind !== "Calc" || !mayInline(inner.expressions, [outer.condition, ...outer.expressions])) return undefined;
  return {
    ...outer,
    input: inner.input,
    label: inner.label,
    span: isLiteral(outer.condition, true) && !isLiteral(inner.condition, true) ? inner.span : outer.span,
    condition: and([inner.condition, substitute(outer.condition, inner.expressions)]),
    expressions: outer.expressions.map((rex) => substitute(rex, inner.expressions)),
  };
});

/** A Calc that only renames fields gives its names to the node that makes the rows. */
export const pushNamesIntoInput = rule("Calc", (rel) => {
  const { input } = rel;
  if (!isIdentity(rel) || !isKind(input, ["Aggregate", "WindowAggregate", "Values"])) return undefined;
  return { ...input, fields: input.fields.map(({ type }, index) => ({ name: at(rel.fields, index).name, type })) };
});

/** A key that is computed for an aggregate has no name of its own, so it takes the one that the query gave it. */
export const nameComputedKeys = rule("Aggregate", (rel) => {
  const { input } = rel;
  if (input.kind !== "Calc") return undefined;
  const fields = input.fields.map((field, index) => {
    const name = rel.fields[rel.groupKeys.indexOf(index)]?.name;
    const isComputed = at(input.expressions, index).kind !== "InputRef";
    return isComputed && name !== undefined && name !== field.name && !name.includes("$") ? { ...field, name } : field;
  });
  return sameList(fields, input.fields) ? undefined : { ...rel, input: { ...input, fields } };
});

export const removeIdentityCalc = rule("Calc", (rel) => (isIdentity(rel) ? rel.input : undefined));

function isIdentity({ input, condition, expressions }: Calc): boolean {
  return (
    isLiteral(condition, true) &&
    expressions.length === input.fields.length &&
    expressions.every((rex, index) => rex.kind === "InputRef" && rex.index === index)
  );
}
