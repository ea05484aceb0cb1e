// Joins of inputs that end. One side is held, and the other's rows probe it once it is complete.
import { at } from "../../runtime/types/at.ts";
import { block, chain, code, runtime, runtimeType, type Code } from "../code/index.ts";
import { declareState } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { atEnd, PAUSE } from "../operators/send-changes.ts";
import { compareValues } from "../values/ordering.ts";
import { joinKey, makesPairs, opposite, sideOf, type JoinSpec, type Side, type SideName } from "./join-sides.ts";

/** Where the build side is held. An entry is the row, or has it and whether it has been matched. */
interface Index {
  readonly declaration: Code;
  /** Takes `entry`, which was made from `row`. */
  readonly add: Code;
  /** Runs `body` for each `entry` with the key of `row`. It may `break` and `continue`. */
  candidates(body: Code): Code;
  all(body: Code): Code;
}

interface Sides {
  readonly spec: JoinSpec;
  readonly build: Side;
  readonly probe: Side;
  readonly entryType: Code;
  readonly rowOf: (entry: Code) => Code;
}

const [ROW, ENTRY] = [code`row`, code`entry`];

/** With no keys, this is a nested loop. */
export function hashJoin(spec: JoinSpec, build: SideName): Code {
  const sides = sidesOf(spec, build);
  return batchJoin(sides, {
    declaration: block`const table = ${declareState(build, joinKey(spec), code`${runtimeType("OneOrMany")}<${sides.entryType}>`)};`,
    add: block`const key = ${sides.build.key(ROW)};
      table.set(key, ${runtime("withOneMore")}(table.get(key), entry));`,
    candidates: (body) => block`const entries = table.get(${sides.probe.key(ROW)});
      ${eachEntry(body)}`,
    all: (body) => block`for (const entries of table.values()) { ${eachEntry(body)} }`,
  });
}

function eachEntry(body: Code): Code {
  return block`for (let index = 0; ; index++) {
    const entry = ${runtime("nthOf")}(entries, index);
    if (entry === undefined) break;
    ${body}
  }`;
}

/** Both sides come sorted by the keys, so a cursor into the right one only moves forward. */
export function mergeJoin(spec: JoinSpec): Code {
  const sides = sidesOf(spec, "right");
  const rights = sides.build.keyFields(code`right`);
  const order = sides.probe
    .keyFields(code`left`)
    .map((left, index) => compareValues(left.code, at(rights, index).code, at(spec.keys, index).type));
  const compareAt = (position: Code): Code =>
    code`compareKeys(row, ${sides.rowOf(code`${runtime("rowAt")}(sorted, ${position})`)})`;
  return batchJoin(sides, {
    declaration: block`const sorted = ${runtime("rowBuffer")}<${sides.entryType}>(${CONTEXT}, "right");
      let cursor = 0;
      function compareKeys(left: ${spec.left.row.type}, right: ${spec.right.row.type}): number {
        return ${order.length === 0 ? code`0` : chain("||", order)};
      }`,
    add: block`sorted.push(entry);`,
    candidates: (body) => block`while (cursor < sorted.length && ${compareAt(code`cursor`)} > 0) cursor++;
      for (let position = cursor; position < sorted.length && ${compareAt(code`position`)} === 0; position++) {
        const entry = ${runtime("rowAt")}(sorted, position);
        ${body}
      }`,
    all: (body) => block`for (const entry of sorted) { ${body} }`,
  });
}

function sidesOf(spec: JoinSpec, name: SideName): Sides {
  const [build, probe] = [sideOf(spec, name), sideOf(spec, opposite(name))];
  const { type } = build.edge.row;
  if (build.alone === "never") return { spec, build, probe, entryType: type, rowOf: (entry) => entry };
  return {
    spec,
    build,
    probe,
    entryType: code`{ row: ${type}; matched: boolean }`,
    rowOf: (entry) => code`${entry}.row`,
  };
}

function batchJoin(sides: Sides, index: Index): Code {
  const { spec, build, probe } = sides;
  const kept = retainRow(build.edge.row, ROW);
  const probeEarly = block`for (const row of early) {
      probe(row);
      ${PAUSE}
    }
    early.length = 0;
    built = true;`;
  const wanted = build.alone === "matched" ? code`entry.matched` : code`!entry.matched`;
  const leftovers = index.all(block`if (${wanted}) next(${build.single(sides.rowOf(ENTRY))});
    ${PAUSE}`);
  return operatorFunction(
    spec,
    [spec.left, spec.right],
    block`${index.declaration}
    const early = ${runtime("rowBuffer")}<${probe.edge.row.type}>(${CONTEXT}, "early rows");
    let built = false;
    function build(row: ${build.edge.row.type}): void {
      ${skipUnmatchable(build)}
      const entry = ${build.alone === "never" ? kept : code`{ row: ${kept}, matched: false }`};
      ${index.add}
    }
    function probe(row: ${probe.edge.row.type}): void { ${probeRow(sides, index)} }
    function offer(row: ${probe.edge.row.type}): void {
      if (built) probe(row);
      else early.push(${retainRow(probe.edge.row, ROW)});
    }
    ${atEnd(probeEarly, build.name === "left" ? 0 : 1)}
    ${build.alone !== "never" && atEnd(leftovers)}
    return ${build.name === "left" ? code`[build, offer]` : code`[offer, build]`};`,
  );
}

function skipUnmatchable(side: Side): Code | undefined {
  const unmatchable = side.unmatchable(ROW);
  return (
    unmatchable &&
    block`if (${unmatchable}) {
      ${side.alone === "unmatched" && block`next(${side.single(ROW)});`}
      return;
    }`
  );
}

function probeRow({ spec, build, probe, rowOf }: Sides, index: Index): Code {
  const pairs = makesPairs(spec);
  const marks = build.alone !== "never";
  const tracks = probe.alone !== "never";
  // Without a residual, the rows of a key are all marked at once.
  const skipMarked = spec.residual ? block`if (entry.matched) continue;` : block`if (entry.matched) break;`;
  return block`${skipUnmatchable(probe)}
    ${tracks && block`let matched = false;`}
    ${index.candidates(block`${marks && !pairs && skipMarked}
      ${probe.skipMismatch(ROW, rowOf(ENTRY))}
      ${marks && block`entry.matched = true;`}
      ${tracks && block`matched = true;`}
      ${pairs ? block`next(${probe.pair(ROW, rowOf(ENTRY))});` : tracks && block`break;`}`)}
    ${tracks && block`if (${probe.alone === "matched" ? code`matched` : code`!matched`}) next(${probe.single(ROW)});`}`;
}
