import { at } from "../../../runtime/types/at.ts";
import { canFail, isDeterministic } from "../../functions/properties.ts";
import { join } from "../../plan/builders.ts";
import { equated } from "../../plan/join-terms.ts";
import type { Calc } from "../../plan/logical/common.ts";
import type { Join } from "../../plan/logical/relational.ts";
import { inputsOf, type RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { and, conjuncts, renumber, usedFields } from "../../plan/rex.ts";
import { isLink, mayPrecedeJoin } from "../expressions/movement.ts";
import { isPinned } from "../extensions.ts";
import { selectedFields, selection } from "../selection.ts";

/** A set of a graph's leaves, as a bit for each. */
export type Leaves = bigint;

/** A plan that joins some of the leaves. Its fields are `columns`, which number the fields of all the leaves in a row. */
export interface Part {
  readonly leaves: Leaves;
  readonly rel: RelNode;
  readonly columns: readonly number[];
}

/** A conjunct over the graph's columns. It is tested by the first join that has all of `leaves`. */
interface Edge {
  readonly condition: RexNode;
  readonly columns: readonly number[];
  readonly leaves: Leaves;
  /** For an equality, the leaves that each operand reads. */
  readonly ends: readonly Leaves[] | undefined;
}

/** A tree of inner joins without its order: the inputs, and the conditions that connect them. */
export class JoinGraph {
  readonly leaves: Part[] = [];
  /** The tree's joins as they were written, and the leaves of each one's sides. */
  readonly written = new Map<Join, readonly [Leaves, Leaves]>();
  readonly #root: Join;
  readonly #outputs: readonly number[];
  readonly #edges: readonly Edge[];
  /** A STATE_TTL hint follows the input that it names to whichever join now holds it. */
  readonly #stateTtl = new Map<Leaves, number | undefined>();
  /** So does a BROADCAST hint. */
  readonly #broadcast = new Set<Leaves>();
  readonly #leafOfColumn: Leaves[] = [];

  /** The root must be `isReorderable`. The graph ends at shared blocks, and takes each leaf through `prepare`. */
  constructor(root: Join, blocks: ReadonlySet<RelNode>, prepare: (leaf: RelNode) => RelNode = (leaf) => leaf) {
    const conditions: RexNode[] = [];
    const flatten = (rel: RelNode): Omit<Part, "rel"> =>
      isInside(rel, blocks) ? open(rel) : this.#addLeaf(prepare(rel));
    const open = (rel: Join | Calc): Omit<Part, "rel"> => {
      if (rel.kind === "Calc") {
        const { leaves, columns } = flatten(rel.input);
        return { leaves, columns: (selectedFields(rel) ?? []).map((field) => at(columns, field)) };
      }
      // A key that can fail is computed for a whole input, so the joins that remove that input's rows must come first.
      const hasFailingKey = conjuncts(rel.condition).some((term) => isLink(term) && canFail(term));
      const side = (input: RelNode): Omit<Part, "rel"> =>
        hasFailingKey && !hasCrossJoin(input, blocks) ? this.#addLeaf(prepare(input)) : flatten(input);
      const [left, right] = [side(rel.left), side(rel.right)];
      const columns = [...left.columns, ...right.columns];
      conditions.push(renumber(rel.condition, (field) => at(columns, field)));
      this.written.set(rel, [left.leaves, right.leaves]);
      if (rel.stateTtl) this.#stateTtl.set(left.leaves, rel.stateTtl[0]).set(right.leaves, rel.stateTtl[1]);
      if (rel.broadcast) this.#broadcast.add({ left, right }[rel.broadcast].leaves);
      return { leaves: left.leaves | right.leaves, columns };
    };
    const { leaves: all, columns } = open(root);
    this.#root = root;
    this.#outputs = columns;
    this.#edges = conditions.flatMap(conjuncts).map((condition) => this.#edge(condition, all));
  }

  /** Whether a join of the two would have an equality between its sides. */
  hasKey(a: Leaves, b: Leaves): boolean {
    return this.#edges.some(({ ends: [first, second] = [] }) => {
      if (!first || !second) return false;
      return (isWithin(first, a) && isWithin(second, b)) || (isWithin(first, b) && isWithin(second, a));
    });
  }

  /** Whether a join of the two would have any condition. */
  areConnected(a: Leaves, b: Leaves): boolean {
    return this.#edgesBetween(a, b).length > 0;
  }

  /** Joins two parts, and keeps the columns that are read above. Those, and their order, depend on the leaves alone. */
  join(left: Part, right: Part): Part {
    const leaves = left.leaves | right.leaves;
    const both = new Map([...left.columns, ...right.columns].map((column, field) => [column, field]));
    const fieldOf = (column: number): number => both.get(column) ?? -1;
    const conditions = this.#edgesBetween(left.leaves, right.leaves).map(({ condition }) =>
      renumber(condition, fieldOf),
    );
    const stateTtl = this.#stateTtl.size > 0 ? [left, right].map((side) => this.#stateTtl.get(side.leaves)) : undefined;
    const broadcast = (["right", "left"] as const).find((side) => this.#broadcast.has({ left, right }[side].leaves));
    const joined = { ...join(left.rel, right.rel, "inner", and(conditions), this.#root.span), stateTtl, broadcast };
    if (leaves === (1n << BigInt(this.leaves.length)) - 1n) {
      const { fields, label } = this.#root;
      return {
        leaves,
        rel: { ...selection(joined, this.#outputs.map(fieldOf)), fields, label },
        columns: this.#outputs,
      };
    }
    const readAbove = this.#edges.flatMap((edge) => (isWithin(edge.leaves, leaves) ? [] : edge.columns));
    const columns = [...new Set([...this.#outputs, ...readAbove])]
      .filter((each) => both.has(each))
      .sort((a, b) => a - b);
    return { leaves, rel: selection(joined, columns.map(fieldOf)), columns };
  }

  #addLeaf(rel: RelNode): Part {
    const leaves = 1n << BigInt(this.leaves.length);
    const part = { leaves, rel, columns: rel.fields.map(() => this.#leafOfColumn.push(leaves) - 1) };
    this.leaves.push(part);
    return part;
  }

  /** A conjunct that is not between two leaves stayed in its join because it can fail, and now waits for the last. */
  #edge(condition: RexNode, all: Leaves): Edge {
    const read = this.#leavesRead(condition);
    const leaves = mayPrecedeJoin(condition) && (read & (read - 1n)) !== 0n ? read : all;
    const ends = equated(condition)?.map((operand) => this.#leavesRead(operand));
    return { condition, columns: usedFields([condition]), leaves, ends };
  }

  #leavesRead(rex: RexNode): Leaves {
    return usedFields([rex]).reduce((leaves, column) => leaves | at(this.#leafOfColumn, column), 0n);
  }

  #edgesBetween(a: Leaves, b: Leaves): Edge[] {
    return this.#edges.filter(({ leaves }) => isWithin(leaves, a | b) && !isWithin(leaves, a) && !isWithin(leaves, b));
  }
}

export function isReorderable(rel: Join): boolean {
  return rel.joinType === "inner" && isDeterministic(rel.condition) && !isPinned(rel);
}

/** Whether the node is a join of the same tree, or selects the fields of one. */
function isInside(rel: RelNode, blocks: ReadonlySet<RelNode>): rel is Join | Calc {
  if (blocks.has(rel)) return false;
  if (rel.kind === "Calc") return selectedFields(rel) !== undefined && isInside(rel.input, blocks);
  return rel.kind === "Join" && isReorderable(rel);
}

/** Whether any join of the tree that starts here has no equality. */
export function hasCrossJoin(rel: RelNode, blocks: ReadonlySet<RelNode>): boolean {
  if (!isInside(rel, blocks)) return false;
  if (rel.kind === "Join" && !conjuncts(rel.condition).some(isLink)) return true;
  return inputsOf(rel).some((input) => hasCrossJoin(input, blocks));
}

function isWithin(part: Leaves, whole: Leaves): boolean {
  return (part & whole) === part;
}
