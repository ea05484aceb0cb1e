// What emitters build with: compiled values and conditions, and the place in which they are evaluated.
import type { DataType } from "../../runtime/types/data-type.ts";
import type { SqlValue } from "../../runtime/types/sql-value.ts";
import { chain, code, literal, type Code } from "../../templates/code/index.ts";
import type { RexNode } from "../plan/rex-node.ts";

/** A compiled expression. Keeping its NULL checks apart lets a nest of strict functions make each of them once. */
export interface Value {
  /** Variables and fields. If any of them is null, so is the value. */
  readonly guards: readonly Code[];
  /** The value where no guard is null. */
  readonly code: Code;
  /** Whether `code` can be null all the same. */
  readonly nullable: boolean;
  /** For a BOOLEAN, something plainer than `!code`. */
  readonly negated?: Code | undefined;
  /** The only values that it can have besides null, where those are known. */
  readonly among?: ReadonlySet<SqlValue> | undefined;
}

/** A plain boolean, and the places that its two outcomes lead to. */
export interface Test {
  readonly code: Code;
  readonly holds: Branch;
  readonly fails: Branch;
}

/** A place in generated code. It knows what has been computed and checked on every way to it. */
export interface Scope {
  value(rex: RexNode): Value;
  /** The same, with every way of being NULL among the guards. */
  guarded(rex: RexNode): Value;
  /** Whether a BOOLEAN expression is `outcome`. NULL is neither. */
  test(rex: RexNode, outcome: boolean): Test;
  /** Puts a value in a variable, unless it is as plain as one, so that its code may be used several times. */
  named(value: Value, type: DataType, hint: string): Value;
  /** Whether two expressions are sure to have the same value. */
  isSame(left: RexNode, right: RexNode): boolean;
  /** This very place, for the first operand of a function that may skip the others. */
  readonly here: Branch;
  /** A place that is reached from here only sometimes, and where `facts` hold. */
  branch(facts?: readonly Fact[]): Branch;
}

/** A variable or field, and what is now known of it. */
export type Fact = readonly [reference: Code, value: Value];

/** Builds code that is evaluated only if the branch is taken, along with any variables that it needs. */
export interface Branch {
  /** All that is known on entering it. */
  readonly facts: ReadonlyMap<Code, Value>;
  value(build: (scope: Scope) => Value): Value;
  test(build: (scope: Scope) => Test): Test;
  /** For a branch that is a block: its first statements, and the values of `expressions` after them. */
  block(expressions: readonly RexNode[], names: readonly string[]): { readonly setup: Code; readonly values: Code[] };
}

export const NULL_VALUE: Value = { guards: [], code: code`null`, nullable: true, among: new Set() };
export const ALWAYS: Code = code`true`;
export const NEVER: Code = code`false`;

export function present(value: Code): Value {
  if (value === ALWAYS || value === NEVER) return constantValue(value === ALWAYS);
  return { guards: [], code: value, nullable: false };
}

export function constantValue(value: boolean | number | bigint | string): Value {
  const written = typeof value === "boolean" ? (value ? ALWAYS : NEVER) : literal(value);
  return { guards: [], code: written, nullable: false, among: Number.isNaN(value) ? undefined : new Set([value]) };
}

export function mayBeNull({ guards, nullable }: Value): boolean {
  return nullable || guards.length > 0;
}

export function guardsOf(values: readonly Value[]): Code[] {
  return [...new Set(values.flatMap(({ guards }) => guards))];
}

/** The value as one expression, which may be null. */
export function orNull(value: Value): Code {
  const guards = otherGuards(value);
  return guards.length === 0 ? value.code : code`${anyNull(guards)} ? null : ${value.code}`;
}

/** A nullable field is its own guard. These are the rest, without which it cannot even be read. */
export function otherGuards(value: Value): Code[] {
  return value.guards.filter((guard) => guard !== value.code);
}

/** Whether the value is null. */
export function isAbsent(value: Value): Code {
  return value === NULL_VALUE ? ALWAYS : anyNull(suspectsOf(value));
}

export function isPresent(value: Value): Code {
  return value === NULL_VALUE ? NEVER : noneNull(suspectsOf(value));
}

function suspectsOf({ guards, code: own, nullable }: Value): readonly Code[] {
  return nullable ? [...guards, own] : guards;
}

function anyNull(guards: readonly Code[]): Code {
  return anyOf(guards.map((guard) => code`${guard} === null`));
}

export function noneNull(guards: readonly Code[]): Code {
  return allOf(guards.map((guard) => code`${guard} !== null`));
}

export function allOf(conditions: readonly Code[]): Code {
  return connect("&&", conditions, ALWAYS, NEVER);
}

export function anyOf(conditions: readonly Code[]): Code {
  return connect("||", conditions, NEVER, ALWAYS);
}

function connect(operator: "&&" | "||", conditions: readonly Code[], neutral: Code, decisive: Code): Code {
  if (conditions.includes(decisive)) return decisive;
  const open = conditions.filter((condition) => condition !== neutral);
  return open.length === 0 ? neutral : chain(operator, open);
}

/** NOT of a value that has every way of being NULL among its guards. */
export function inverted(value: Value): Value {
  if (value === NULL_VALUE) return value;
  const among = value.among && new Set(Array.from(value.among, (truth) => !truth));
  return { ...present(negate(value)), guards: value.guards, negated: value.code, among };
}

export function negate(value: Value): Code {
  if (value.code === ALWAYS || value.code === NEVER) return value.code === ALWAYS ? NEVER : ALWAYS;
  return value.negated ?? flipped(value.code) ?? code`!${value.code}`;
}

/** `a !== b` for `a === b`, and the other way round. */
function flipped(condition: Code): Code | undefined {
  if (condition.kind !== "Sequence") return undefined;
  const operator = condition.parts.filter((part) => typeof part === "string").join("");
  if (operator !== " === " && operator !== " !== ") return undefined;
  return {
    ...condition,
    parts: condition.parts.map((part) => (part !== operator ? part : part === " === " ? " !== " : " === ")),
  };
}
