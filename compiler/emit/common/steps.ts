import { at } from "../../../runtime/types/at.ts";
import { notNull } from "../../../runtime/types/data-type.ts";
import { block } from "../../../templates/code/index.ts";
import { assignWatermark, requireEventTime } from "../../../templates/steps/assign-watermark.ts";
import type { Step } from "../../../templates/steps/fuse.ts";
import { unnest } from "../../../templates/steps/unnest.ts";
import { explainNode } from "../../plan/explain/explain.ts";
import { spellAliased } from "../../plan/explain/spell.ts";
import { sqlText } from "../../plan/explain/sql-text.ts";
import type { Calc, Expand, Unnest, WatermarkAssigner } from "../../plan/logical/common.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { isCall, isLiteral, TRUE } from "../../plan/rex.ts";
import type { Expressions } from "../expressions.ts";

export type StatelessRel = Calc | Expand | Unnest | WatermarkAssigner;

export function stepOf(rel: StatelessRel, expressions: Expressions, watermarkGrain?: number): Step {
  switch (rel.kind) {
    case "Calc":
      return calcStep(rel, expressions);
    case "Expand":
      return expandStep(rel, expressions);
    case "Unnest":
      return unnestStep(rel, expressions);
    case "WatermarkAssigner":
      return watermarkStep(rel, expressions, watermarkGrain);
  }
}

function calcStep({ input, fields, condition, expressions: outputs }: Calc, expressions: Expressions): Step {
  const keepsFields =
    outputs.length === input.fields.length &&
    outputs.every((rex, index) => rex.kind === "InputRef" && rex.index === index);
  const names = fields.map(({ name }) => name);
  const filters = !isLiteral(condition, true);
  const select = keepsFields
    ? "*"
    : spellAliased(
        outputs.map((rex) => sqlText(rex, input.fields)),
        fields,
      ).join(", ");
  return {
    verb: filters ? "filter" : "select",
    comment: `SELECT ${select}${filters ? ` WHERE ${sqlText(condition, input.fields)}` : ""}`,
    fields: keepsFields ? undefined : fields,
    write: (inputs, then) => expressions.calc(condition, outputs, inputs, then, names),
  };
}

function expandStep(rel: Expand, expressions: Expressions): Step {
  return {
    verb: "expand",
    comment: explainNode(rel),
    fields: rel.fields,
    branches: true,
    write: (inputs, then) =>
      block`${rel.projections.map((projection) => expressions.calc(TRUE, projection, inputs, then))}`,
  };
}

function unnestStep(
  { input, fields, collection, ordinality, condition, joinType }: Unnest,
  expressions: Expressions,
): Step {
  const padded = joinType === "left";
  return {
    verb: "unnest",
    comment: `${padded ? "LEFT" : "CROSS"} JOIN UNNEST(${sqlText(collection, input.fields)})`,
    fields,
    branches: padded,
    write: unnest({
      collection: expressions.value(collection),
      collectionType: collection.type,
      added: fields.slice(input.fields.length).map(({ type }) => type),
      ordinality,
      condition: isLiteral(condition, true) ? undefined : expressions.condition(condition),
      padded,
    }),
  };
}

/** Stands for a `WatermarkAssigner` whose watermark nothing needs. */
export function eventTimeCheck({ input, rowtime }: WatermarkAssigner): Step {
  const { name } = at(input.fields, rowtime);
  return {
    verb: "check",
    comment: `Each row needs a time in ${name}`,
    write: requireEventTime({ index: rowtime, name }),
  };
}

function watermarkStep(
  { input, rowtime, watermark }: WatermarkAssigner,
  expressions: Expressions,
  grain: number | undefined,
): Step {
  const { name } = at(input.fields, rowtime);
  return {
    verb: "time",
    comment: `WATERMARK FOR ${name} AS ${sqlText(watermark, input.fields)}`,
    write: assignWatermark({
      rowtime: { index: rowtime, name },
      watermark: expressions.value(watermark),
      watermarkType: isFixedDelay(watermark, rowtime) ? notNull(watermark.type) : watermark.type,
      keyOnlyDeletes: readsUpserts(input),
      grain,
    }),
  };
}

function readsUpserts(rel: RelNode): boolean {
  if (rel.kind === "TableScan") return rel.abilities.changes.updates === "upsert";
  return rel.kind === "Calc" && readsUpserts(rel.input);
}

/** Such a watermark is never NULL, since a row without a time does not get that far. */
function isFixedDelay(watermark: RexNode, rowtime: number): boolean {
  if (watermark.kind === "InputRef") return watermark.index === rowtime;
  return (
    isCall(watermark, "-") &&
    watermark.operands.every((operand) => !operand.type.nullable || isFixedDelay(operand, rowtime))
  );
}
