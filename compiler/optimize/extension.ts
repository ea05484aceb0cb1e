import type { Join } from "../plan/logical/relational.ts";
import type { ChangelogBehaviours } from "./changelog/behaviour.ts";
import type { Pruners } from "./pruning/pruner.ts";
import type { RuleSet } from "./rule.ts";
import type { Implementations } from "./volcano/implementation.ts";

/** What a family of nodes adds to the planner, in the order in which it is used. */
export interface PlannerExtension {
  /** Run after decorrelation, on the plan as it was written. They may look into nodes that have other consumers. */
  readonly expansions?: RuleSet;
  /** Run together with predicate pushdown and constant reduction. */
  readonly rules?: RuleSet;
  /** Run once predicates have reached their joins and `Rank`s exist. They too may look into shared nodes. */
  readonly recognitions?: RuleSet;
  /** A node without one keeps all of its inputs' fields. */
  readonly pruners?: Pruners;
  /** Whether a join must keep its two inputs when joins are reordered. */
  readonly pinsJoin?: (join: Join) => boolean;
  /** If any of these offers a candidate for a node, the relational implementations are not asked. */
  readonly stream?: Implementations;
  readonly batch?: Implementations;
  /** Tried once on each node of the physical plan, to drop rows that can be seen to matter to no result. */
  readonly filters?: RuleSet;
  /** Every physical node of a stream needs one. */
  readonly changelog?: ChangelogBehaviours;
}
