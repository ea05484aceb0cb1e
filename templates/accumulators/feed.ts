// How a row reaches accumulators: through their filter, their operands, and a check for NULL.
import { at } from "../../runtime/types/at.ts";
import type { DataType } from "../../runtime/types/data-type.ts";
import { block, chain, code, isEmpty, local, sameCode, type Code, type Hole } from "../code/index.ts";
import type { Slot } from "../keys/stored.ts";
import type { Formula } from "../operators/computation.ts";
import type { TypedCode } from "../rows/row-shape.ts";
import { valueType } from "../rows/value-type.ts";
import type { Accumulator, State } from "./accumulator.ts";

export interface Operand {
  readonly formula: Formula;
  readonly type: DataType;
  /** Whether it is a field as it is, and so needs no variable. */
  readonly plain: boolean;
}

/** A call, once its slots have their places in the object. */
export interface Member {
  readonly name: string;
  readonly accumulator: Accumulator;
  readonly operands: readonly Operand[];
  /** The operands' types as the accumulator sees them. */
  readonly valueTypes: readonly DataType[];
  readonly filter: Formula | undefined;
  readonly distinct: boolean;
  readonly takesAnyOrder: boolean;
  readonly seesNulls: boolean;
  readonly slots: readonly Slot[];
  stateIn(object: Code): State<string>;
}

export type Direction = "add" | "retract";

/** Members that take the same values. */
export interface Feed {
  /** Those that it needs besides its members'. */
  readonly slots: readonly Slot[];
  change(direction: Direction, state: Code, step: Step): Code;
  merge(into: Code, from: Code): Code;
}

/** The handling of one row. */
export interface Step {
  readonly inputs: readonly TypedCode[];
  /** A field or variable that says whether the row passes a filter. A variable is named after the first member to ask. */
  passes(filter: Formula, member: string): Code;
}

export function stepOver(inputs: readonly TypedCode[], write: (step: Step) => Hole): Code {
  const filters = new Map<Formula, Code>();
  const declarations: Code[] = [];
  const passes = (filter: Formula, member: string): Code => {
    const known = filters.get(filter);
    if (known !== undefined) return known;
    const [name, { setup, value }] = [local(`passes ${member}`), filter(inputs)];
    if (inputs.some((input) => sameCode(input.code, value))) return value;
    declarations.push(block`${setup}
      const ${name} = ${value};`);
    filters.set(filter, name);
    return name;
  };
  const body = write({ inputs, passes });
  return block`${[declarations, body]}`;
}

export function plainFeed(members: readonly Member[]): Feed {
  const first = at(members, 0);
  return {
    slots: [],
    change: (direction, state, step) =>
      when(
        first.filter && step.passes(first.filter, first.name),
        withValues(first, step, (values) => members.map((member) => apply(member, direction, state, values))),
      ),
    merge: (into, from) => block`${members.map((member) => mergeMember(member, into, from))}`,
  };
}

/** Evaluates a member's operands, and runs `use` unless the member skips them. */
export function withValues(
  { name: member, operands, seesNulls }: Member,
  step: Step,
  use: (values: Code[]) => Hole,
): Code {
  const bound = operands.map(({ formula, type, plain }) => {
    const { setup, value } = formula(step.inputs);
    if (plain && isEmpty(setup)) return { value, type, setup };
    const name = local(`${member} value`);
    return { value: name, type, setup: block`${[setup, block`const ${name}: ${valueType(type)} = ${value};`]}` };
  });
  const guards = bound.filter(({ type }) => type.nullable && !seesNulls).map(({ value }) => code`${value} !== null`);
  const body = block`${use(bound.map(({ value }) => value))}`;
  return block`${[bound.map(({ setup }) => setup), when(guards.length > 0 ? chain("&&", guards) : undefined, body)]}`;
}

export function apply(member: Member, direction: Direction, state: Code, values: readonly Code[]): Code {
  const statements = member.accumulator[direction]?.(member.stateIn(state), ...values);
  if (statements === undefined) throw new Error(`the accumulator of ${member.name} cannot retract`);
  return statements;
}

function mergeMember(member: Member, into: Code, from: Code): Code {
  const statements = member.accumulator.merge?.(member.stateIn(into), member.stateIn(from));
  if (statements === undefined) throw new Error(`the accumulator of ${member.name} cannot merge`);
  return statements;
}

export function when(condition: Code | undefined, body: Code): Code {
  return condition === undefined ? body : block`if (${condition}) { ${body} }`;
}

/** Gathers the members that agree in each of `properties`. */
export function groupedBy(members: readonly Member[], ...properties: readonly (keyof Member)[]): Member[][] {
  const groups: Member[][] = [];
  for (const member of members) {
    const group = groups.find((other) => properties.every((name) => at(other, 0)[name] === member[name]));
    if (group === undefined) groups.push([member]);
    else group.push(member);
  }
  return groups;
}
