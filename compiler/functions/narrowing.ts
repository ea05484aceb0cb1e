// What a test tells about the values that it looks at. TypeScript draws the same conclusions, and refuses code that
// ignores them, such as `kind === "b"` where `kind` must be "a". So such comparisons are decided here, not written.
import type { SqlValue } from "../../runtime/types/sql-value.ts";
import { code, type Code } from "../../templates/code/index.ts";
import {
  allOf,
  ALWAYS,
  constantValue,
  inverted,
  isAbsent,
  isPresent,
  negate,
  NEVER,
  noneNull,
  NULL_VALUE,
  otherGuards,
  present,
  type Branch,
  type Fact,
  type Scope,
  type Test,
  type Value,
} from "./scope.ts";

/** That none of the guards is null. */
export function presence(guards: readonly Code[]): Fact[] {
  return guards.map((guard) => [guard, present(guard)]);
}

/** Whether a BOOLEAN value is `outcome`. */
export function testValue(scope: Scope, value: Value, outcome: boolean): Test {
  if (value === NULL_VALUE) return { code: NEVER, holds: scope.branch(), fails: scope.branch() };

  if (comparesWithLiteral(value.code)) {
    // It was compiled as a value, so what it tells is lost. A call keeps that from TypeScript too.
    return testValue(scope, { ...value, code: code`Boolean(${value.code})`, negated: undefined }, outcome);
  }
  if (value.negated !== undefined && isNegation(value.code)) {
    return testValue(scope, { ...inverted(value), negated: undefined }, !outcome);
  }
  const test = testLiteral(scope, value, constantValue(outcome), true);
  const isPlain = !value.nullable && !value.guards.includes(value.code);
  if (!isPlain || areEqual(value, constantValue(outcome)) !== undefined) return test;
  return { ...test, code: allOf([noneNull(value.guards), outcome ? value.code : negate(value)]) };
}

/** Whether a value is present and equal to a literal, or else present and different. `===` needs no check of its own. */
export function testLiteral(scope: Scope, value: Value, literal: Value, equal: boolean): Test {
  const among = value.among ?? (literal.code === ALWAYS || literal.code === NEVER ? new Set([true, false]) : undefined);
  const isLiteral = (candidate: SqlValue): boolean => literal.among?.has(candidate) === true;
  const rest = among && new Set([...among].filter((candidate) => !isLiteral(candidate)));
  const [passing, failing] = equal ? [literal.among, rest] : [rest, literal.among];
  const others = otherGuards(value);
  const holds = scope.branch([...presence(others), [value.code, { ...present(value.code), among: passing }]]);
  const fails = scope.branch(others.length > 0 || failing === undefined ? [] : [[value.code, limited(value, failing)]]);
  const known = areEqual(value, literal);
  if (known === !equal) return { code: NEVER, holds, fails: scope.branch() };
  if (known === equal) return { code: isPresent(value), holds, fails };
  const compared = equal ? code`${value.code} === ${literal.code}` : code`${value.code} !== ${literal.code}`;
  return { code: allOf([noneNull(equal ? others : value.guards), compared]), holds, fails };
}

/** Whether a value is null, or else whether it is not. */
export function testAbsence(scope: Scope, value: Value, outcome: boolean): Test {
  const isOnlyGuard = value.guards.length === 1 && !value.nullable;
  const absent = scope.branch(isOnlyGuard ? value.guards.map((guard): Fact => [guard, NULL_VALUE]) : []);
  const found = scope.branch(presence(value.guards));
  return outcome
    ? { code: isAbsent(value), holds: absent, fails: found }
    : { code: isPresent(value), holds: found, fails: absent };
}

/** Whether two values are equal where neither is null, if that is known already. */
export function areEqual({ among: left }: Value, { among: right }: Value): boolean | undefined {
  if (left === undefined || right === undefined) return undefined;
  if (![...right].some((candidate) => left.has(candidate))) return false;
  return left.size === 1 && right.size === 1 ? true : undefined;
}

/** The place that any of the branches leads to. It knows what all of them know. */
export function join(scope: Scope, tests: readonly Test[], side: "holds" | "fails"): Branch {
  const unreachable = side === "holds" ? NEVER : ALWAYS;
  const known = tests.filter((test) => test.code !== unreachable).map((test) => test[side].facts);
  const facts = [...(known[0]?.keys() ?? [])].flatMap((reference): Fact[] => {
    const values = known.map((each) => each.get(reference));
    if (!values.every((value) => value !== undefined)) return [];
    const guards = values.some((value) => value === NULL_VALUE || value.guards.length > 0) ? [reference] : [];
    return [[reference, limited({ guards, code: reference, nullable: false }, unionOf(values))]];
  });
  return scope.branch(facts);
}

/** The literals that any of the values can be, if each is limited to some. */
export function unionOf(values: readonly Value[]): ReadonlySet<SqlValue> | undefined {
  if (values.some(({ among }) => among === undefined)) return undefined;
  return new Set(values.flatMap(({ among }) => [...(among ?? [])]));
}

function limited(value: Value, among: ReadonlySet<SqlValue> | undefined): Value {
  return among?.size === 0 ? NULL_VALUE : { ...value, among };
}

const CONNECTIVES = /^(?:!| && | \|\| |, )*$/;
const COMPARED_WITH_LITERAL = /^(?:x [=!]== (?:-?\d\S*|true|false|"")|(?:-?\d\S*|"") [=!]== x)$/;

/** Whether the condition is like `x === 1` or `x !== "a"`, or joins such a comparison to others. */
function comparesWithLiteral(condition: Code | string): boolean {
  if (typeof condition === "string" || condition.kind !== "Sequence") return false;
  const { parts } = condition;
  if (CONNECTIVES.test(parts.filter((part) => typeof part === "string").join("")))
    return parts.some(comparesWithLiteral);
  return COMPARED_WITH_LITERAL.test(parts.map(outlineOf).join(""));
}

/** Operators and numbers as they are written, `""` for users' text, and `x` for anything else. */
function outlineOf(part: Code | string): string {
  if (typeof part === "string") return part;
  if (part.kind === "Verbatim") return '""';
  const [text, ...rest] = part.kind === "Sequence" ? part.parts : [];
  return typeof text === "string" && rest.length === 0 ? text : "x";
}

function isNegation(condition: Code): boolean {
  return condition.kind === "Sequence" && condition.parts[0] === "!";
}
