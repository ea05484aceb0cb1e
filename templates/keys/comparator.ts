import { notNull, type DataType } from "../../runtime/types/data-type.ts";
import { block, chain, code, declare, variableHint, type Code } from "../code/index.ts";
import { readField, type RowShape } from "../rows/row-shape.ts";
import { valueType } from "../rows/value-type.ts";
import { compareValues } from "../values/ordering.ts";

export interface OrderKey {
  readonly index: number;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Declares a `Comparator` of rows. With no keys, all rows tie. */
export function rowComparator(shape: RowShape, order: readonly OrderKey[]): Code {
  const steps = order.map((key) => {
    const left = readField(shape, code`left`, key.index);
    return compareBy(key, left.code, readField(shape, code`right`, key.index).code, left.type);
  });
  return comparator(`compare ${shape.name}`, shape.type, steps.length === 0 ? code`0` : chain("||", steps));
}

/** Declares a `Comparator` of single values: ascending, with NULL first. */
export function valueComparator(type: DataType): Code {
  return comparator(`compare ${type.kind}`, valueType(type), compareValues(code`left`, code`right`, type));
}

function comparator(hint: string, type: Code, order: Code): Code {
  return declare(
    variableHint(hint),
    (name) => block`function ${name}(left: ${type}, right: ${type}): number { return ${order}; }`,
  );
}

function compareBy({ descending, nullsFirst }: OrderKey, left: Code, right: Code, type: DataType): Code {
  const [low, high] = descending ? [right, left] : [left, right];
  if (!type.nullable || nullsFirst !== descending) return compareValues(low, high, type);
  const present = compareValues(low, high, notNull(type));
  return code`${low} === null ? (${high} === null ? 0 : 1) : ${high} === null ? -1 : ${present}`;
}
