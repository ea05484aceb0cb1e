import type { DataType } from "../../../runtime/types/data-type.ts";
import { literalText } from "../../functions/definition.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { sameType } from "../../types/families.ts";

/** These read better than their expansions, or Flink would not take those. */
const KEPT = new Set([
  ..."CURRENT_TIMESTAMP LOCALTIMESTAMP CURRENT_DATE CURRENT_TIME LOCALTIME UNIX_TIMESTAMP".split(" "),
  ..."BTRIM LTRIM RTRIM REGEXP_SUBSTR".split(" "),
]);

/** Whether a function that analysis expands is to be written by its own name. The others are written expanded. */
export function isFlinkShorthand(operator: string, operands: readonly RexNode[], type: DataType): boolean {
  switch (operator) {
    case "NULLIF":
      return operands.every((operand) => sameType(operand.type, type));
    case "TIMESTAMPADD":
      return /^(?:YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND|MILLISECOND)$/.test(literalText(operands[0]) ?? "");
    case "JSON_VALUE":
      return type.kind === "BOOLEAN" || type.kind === "INT" || type.kind === "DOUBLE";
    default:
      return KEPT.has(operator);
  }
}
