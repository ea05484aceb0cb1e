// Computes the window functions' columns for a run of rows in a sorted partition.
import { at } from "../../runtime/types/at.ts";
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, fragmentsOf, local, runtime, type Code, type Hole } from "../code/index.ts";
import type { RowKey } from "../keys/key.ts";
import type { OperatorSpec } from "../operators/operator-function.ts";
import { buildRow, readFields, type Edge } from "../rows/row-shape.ts";
import { frameBound, type FrameSpec, type Ordering } from "./frame-bounds.ts";
import type { Place, Placed } from "./place.ts";

export interface OverSpec extends OperatorSpec {
  readonly input: Edge;
  /** The partition's. */
  readonly key: RowKey;
  readonly compare: Code;
  readonly ordering: Ordering;
  readonly placed: readonly { readonly column: number; readonly function: Placed }[];
  readonly frames: readonly FramedCalls[];
}

/** Aggregates that share a frame, and a way of following it. */
export interface FramedCalls {
  readonly frame: FrameSpec;
  /** A frame that starts at the first row only grows. Any other retracts the rows that leave it, or merges those that stay. */
  readonly follows: "growing" | "retracting" | "merging";
  readonly calls: Aggregation;
  /** For each call, its position among the node's calls. */
  readonly columns: readonly number[];
}

export const ROW = code`row`;
export const INDEX = code`index`;
export const SIZE = code`size`;
export const PEERS_START = code`peersStart`;
export const PEERS_END = code`peersEnd`;
export const DENSE_RANK = code`denseRank`;

/** How the operator holds a partition. */
export interface Partition {
  readonly rowAt: (position: Code) => Code;
  /** The aggregate of the rows before `end`, where the partition has it at hand. */
  readonly prefix?: (framed: FramedCalls, end: Code) => Code | undefined;
}

/** To be run for each `index` of a run in turn, with `row` and `size`, and whichever of the other names it `uses`. */
export interface Columns {
  /** Before the run. */
  readonly setup: Code;
  readonly step: Code;
  /** The output row, after `step`. */
  readonly output: Code;
  uses(name: Code): boolean;
}

export function overColumns(spec: OverSpec, partition: Partition): Columns {
  const setup: Hole[] = [];
  const place = placeIn(spec, partition, setup);
  const added = spec.output.row.fields.slice(spec.input.row.fields.length);
  const values: Code[] = [];
  const steps = spec.placed.map(({ column, function: placed }) => {
    const computed = placed.value({ ...place, column: at(added, column).name });
    values[column] = computed.value;
    return computed.setup;
  });
  for (const framed of spec.frames) {
    const frame = followFrame(spec, framed, place, partition);
    setup.push(frame.setup);
    steps.push(frame.step);
    const results = framed.calls.results(frame.state);
    framed.columns.forEach((column, index) => (values[column] = at(results, index)));
  }
  const output = buildRow(spec.output.row, [...readFields(spec.input.row, ROW).map((field) => field.code), ...values]);
  const used = fragmentsOf(block`${steps}${output}`);
  return { setup: block`${setup}`, step: block`${steps}`, output, uses: (name) => used.has(name) };
}

function placeIn({ input }: OverSpec, { rowAt }: Partition, setup: Hole[]): Place {
  return {
    column: "",
    row: ROW,
    index: INDEX,
    size: SIZE,
    peersStart: PEERS_START,
    peersEnd: PEERS_END,
    denseRank: DENSE_RANK,
    rowAt,
    evaluate: (formula, row) => formula(readFields(input.row, row)),
    once(hint, value) {
      const name = local(hint);
      setup.push(block`const ${name} = ${value};`);
      return name;
    },
  };
}

interface FollowedFrame {
  readonly setup?: Code;
  readonly step: Code;
  /** The accumulators of the row's frame, after `step`. */
  readonly state: Code;
}

function followFrame(spec: OverSpec, framed: FramedCalls, place: Place, partition: Partition): FollowedFrame {
  const { frame, follows, calls } = framed;
  const [state, start, end] = [local("frame"), local("start"), local("end")];
  const findEnd = block`const ${end} = ${frameBound(frame, "end", place, spec.ordering)};`;
  const prefix = partition.prefix?.(framed, end);
  if (prefix) return { state, step: block`${[findEnd, block`const ${state} = ${prefix};`]}` };

  const change = (direction: "add" | "retract", target: Code, position: Code): Code => {
    const row = local("framed");
    const statements = calls[direction](target, readFields(spec.input.row, row));
    return block`${[fragmentsOf(statements).has(row) && block`const ${row} = ${place.rowAt(position)};`, statements]}`;
  };
  const findStart = block`const ${start} = Math.min(${frameBound(frame, "start", place, spec.ordering)}, ${end});`;
  if (follows === "merging") {
    const fold = local("fold");
    return {
      state,
      setup: block`const ${fold} = new ${runtime("SlidingFold")}<${calls.type}>({
        create: () => ${calls.create},
        add(state, position) { ${change("add", code`state`, code`position`)} },
        merge(into, from) { ${calls.merge(code`into`, code`from`)} },
      });`,
      step: block`${[findEnd, findStart, block`const ${state} = ${fold}.over(${start}, ${end});`]}`,
    };
  }

  const [added, retracted] = [local("added"), local("retracted")];
  const slides = follows === "retracting";
  return {
    state,
    setup: block`const ${state}: ${calls.type} = ${calls.create};
      let ${added} = 0;
      ${slides && block`let ${retracted} = 0;`}`,
    step: block`${findEnd}
      ${
        slides &&
        block`${findStart}
        for (; ${retracted} < Math.min(${start}, ${added}); ${retracted}++) { ${change("retract", state, retracted)} }
        if (${added} < ${start}) ${added} = ${retracted} = ${start};`
      }
      for (; ${added} < ${end}; ${added}++) { ${change("add", state, added)} }`,
  };
}
