// A join of two streams, which holds both. Its kinds of change are Flink's.
import { block, code, declare, runtime, variableHint, type Code, type Hole } from "../code/index.ts";
import { declareState } from "../keys/key.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { DELETE, INSERT, IS_RETRACTION, rowParameters, send } from "../operators/send-changes.ts";
import { joinKey, makesPairs, opposite, sideOf, type JoinSpec, type Side, type SideName } from "./join-sides.ts";
import { KEY_COUNT, sideStore, type Entry, type SideStore } from "./side-store.ts";

export interface StreamJoinSpec extends JoinSpec {
  readonly upsertKeys: { readonly [Name in SideName]: readonly number[] | undefined };
}

interface HeldSide extends Side {
  readonly state: Code;
  readonly store: SideStore;
}

/** A row of `own` being added or retracted. */
interface Change {
  readonly spec: StreamJoinSpec;
  readonly own: HeldSide;
  readonly other: HeldSide;
  readonly adding: boolean;
}

const ROW = code`row`;

export function streamJoin(spec: StreamJoinSpec): Code {
  const sides = { left: heldSide(spec, "left"), right: heldSide(spec, "right") };
  const declarations = Object.values(sides).map(
    ({ name, state, store }) => block`const ${state} = ${declareState(name, joinKey(spec), store)};`,
  );
  const take = (name: SideName): Code => takeRow({ spec, own: sides[name], other: sides[opposite(name)] });
  return operatorFunction(
    spec,
    [spec.left, spec.right],
    block`${declarations}
    function takeLeft(${rowParameters(spec.left)}): void { ${take("left")} }
    function takeRight(${rowParameters(spec.right)}): void { ${take("right")} }
    return [takeLeft, takeRight];`,
  );
}

/** Without a residual, all rows of a key match alike, so nothing is counted for each. */
function heldSide(spec: StreamJoinSpec, name: SideName): HeldSide {
  const side = sideOf(spec, name);
  const state = name === "left" ? code`lefts` : code`rights`;
  if (name === "right" && !makesPairs(spec) && spec.residual === undefined) return { ...side, state, store: KEY_COUNT };
  const store = sideStore({
    shape: side.edge.row,
    updating: side.edge.updating,
    upsertKey: spec.upsertKeys[name],
    joinKeys: spec.keys.map((key) => key[name]),
    countsMatches: side.alone !== "never" && spec.residual !== undefined,
  });
  return { ...side, state, store };
}

function takeRow(sides: Omit<Change, "adding">): Code {
  const { own, other } = sides;
  const [addition, retraction] = [
    { ...sides, adding: true },
    { ...sides, adding: false },
  ];
  const either = (write: (change: Change) => Code): Code =>
    own.edge.updating
      ? block`if (${IS_RETRACTION}) { ${write(retraction)} } else { ${write(addition)} }`
      : write(addition);
  const unmatchable = own.unmatchable(ROW);
  return block`${
    unmatchable &&
    block`if (${unmatchable}) {
      ${own.alone === "unmatched" && (makesPairs(sides.spec) ? either(sendAlone) : sendAlone(addition))}
      return;
    }`
  }
    const key = ${own.key(ROW)};
    ${!mayForget(sides) && lookUp(own)}
    const others = ${other.state}.get(key);
    ${either((change) => (change.adding ? add(change) : retract(change)))}`;
}

/** The rows that a side's own retractions or the other side's matches look for must stay. */
function mayForget({ own, other }: Omit<Change, "adding">): boolean {
  return !own.edge.updating && other.alone === "never";
}

function lookUp({ state }: HeldSide): Code {
  return block`const own = ${state}.get(key);`;
}

function add(change: Change): Code {
  const { own } = change;
  const otherEnded = code`${CONTEXT}.inputWatermark(${own.name === "left" ? 1 : 0}) === ${runtime("END_OF_TIME")}`;
  return block`${meetOthers(change)}
    ${mayForget(change) && [block`if (${otherEnded}) return;`, lookUp(own)]}
    ${own.store.add(own.state)}`;
}

function retract(change: Change): Code {
  const { own } = change;
  return block`if (own === undefined) return;
    ${own.store.remove(own.state)}
    ${meetOthers(change)}`;
}

/** Sends all that the change means for the rows of the other side, and for the row itself. */
function meetOthers(change: Change): Code {
  const { spec, own } = change;
  const counts = own.alone !== "never" && spec.residual !== undefined;
  const outcome = counts
    ? { matched: code`matches > 0`, unmatched: code`matches === 0` }
    : { matched: code`others !== undefined`, unmatched: code`others === undefined` };
  return block`${counts && block`let matches = 0;`}
    ${visitOthers(change, counts)}
    ${own.alone !== "never" && block`if (${outcome[own.alone]}) ${sendAlone(change)}`}`;
}

function visitOthers(change: Change, counts: boolean): Hole {
  const { spec, own, other, adding } = change;
  const pairs = makesPairs(spec);
  if (!pairs && !counts && other.alone === "never") return undefined;
  const turnsKey = adding ? code`own === undefined` : code`${own.state}.get(key) === undefined`;
  const byKey = other.alone !== "never" && spec.residual === undefined;
  const visit = (entry: Entry): Code => {
    const turns = byKey ? code`turns` : adding ? code`${entry.matches}++ === 0` : code`--${entry.matches} === 0`;
    const turn = eachCopy(entry, sendTurned(change, entry.row));
    const pair = pairs && eachCopy(entry, send(spec, pairOf(change, entry.row), pairKind(change)));
    const turning = other.alone !== "never" && (byKey && !pairs ? turn : block`if (${turns}) ${turn}`);
    return block`${own.skipMismatch(ROW, entry.row)}
      ${counts && (entry.copies ? block`matches += ${entry.copies};` : block`matches++;`)}
      ${adding ? [turning, pair] : [pair, turning]}`;
  };
  const loop = other.store.forEach(code`others`, visit);
  if (byKey && !pairs) return block`if (others !== undefined && ${turnsKey}) { ${loop} }`;
  return block`if (others !== undefined) {
    ${byKey && block`const turns = ${turnsKey};`}
    ${loop}
  }`;
}

/** Pairs are made in up to four places, so a function makes them. */
function pairOf({ spec, own }: Change, other: Code): Code {
  const { left, right, output } = spec;
  const pair = declare(
    variableHint(`pair ${left.row.name} ${right.row.name}`),
    (name) => block`function ${name}(left: ${left.row.type}, right: ${right.row.type}): ${output.row.type} {
      return ${sideOf(spec, "left").pair(code`left`, code`right`)};
    }`,
  );
  return own.name === "left" ? code`${pair}(row, ${other})` : code`${pair}(${other}, row)`;
}

function eachCopy({ copies }: Entry, statement: Code): Code {
  return copies ? block`for (let copy = 0; copy < ${copies}; copy++) ${statement}` : statement;
}

function inputKind({ own }: Change): Code {
  return own.edge.updating ? code`kind` : INSERT;
}

function plainKind({ adding }: Change): Code {
  return adding ? INSERT : DELETE;
}

/** An update stays one unless a padded row may come between its two halves. */
function pairKind(change: Change): Code {
  const padded = change.own.alone !== "never" || (change.adding && change.other.alone !== "never");
  return padded ? plainKind(change) : inputKind(change);
}

function sendAlone(change: Change): Code {
  const { spec, own } = change;
  return send(spec, own.single(ROW), makesPairs(spec) ? plainKind(change) : inputKind(change));
}

/** A row of the other side has gained its first match, or lost its last. */
function sendTurned(change: Change, row: Code): Code {
  const { spec, other, adding } = change;
  return send(spec, other.single(row), other.alone === "matched" ? inputKind(change) : adding ? DELETE : INSERT);
}
