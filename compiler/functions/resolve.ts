// From a function's name and operands to its entry, and to a typed call.
import { at } from "../../runtime/types/at.ts";
import { withNullability, type DataType } from "../../runtime/types/data-type.ts";
import type { UserFunction } from "../../templates/extensions/user-function.ts";
import { expressionTooLarge, noSuchSignature, unknownScalarFunction } from "../diagnostics/catalogue/expressions.ts";
import { unsupported } from "../diagnostics/diagnostic.ts";
import { withOrigin } from "../plan/origins.ts";
import type { RexCall, RexNode } from "../plan/rex-node.ts";
import { bareName, sameType } from "../types/families.ts";
import { callOf, emitterOf } from "./call.ts";
import { castTo } from "./coerce.ts";
import type { CallContext, Documented, Primitive, ScalarFunction } from "./definition.ts";
import { scalarFunctionNames, scalarFunctionsNamed } from "./registry.ts";
import { fitSignature, parameterLabels } from "./signature.ts";
import { scalarEntry } from "./user-functions.ts";

/** Flink's functions of VARIANT and of structured types. */
const NOT_YET = new Set(["PARSE_JSON", "TRY_PARSE_JSON", "OBJECT_OF", "OBJECT_UPDATE"]);
const MOST_OPERANDS_SHOWN = 12;

/** A shorthand may repeat an operand, so a nest of them doubles at each level for whatever walks it as a tree. */
const LARGEST_EXPRESSION = 250_000;
const sizes = new WeakMap<readonly RexNode[], number>();

/** A call that the compiler makes up needs no `span`, and has nobody to `warn`. */
export function resolveCall(
  name: string,
  operands: readonly RexNode[],
  { span, warn = () => {}, user }: Partial<CallContext> & { readonly user?: UserFunction | undefined } = {},
): RexNode {
  const context = { span, warn };
  if (!user && NOT_YET.has(name.toUpperCase())) throw unsupported(span, `the function ${name.toUpperCase()}`);
  const entries = user ? [scalarEntry(user)] : scalarFunctionsNamed(name);
  if (entries.length === 0) throw unknownScalarFunction(span, name, scalarFunctionNames());
  const match = bestMatch(entries, operands);
  if (match === undefined) throw noSuchSignature(span, name, describeOperands(operands), entries.flatMap(formsOf));
  const { entry, types } = match;
  if (sizeOf(operands) > LARGEST_EXPRESSION) throw expressionTooLarge(span, LARGEST_EXPRESSION);
  const cast = operands.map((operand, index) => castTo(operand, at(types, index), span));
  if ("expand" in entry) {
    const expansion = entry.expand(cast, (other, parts) => resolveCall(other, parts, context), context);
    const isNew = expansion.kind === "Call" && !cast.includes(expansion);
    return isNew ? withOrigin(expansion, { kind: "Shorthand", operator: entry.name, operands: cast }) : expansion;
  }
  entry.check?.(cast, context);
  const type = typeof entry.returns === "function" ? entry.returns(cast) : entry.returns;
  return withNulls(entry, { kind: "Call", operator: entry.name, operands: cast, type, span, ...(user && { user }) });
}

export function isScalarFunction(name: string): boolean {
  return scalarFunctionsNamed(name).length > 0 || NOT_YET.has(name.toUpperCase());
}

export function takesNoOperands(name: string): boolean {
  return bestMatch(scalarFunctionsNamed(name), []) !== undefined;
}

/** The entry of a call in a plan. */
export function entryOf({ operator, operands, user }: RexCall): Primitive {
  if (user) return scalarEntry(user);
  const entries = scalarFunctionsNamed(operator).filter((entry) => "emit" in entry);
  const entry = entries.length === 1 ? entries[0] : bestMatch(entries, operands)?.entry;
  if (entry === undefined) throw new TypeError(`no function ${operator}(${describeOperands(operands).join(", ")})`);
  return entry;
}

/** Each way to call the function: `LPAD(STRING, INT, STRING)`, or `number + number`. */
export function formsOf({ name, signatures }: Documented): string[] {
  return signatures.map(parameterLabels).map((labels) => {
    return /^\W/.test(name) && labels.length === 2 ? labels.join(` ${name} `) : `${name}(${labels.join(", ")})`;
  });
}

interface Match<Entry> {
  readonly entry: Entry;
  readonly types: readonly DataType[];
  readonly casts: number;
}

function bestMatch<Entry extends ScalarFunction>(
  entries: readonly Entry[],
  operands: readonly RexNode[],
): Match<Entry> | undefined {
  let best: Match<Entry> | undefined;
  for (const entry of entries) {
    for (const signature of entry.signatures) {
      const types = fitSignature(signature, operands);
      if (types === undefined) continue;
      const casts = operands.filter(({ type }, index) => !sameType(type, at(types, index))).length;
      if (casts === 0) return { entry, types, casts };
      if (best === undefined || casts < best.casts) best = { entry, types, casts };
    }
  }
  return best;
}

function sizeOf(operands: readonly RexNode[]): number {
  const size =
    sizes.get(operands) ?? operands.reduce((sum, rex) => sum + 1 + (rex.kind === "Call" ? sizeOf(rex.operands) : 0), 0);
  sizes.set(operands, size);
  return size;
}

function withNulls(entry: Primitive, rex: RexCall): RexCall {
  const { nulls } = emitterOf(entry, callOf(rex, undefined));
  if (nulls === "as declared") return rex;
  const nullable = nulls === "always" || rex.operands.some(({ type }) => type.nullable);
  return { ...rex, type: withNullability(rex.type, nullable) };
}

function describeOperands(operands: readonly RexNode[]): string[] {
  const described = operands.map((operand) =>
    operand.kind === "Literal" && operand.keyword && typeof operand.value === "string"
      ? operand.value
      : bareName(operand.type),
  );
  if (described.length <= MOST_OPERANDS_SHOWN) return described;
  return [...[...new Set(described)].slice(0, MOST_OPERANDS_SHOWN), "…"];
}
