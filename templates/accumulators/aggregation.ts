// Lays the accumulators of several calls out in one object, and puts FILTER, DISTINCT and NULL checks around them.
import { notNull } from "../../runtime/types/data-type.ts";
import { block, property, type Code } from "../code/index.ts";
import { namer, variableHint } from "../code/names.ts";
import { record, type Creatable, type Slot, type Stored } from "../keys/stored.ts";
import type { Formula } from "../operators/computation.ts";
import type { TypedCode } from "../rows/row-shape.ts";
import type { Accumulator } from "./accumulator.ts";
import { distinctFeed } from "./distinct.ts";
import { groupedBy, plainFeed, stepOver, type Member, type Operand } from "./feed.ts";

/** Calls that share a filter, or a list of operands, share the very object, and it is evaluated once. */
export interface CallSpec {
  readonly name: string;
  readonly accumulator: Accumulator;
  readonly operands: readonly Operand[];
  /** Gives a plain boolean. */
  readonly filter: Formula | undefined;
  readonly distinct: boolean;
  readonly takesAnyOrder: boolean;
}

export interface AggregationOptions {
  /** What the object is, for its interface to be named after. */
  readonly name: string;
  /** The same for `partial`. */
  readonly partialName?: string;
  readonly retracts: boolean;
  /** The operator's own properties of the same object. They keep their names. */
  readonly extra?: readonly Slot[];
}

/** The code of a list of aggregate calls. Each `state` and input is a plain reference. */
export interface Aggregation extends Stored {
  /** An expression: a new object that has seen no rows. */
  readonly create: Code;
  /** An object with the calls' slots and no extra ones, which `add` and `merge` take too. */
  readonly partial: Creatable;
  add(state: Code, inputs: readonly TypedCode[]): Code;
  /** Only if it was made with `retracts`. */
  retract(state: Code, inputs: readonly TypedCode[]): Code;
  /** Adds the rows of `from`, which came later, and leaves it as it is. */
  merge(into: Code, from: Code): Code;
  /** An expression for each call. */
  results(state: Code): Code[];
}

export function aggregation(calls: readonly CallSpec[], options: AggregationOptions): Aggregation {
  const { extra = [], retracts } = options;
  const unique = namer((name) => name === "constructor" || extra.some((slot) => slot.name === name));
  const nameSlot = (hint: string): string => unique(variableHint(hint));
  const members = calls.map((call) => memberOf(call, nameSlot));
  const feeds = [
    ...groupedBy(
      members.filter((member) => !member.distinct),
      "filter",
      "operands",
      "seesNulls",
    ).map(plainFeed),
    ...distinctGroups(members, retracts).map((group) => distinctFeed(group, retracts, nameSlot)),
  ];
  const slots = [...members.flatMap((member) => member.slots), ...feeds.flatMap((feed) => feed.slots)];
  const { type, codec, initial } = record(options.name, [...extra, ...slots]);
  const change = (direction: "add" | "retract", state: Code, inputs: readonly TypedCode[]): Code =>
    stepOver(inputs, (step) => feeds.map((feed) => feed.change(direction, state, step)));
  return {
    type,
    codec,
    create: initial,
    partial: record(options.partialName ?? options.name, slots),
    add: (state, inputs) => change("add", state, inputs),
    retract: (state, inputs) => change("retract", state, inputs),
    merge: (into, from) => block`${feeds.map((feed) => feed.merge(into, from))}`,
    results: (state) => members.map((member) => member.accumulator.result(member.stateIn(state))),
  };
}

/** A small integer has this many bits to spare on every platform. */
const MOST_SHARING = 30;

/** DISTINCT calls over the same values share a table, with a bit for each. Counts for retraction need one for each filter. */
function distinctGroups(members: readonly Member[], retracts: boolean): Member[][] {
  const distinct = members.filter((member) => member.distinct);
  if (retracts) return groupedBy(distinct, "filter", "operands", "seesNulls");
  return groupedBy(distinct, "operands", "seesNulls").flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / MOST_SHARING) }, (_, part) =>
      group.slice(part * MOST_SHARING, (part + 1) * MOST_SHARING),
    ),
  );
}

function memberOf(call: CallSpec, nameSlot: (hint: string) => string): Member {
  const own = Object.entries(call.accumulator.slots);
  const slots = own.map(([role, slot]) => ({
    ...slot,
    role,
    name: nameSlot(own.length === 1 ? call.name : `${call.name} ${role}`),
  }));
  const seesNulls = call.accumulator.seesNulls === true;
  return {
    ...call,
    slots,
    seesNulls,
    valueTypes: call.operands.map(({ type }) => (seesNulls ? type : notNull(type))),
    stateIn: (state) => Object.fromEntries(slots.map(({ role, name }) => [role, property(state, name)])),
  };
}
