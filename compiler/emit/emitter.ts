import type { Field } from "../../runtime/types/data-type.ts";
import type { Code } from "../../templates/code/index.ts";
import type { Formula } from "../../templates/operators/computation.ts";
import type { OperatorSpec } from "../../templates/operators/operator-function.ts";
import type { Edge, RowShape } from "../../templates/rows/row-shape.ts";
import type { ConnectorEnvironment } from "../connectors/connector.ts";
import type { PhysicalRel, RelOf } from "../plan/rel-node.ts";
import type { RexNode } from "../plan/rex-node.ts";

/** How each kind in a family of physical nodes becomes code: by filling a template. */
export type Emitters<Kind extends PhysicalRel["kind"]> = {
  readonly [Each in Kind]: (rel: RelOf<Each>, environment: EmitEnvironment) => EmittedOperator;
};

export interface EmittedOperator {
  /** An `Operator`, as `operatorFunction` returns it. */
  readonly operator: Code;
  readonly output: Edge;
  /** Has the sources of this input read first, where event time does not decide: a hash join's build side. */
  readonly firstInput?: 0 | 1;
}

export interface EmitEnvironment extends ConnectorEnvironment {
  /** What the node's inputs emit. Their fields are in the plan's order, under any names. */
  input(index: 0 | 1): Edge;
  /**
   * The name, comment and output of the node's function, which is named `verb` and the rows' subject. Give `row` if
   * the node passes its input's objects on; otherwise it has a shape of its own.
   */
  spec(verb: string, row?: RowShape): OperatorSpec;
  /** A shape for rows that the operator needs inside itself, named after the subject and `role`. */
  shape(role: string, fields: readonly Field[]): RowShape;
  /** Compiles an expression. The value may be `null`. Its variables are named after `column`. */
  value(rex: RexNode, column?: string): Formula;
}
