import { at } from "../../../runtime/types/at.ts";
import { isDeterministic } from "../../functions/properties.ts";
import { ALL_CHANGES, INSERT_ONLY, isUpdating, UPSERTS, type ChangelogMode } from "../../plan/changelog-mode.ts";
import { isSubset, upsertKeys } from "../../plan/metadata/keys.ts";
import type { StreamJoin, TopN } from "../../plan/physical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { usedFields } from "../../plan/rex.ts";
import type { ChangelogBehaviours } from "./behaviour.ts";

const UPDATES: ChangelogMode = { updates: "retract", deletes: false };

const always = (): boolean => true;

export const RELATIONAL_BEHAVIOURS: ChangelogBehaviours = {
  TableScan: { emits: ({ abilities }) => abilities.changes, clause: ({ table }) => `table '${table.path[2]}'` },
  Values: { emits: () => INSERT_ONLY },
  Calc: {
    emits: passedOn,
    // An update that leaves the filter has only its `-U` to say so.
    takesUpserts: ({ input, condition, expressions }) =>
      [condition, ...expressions].every(isDeterministic) && isFixedByKey(input, usedFields([condition])),
  },
  Union: { emits: passedOn },
  Expand: { emits: passedOn },
  Unnest: { emits: passedOn },
  LocalAggregate: { emits: passedOn },
  LocalTopN: { emits: passedOn },
  Limit: { emits: passedOn },
  Collect: { emits: passedOn },
  Sink: { emits: passedOn },
  WatermarkAssigner: { emits: passedOn, takesUpserts: always },
  Exchange: {
    emits: passedOn,
    takesUpserts: ({ input, distribution }) => distribution.kind !== "hash" || isFixedByKey(input, distribution.keys),
  },
  GroupAggregate: {
    emits: ({ calls }, inputs) => ({
      // With no calls, a group's row never changes.
      updates: calls.length > 0 ? "retract" : "none",
      deletes: inputs.some(isUpdating),
    }),
    makesUpdates: true,
    clause: ({ groupKeys }) => (groupKeys.length > 0 ? "GROUP BY" : "an aggregate"),
  },
  StreamJoin: { emits: joinChanges, takesUpserts: joinTakesUpserts, clause: joinClause },
  TopN: { emits: topNChanges, makesUpdates: true, clause: topNClause },
  Deduplicate: {
    emits: ({ keep }) => (keep === "first" ? INSERT_ONLY : UPDATES),
    makesUpdates: true,
    clause: () => "keeping the last row of each key",
  },
  UpdatingOver: { emits: () => ALL_CHANGES, makesUpdates: true, clause: () => "OVER in an order that is not time's" },
  ChangelogNormalize: { emits: () => ALL_CHANGES, makesUpdates: true, takesUpserts: always },
  UpsertMaterialize: { emits: () => UPSERTS, makesUpdates: true },
};

function passedOn(_rel: RelNode, inputs: readonly ChangelogMode[]): ChangelogMode {
  const has = (updates: ChangelogMode["updates"]): boolean => inputs.some((input) => input.updates === updates);
  return {
    updates: has("retract") ? "retract" : has("upsert") ? "upsert" : "none",
    deletes: inputs.some(({ deletes }) => deletes),
  };
}

/** Whether no update of the input changes these fields. */
function isFixedByKey(input: RelNode, fields: readonly number[]): boolean {
  return fields.length === 0 || upsertKeys(input).some((key) => isSubset(fields, key));
}

/** A row that stood for want of a match is deleted when one arrives. */
function joinChanges(rel: StreamJoin, inputs: readonly ChangelogMode[]): ChangelogMode {
  const changes = passedOn(rel, inputs);
  if (rel.joinType === "inner") return changes;
  return { ...changes, deletes: changes.deletes || rel.joinType !== "semi" || isUpdating(at(inputs, 1)) };
}

/** An upsert is enough if the new row matches the same rows as the one that it replaces. */
function joinTakesUpserts(rel: StreamJoin, input: number): boolean {
  const key = input === 0 ? rel.leftUpsertKey : rel.rightUpsertKey;
  if (rel.joinType !== "inner" || key === undefined) return false;
  const width = rel.left.fields.length;
  const read = usedFields([rel.residual]);
  const compared =
    input === 0
      ? [...rel.keys.map(({ left }) => left), ...read.filter((field) => field < width)]
      : [
          ...rel.keys.map(({ right }) => right),
          ...read.filter((field) => field >= width).map((field) => field - width),
        ];
  return isSubset(compared, key);
}

function joinClause({ joinType }: StreamJoin): string {
  if (joinType === "anti") return "NOT IN, NOT EXISTS or EXCEPT";
  return joinType === "semi" ? "IN, EXISTS or INTERSECT" : `${joinType.toUpperCase()} JOIN`;
}

/** Of rows that only ever arrive, the best is replaced but never deleted. With no order, none is even displaced. */
function topNChanges({ rankFunction, collation, last }: TopN, inputs: readonly ChangelogMode[]): ChangelogMode {
  if (rankFunction !== "ROW_NUMBER" || inputs.some(isUpdating)) return ALL_CHANGES;
  if (collation.length === 0) return INSERT_ONLY;
  return last === 1 ? UPDATES : ALL_CHANGES;
}

function topNClause({ partitionKeys, rankFunction, outputsRank }: TopN): string {
  return partitionKeys.length > 0 || outputsRank ? `the filter on ${rankFunction}` : "keeping the top rows";
}
