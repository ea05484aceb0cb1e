// DISTINCT: a table of the values seen stands before the accumulators, which see only a value's first copy.
import { at } from "../../runtime/types/at.ts";
import type { DataType } from "../../runtime/types/data-type.ts";
import { block, chain, code, local, property, type Code } from "../code/index.ts";
import { keyOf, type Key } from "../keys/key.ts";
import { integerMarksOf, NUMBER, tableOf } from "../keys/stored.ts";
import { apply, when, withValues, type Direction, type Feed, type Member, type Step } from "./feed.ts";

interface Seen {
  readonly members: readonly Member[];
  readonly key: Key;
  readonly table: (state: Code) => Code;
}

export function distinctFeed(members: readonly Member[], retracts: boolean, nameSlot: (hint: string) => string): Feed {
  const first = at(members, 0);
  const key = keyOf(
    `${first.name} values`,
    first.valueTypes.map((type) => ({ name: "value", type })),
  );
  const name = nameSlot(`${first.name} seen`);
  const seen = { members, key, table: (state: Code) => property(state, name) };
  if (!retracts && fitsIntegerMarks(members))
    return { slots: [{ name, ...integerMarksOf(key) }], ...markingIntegers(seen) };
  return {
    slots: [{ name, ...tableOf(key, NUMBER) }],
    ...(retracts ? countingCopies(seen) : markingMembers(seen)),
  };
}

const INTEGERS: ReadonlySet<DataType["kind"]> = new Set(["TINYINT", "SMALLINT", "INT", "BIGINT", "DATE", "TIME"]);

/** They forget the order of the values, in which a merge would replay them. */
function fitsIntegerMarks(members: readonly Member[]): boolean {
  const [type, other] = at(members, 0).valueTypes;
  const isInteger = type !== undefined && other === undefined && !type.nullable && INTEGERS.has(type.kind);
  return isInteger && members.every((member) => member.takesAnyOrder);
}

/** Offers a value to the members whose bits are given. Each takes it unless it has had it. */
type Offer = (state: Code, value: Code, bits: Code) => Code;

/** The table holds a bit for each member that has had the value, so members with different filters share one lookup. */
function markingMembers(seen: Seen): Omit<Feed, "slots"> {
  const { members, table } = seen;
  const offer: Offer = (state, value, bits) => {
    if (members.length === 1) {
      return block`if (${table(state)}.get(${value}) === undefined) {
        ${table(state)}.set(${value}, 1);
        ${addFresh(seen, state, value, bits)}
      }`;
    }
    const [had, fresh] = [local("seen"), freshOf(seen)];
    return block`const ${had} = ${table(state)}.get(${value}) ?? 0;
      const ${fresh} = ${bits} & ~${had};
      if (${fresh} !== 0) {
        ${table(state)}.set(${value}, ${had} | ${fresh});
        ${addFresh(seen, state, value, fresh)}
      }`;
  };
  return {
    change: (_, state, step) => offerRow(seen, state, step, offer),
    merge(into, from) {
      const [value, bits] = [local("value"), local("bits")];
      const each =
        members.length === 1 ? block`${value} of ${table(from)}.keys()` : block`[${value}, ${bits}] of ${table(from)}`;
      return block`for (const ${each}) { ${offer(into, value, bits)} }`;
    },
  };
}

function markingIntegers(seen: Seen): Omit<Feed, "slots"> {
  const { members, table } = seen;
  const offer: Offer = (state, value, bits) => {
    const [marking, fresh] = [code`${table(state)}.mark(${value}, ${bits})`, freshOf(seen)];
    if (members.length === 1) return when(code`${marking} !== 0`, addFresh(seen, state, value, fresh));
    return block`const ${fresh} = ${marking};
      ${addFresh(seen, state, value, fresh)}`;
  };
  return {
    change: (_, state, step) => offerRow(seen, state, step, offer),
    merge(into, from) {
      const [value, bits] = [local("value"), local("bits")];
      return block`${table(from)}.forEach((${value}, ${bits}) => { ${offer(into, value, bits)} });`;
    },
  };
}

function offerRow({ members, key }: Seen, state: Code, step: Step, offer: Offer): Code {
  const passes = members.map(({ filter, name }) => filter && step.passes(filter, name));
  const bits = passes.map((passed, index) => (passed ? code`${passed} ? ${1 << index} : 0` : code`${1 << index}`));
  return when(
    passes.every((passed) => passed !== undefined) ? chain("||", passes) : undefined,
    withValues(at(members, 0), step, (values) =>
      withKey(key, values, (value) => offer(state, value, members.length === 1 ? code`1` : chain("|", bits))),
    ),
  );
}

/** Gives the value to the members whose bits are in `fresh`. A single member needs no bit. */
function addFresh({ members, key }: Seen, state: Code, value: Code, fresh: Code): Code {
  const add = (member: Member): Code => apply(member, "add", state, key.read(value));
  if (members.length === 1) return add(at(members, 0));
  return block`${members.map((member, index) => when(code`${fresh} & ${1 << index}`, add(member)))}`;
}

/** The table counts each value's copies, and the members see the first one come and the last one go. */
function countingCopies({ members, key, table }: Seen): Omit<Feed, "slots"> {
  const first = at(members, 0);
  const change = (direction: Direction, state: Code, value: Code, added: Code): Code => {
    const copies = local(`${first.name} copies`);
    const tell = members.map((member) => apply(member, direction, state, key.read(value)));
    const count =
      direction === "add"
        ? block`${table(state)}.set(${value}, ${copies} + ${added});
          if (${copies} === 0) { ${tell} }`
        : block`if (${copies} > 1) {
            ${table(state)}.set(${value}, ${copies} - 1);
          } else if (${table(state)}.delete(${value})) { ${tell} }`;
    return block`const ${copies} = ${table(state)}.get(${value}) ?? 0;
      ${count}`;
  };
  return {
    change: (direction, state, step) =>
      when(
        first.filter && step.passes(first.filter, first.name),
        withValues(first, step, (values) => withKey(key, values, (value) => change(direction, state, value, code`1`))),
      ),
    merge(into, from) {
      const [value, added] = [local("value"), local("added")];
      return block`for (const [${value}, ${added}] of ${table(from)}) { ${change("add", into, value, added)} }`;
    },
  };
}

function withKey(key: Key, values: readonly Code[], use: (key: Code) => Code): Code {
  if (values.length <= 1) return use(key.build(values));
  const name = local("values");
  return block`const ${name} = ${key.build(values)};
    ${use(name)}`;
}

function freshOf({ members }: Seen): Code {
  return local(`fresh ${at(members, 0).name}`);
}
