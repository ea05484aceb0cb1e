// Text that enters state is copied, since a slice keeps its whole chunk of input alive.
import type { DataType } from "../../runtime/types/data-type.ts";
import { block, code, declare, object, property, runtime, variableHint, type Code } from "../code/index.ts";
import { buildRow, readFields, type RowShape, type TypedCode } from "../rows/row-shape.ts";
import { presentType } from "../rows/value-type.ts";

/** An equal value that is safe to keep. `value` must be a plain reference. */
export function retainValue({ code: value, type }: TypedCode): Code {
  if (!holdsText(type)) return value;
  const copy = code`${retainer(type)}(${value})`;
  return type.nullable ? code`${value} === null ? null : ${copy}` : copy;
}

/** The same for a row. One without text is kept as it is. */
export function retainRow(shape: RowShape, row: Code): Code {
  if (!hasText(shape)) return row;
  const retain = declare(
    variableHint(`retain ${shape.name}`),
    (name) => block`function ${name}(row: ${shape.type}): ${shape.type} {
      return ${buildRow(shape, readFields(shape, code`row`).map(retainValue))};
    }`,
  );
  return code`${retain}(${row})`;
}

export function hasText(shape: RowShape): boolean {
  return shape.fields.some(({ type }) => holdsText(type));
}

function holdsText(type: DataType): boolean {
  switch (type.kind) {
    case "CHAR":
    case "VARCHAR":
      return true;
    case "ARRAY":
    case "MULTISET":
      return holdsText(type.element);
    case "MAP":
      return holdsText(type.key) || holdsText(type.value);
    case "ROW":
      return type.fields.some((field) => holdsText(field.type));
    default:
      return false;
  }
}

function retainer(type: DataType): Code {
  const copy = copyOf(type);
  if (copy === undefined) return runtime("retainText");
  return declare(
    `retain ${type.kind}`,
    (name) => block`function ${name}(value: ${presentType(type)}): ${presentType(type)} { return ${copy}; }`,
  );
}

function copyOf(type: DataType): Code | undefined {
  const part = (reference: Code, partType: DataType): Code => retainValue({ code: reference, type: partType });
  switch (type.kind) {
    case "ARRAY":
      return code`value.map((element) => ${part(code`element`, type.element)})`;
    case "MULTISET":
      return code`new Map(Array.from(value, ([key, count]) => [${part(code`key`, type.element)}, count]))`;
    case "MAP":
      return code`new Map(Array.from(value, ([key, item]) => [${part(code`key`, type.key)}, ${part(code`item`, type.value)}]))`;
    case "ROW":
      return object(type.fields.map((field) => [field.name, part(property(code`value`, field.name), field.type)]));
    default:
      return undefined;
  }
}
