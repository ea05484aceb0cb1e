// A plan spells out every cast. Those that a person would not write, and that both engines put back alike, are left out.
// The others stay, which is what makes our wider coercions valid in Flink.
import { at } from "../../../runtime/types/at.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import { spell } from "../../../runtime/values/spell.ts";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { retypedValue } from "../../functions/casts/literal.ts";
import { castTo } from "../../functions/coerce.ts";
import { numberLiteral, stringLiteral } from "../../functions/literals.ts";
import { resolveCall } from "../../functions/resolve.ts";
import { rexDigest } from "../../plan/digest.ts";
import type { Values } from "../../plan/logical/common.ts";
import { originOf } from "../../plan/origins.ts";
import type { RexLiteral, RexNode } from "../../plan/rex-node.ts";
import { isCall } from "../../plan/rex.ts";
import { commonType } from "../../types/common-type.ts";
import { isExactNumeric, isInteger, isText } from "../../types/families.ts";
import { isHeldAs } from "../../types/representation.ts";
import { isReadableNumber } from "./literal.ts";

/** The operands with which `operator` would be written to give `result`. */
export function asWritten(operator: string, operands: readonly RexNode[], result: RexNode): readonly RexNode[] {
  const bare = operands.map((operand) => {
    const inner = uncast(operand);
    return flinkConverts(operator, operands, inner.type, operand.type) ? inner : operand;
  });
  const only = (kind: RexNode["kind"]): RexNode[] =>
    operands.map((operand, index) => (operand.kind === kind ? at(bare, index) : operand));
  const attempts = [bare, only("Literal"), only("Call")];
  const differs = (attempt: readonly RexNode[]): boolean => attempt.some((rex, index) => rex !== operands[index]);
  return attempts.find((attempt) => differs(attempt) && gives(operator, attempt, result)) ?? operands;
}

/** Flink narrows one operand of a collection's function to fit another, and mixes up the numbers in a list. */
function flinkConverts(operator: string, [first]: readonly RexNode[], from: DataType, to: DataType): boolean {
  if (/^(?:ARRAY|MAP)_/.test(operator)) return false;
  if (operator === "ITEM") return first?.type.kind === "ARRAY" || isText(to);
  return !/^(?:IN|ARRAY|MAP|GREATEST|LEAST)$/.test(operator) || inOneFamily(from, to);
}

/** A value as it would be written for a column of its type. */
export function asAssigned(rex: RexNode): RexNode {
  const bare = uncast(rex);
  return isHeldAs(bare.type, rex.type) ? bare : rex;
}

/** The rows with each column in the narrowest type that its values share, for which they need the fewest casts. */
export function narrowest(values: Values): Values {
  const columns = values.fields.map((field, index) => {
    const bare = values.rows.map((row) => asAssigned(at(row, index)));
    const common = bare.length > 0 ? commonType(bare.map(({ type }) => type)) : undefined;
    if (!common || !isHeldAs(common, field.type)) return { field, cells: values.rows.map((row) => at(row, index)) };
    const cells = bare.map((rex) => (inOneFamily(rex.type, common) ? rex : castTo(rex, common)));
    return { field: { ...field, type: common }, cells };
  });
  const rows = values.rows.map((_, row) => columns.map(({ cells }) => at(cells, row)));
  return { ...values, fields: columns.map(({ field }) => field), rows };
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
