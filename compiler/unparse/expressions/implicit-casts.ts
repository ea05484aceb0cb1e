// A plan spells out every cast. Those that a person would not write, and that both engines put back alike, are left out.
// The others stay, which is what makes our wider coercions valid in Flink.
import { at } from "../../../runtime/types/at.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import { spell } from "../../../runtime/values/spell.ts";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { retypedValue } from "../../functions/casts/literal.ts";
import { numberLiteral, stringLiteral } from "../../functions/literals.ts";
import { resolveCall } from "../../functions/resolve.ts";
import { rexDigest } from "../../plan/digest.ts";
import { originOf } from "../../plan/origins.ts";
import type { RexLiteral, RexNode } from "../../plan/rex-node.ts";
import { isCall } from "../../plan/rex.ts";
import { commonType } from "../../types/common-type.ts";
import { isExactNumeric, isInteger, isText, sameType } from "../../types/families.ts";
import { isHeldAs } from "../../types/representation.ts";
import { isReadableNumber } from "./literal.ts";

/** Flink converts the operands of these wrongly, unless all are integers or all are text. */
const CARELESS = /^(?:IN|ARRAY|MAP|GREATEST|LEAST)$/;
/** And of these, it narrows one to fit another. */
const NARROWING = /^(?:ARRAY_|MAP_|ITEM$)/;

/** The operands with which `operator` would be written to give `result`. */
export function asWritten(operator: string, operands: readonly RexNode[], result: RexNode): readonly RexNode[] {
  const bare = operands.map((operand, index) => {
    const inner = uncast(operand);
    const isPlain = NARROWING.test(operator) ? index > 0 && operator === "ITEM" : !CARELESS.test(operator);
    const keepsFamily = !NARROWING.test(operator) && inOneFamily(inner.type, operand.type);
    return isPlain || keepsFamily ? inner : operand;
  });
  const only = (kind: RexNode["kind"]): RexNode[] =>
    operands.map((operand, index) => (operand.kind === kind ? at(bare, index) : operand));
  const attempts = [bare, only("Literal"), only("Call")];
  const differs = (attempt: readonly RexNode[]): boolean => attempt.some((rex, index) => rex !== operands[index]);
  return attempts.find((attempt) => differs(attempt) && gives(operator, attempt, result)) ?? operands;
}

/** One column of VALUES, as it would be written. */
export function asWrittenTogether(values: readonly RexNode[]): readonly RexNode[] {
  const bare = values.map((value) => (inOneFamily(uncast(value).type, value.type) ? uncast(value) : value));
  const common = commonType(bare.map(({ type }) => type));
  return common && sameType(common, at(values, 0).type) ? bare : values;
}

/** The expression before a cast that only widened it. */
export function uncast(rex: RexNode): RexNode {
  if (rex.kind === "Literal") return plainLiteral(rex) ?? rex;
  if (!isCall(rex, "CAST") || originOf(rex)) return rex;
  const operand = at(rex.operands, 0);
  return widens(operand.type, rex.type) ? operand : rex;
}

function widens(from: DataType, to: DataType): boolean {
  if (inOneFamily(from, to)) return isHeldAs(from, to);
  return isExactNumeric(from) && (to.kind === "DOUBLE" || to.kind === "DECIMAL");
}

function inOneFamily(from: DataType, to: DataType): boolean {
  return (isInteger(from) && isInteger(to)) || (isText(from) && isText(to));
}

function plainLiteral({ value, type, keyword }: RexLiteral): RexLiteral | undefined {
  if (keyword || value === null) return undefined;
  if (typeof value === "string") return stringLiteral(value);
  if (!isExactNumeric(type) && type.kind !== "DOUBLE") return undefined;
  const text = spell(value, type, "UTC").replace(/(\.\d*[1-9])0+$|\.0+$/, "$1");
  const plain = isReadableNumber(text) ? numberLiteral(text, undefined) : undefined;
  return plain && Object.is(retypedValue(plain, type), value) ? plain : undefined;
}

function gives(operator: string, operands: readonly RexNode[], result: RexNode): boolean {
  try {
    return rexDigest(resolveCall(operator, operands)) === rexDigest(result);
  } catch (failure) {
    if (failure instanceof CompileError) return false;
    throw failure;
  }
}
