// The forms in which state holds rows that it seldom reads.
import { notNull, sql } from "../../runtime/types/data-type.ts";
import { block, code, commas, constant, declare, runtime, variableHint, type Code } from "../code/index.ts";
import { rowCodec } from "../rows/row-codec.ts";
import { buildRow, readField, readFields, rowShape, type RowShape, type TypedCode } from "../rows/row-shape.ts";
import { retainRow, retainValue } from "./retain.ts";
import { storedRow, type Stored } from "./stored.ts";

/** A checkpoint stores every form as it does the row itself. */
export interface RowForm extends Stored {
  /** What to keep of a row that has arrived. */
  hold(row: Code): Code;
  /** The row that something held stands for. */
  rowOf(held: Code): Code;
}

const ROW = code`row`;

export function plainForm(shape: RowShape): RowForm {
  return { ...storedRow(shape), hold: (row) => retainRow(shape, row), rowOf: (held) => held };
}

/**
 * Joins a row's texts into one, and leaves their lengths in their fields. That made Nexmark q19 a fifth faster.
 * The `exposed` fields stay as they are, to be read in place.
 */
export function compactForm(shape: RowShape, exposed: readonly number[]): RowForm {
  const isJoined = shape.fields.map(
    ({ type }, index) => (type.kind === "CHAR" || type.kind === "VARCHAR") && !exposed.includes(index),
  );
  if (isJoined.filter(Boolean).length < 2) return plainForm(shape);
  const compact = rowShape(`compact ${shape.name}`, [
    ...shape.fields.map((field, index) => (isJoined[index] ? { ...field, type: notNull(sql.INT) } : field)),
    { name: "texts", type: notNull(sql.STRING) },
  ]);
  const [join, split] = [joiner(shape, compact, isJoined), splitter(shape, compact, isJoined)];
  return {
    type: compact.type,
    codec: constant(
      variableHint(`${compact.name} codec`),
      code`${runtime("convertedCodec")}(${rowCodec(shape)}, ${split}, ${join})`,
    ),
    hold: (row) => code`${join}(${row})`,
    rowOf: (held) => code`${split}(${held})`,
  };
}

function joiner(shape: RowShape, compact: RowShape, isJoined: readonly boolean[]): Code {
  const fields = readFields(shape, ROW);
  const lengthOf = ({ code: text, type }: TypedCode): Code =>
    type.nullable ? code`${runtime("lengthOrNull")}(${text})` : code`${text}.length`;
  const texts = fields.filter((_, index) => isJoined[index]).map((field) => field.code);
  const values = fields.map((field, index) => (isJoined[index] ? lengthOf(field) : retainValue(field)));
  return declare(
    variableHint(compact.name),
    (name) => block`function ${name}(row: ${shape.type}): ${compact.type} {
      return ${buildRow(compact, [...values, code`${runtime("joinTexts")}([${commas(texts)}])`])};
    }`,
  );
}

function splitter(shape: RowShape, compact: RowShape, isJoined: readonly boolean[]): Code {
  const values = readFields(shape, ROW).map(({ code: field, type }, index) => {
    if (!isJoined[index]) return field;
    return type.nullable ? code`texts.takeOrNull(${field})` : code`texts.take(${field})`;
  });
  return declare(
    variableHint(`expand ${shape.name}`),
    (name) => block`function ${name}(row: ${compact.type}): ${shape.type} {
      const texts = new ${runtime("TextCutter")}(${readField(compact, ROW, shape.fields.length).code});
      return ${buildRow(shape, values)};
    }`,
  );
}
