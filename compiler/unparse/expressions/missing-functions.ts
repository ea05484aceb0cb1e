// The calls that we accept, and that Flink has no way to say.
import { quoted } from "../../../runtime/job/printable.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import type { UserFunction } from "../../../templates/extensions/user-function.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { CompileError } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { RexCall } from "../../plan/rex-node.ts";
import { partsOf } from "../../types/conversions.ts";
import { bareName, isBinary, isConstructed, isInteger, isInterval, isText } from "../../types/families.ts";
import { uncast } from "./implicit-casts.ts";

type TypeTest = (type: DataType) => boolean;

const isTime: TypeTest = ({ kind }) => kind === "TIME";
const isMultiset: TypeTest = ({ kind }) => kind === "MULTISET";
const holdsConstructed: TypeTest = (type) => partsOf(type).some(isConstructed);
const isNoJson: TypeTest = (type) =>
  type.kind === "DATE" || isTime(type) || (type.kind === "MAP" && !isText(type.key)) || partsOf(type).some(isNoJson);

/** The types of operands that Flink's function does not take. */
const REFUSED: ReadonlyMap<string, TypeTest> = new Map(
  Object.entries({
    "||": isBinary,
    ABS: isInterval,
    CEIL: isTime,
    DATE_FORMAT: isTime,
    TIMESTAMPDIFF: isTime,
    HEX: isBinary,
    "/": isInterval,
    CARDINALITY: isMultiset,
    ITEM: isMultiset,
    ARRAY_SORT: holdsConstructed,
    ARRAY_MAX: holdsConstructed,
    ARRAY_MIN: holdsConstructed,
    JSON_STRING: isNoJson,
    JSON_OBJECT: isNoJson,
    JSON_ARRAY: isNoJson,
  }),
);

const PHRASES: ReadonlyMap<string, string> = new Map([
  ["ITEM", "[key]"],
  ["/", "division"],
]);

export function checkCall({ operator, operands, user, span }: RexCall): void {
  if (user) throw userFunction(user, span);
  // Only the units that are finer than a millisecond stay a call.
  if (operator === "TIMESTAMPADD") throw notOnFlink(span, "TIMESTAMPADD in MICROSECOND or NANOSECOND");
  const [first, second] = operands;
  if (operator === "*" && first && second && isInterval(first.type) && !isInteger(uncast(second).type))
    throw notOnFlink(span, "multiplying an interval by a fraction");
  const refused = operands.find(({ type }) => REFUSED.get(operator)?.(type));
  if (refused) throw notOnFlink(span, `${PHRASES.get(operator) ?? operator} of ${bareName(refused.type)}`);
}

export function userFunction({ name }: UserFunction, span: Span | undefined): CompileError {
  return notOnFlink(span, `the TypeScript function ${quoted(name)}`, "say it with built-in functions");
}
