import { at } from "../../../runtime/types/at.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import { typeName } from "../../../runtime/types/type-name.ts";
import { code, commas, literal, object, runtime, type Code } from "../../../templates/code/index.ts";
import { specObject, type SpecValues } from "../../../templates/connectors/endpoints.ts";
import { decodeFunction, type FieldOrigin } from "../../../templates/formats/decode.ts";
import { encodeFunction } from "../../../templates/formats/encode.ts";
import type { RowShape } from "../../../templates/rows/row-shape.ts";
import type { Settings } from "../../catalog/settings.ts";
import { unsuitableColumn } from "../../diagnostics/catalogue/connectors.ts";
import { INSERT_ONLY } from "../../plan/changelog-mode.ts";
import type { StoredColumn } from "../../plan/table.ts";
import { isText } from "../../types/families.ts";
import type { Format, FormatFactory } from "../format.ts";
import { BOOLEAN, oneOf, TEXT } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";
import { findType, readTextOptions, requireUtf8 } from "./text-options.ts";

export const json: FormatFactory = (columns, options, settings) => {
  const { format, decodeArguments, encodeArguments } = jsonRows(columns, options, settings);
  const failOnMissingField = options.get("fail-on-missing-field", BOOLEAN);
  if (failOnMissingField && format.parseErrors?.ignored)
    throw options.conflict("fail-on-missing-field", "ignore-parse-errors");
  // Flink has two decoders, and this chooses between them.
  options.get("decode.json-parser.enabled", BOOLEAN);
  return {
    ...format,
    changes: INSERT_ONLY,
    decoder: (row, sources) =>
      code`${runtime("jsonDecoder")}(${decodeArguments(row, sources.map(Number), { failOnMissingField })})`,
    encoder: (row, fields) => code`${runtime("jsonEncoder")}(${encodeArguments(row, fields)})`,
  };
};

/** What all formats that hold a row as a JSON object have in common. */
export interface JsonRows {
  readonly format: Pick<Format, "carriers" | "extension" | "parseErrors">;
  /** The keys to read, the function that makes a row of them, and the options. A number in `origins` is a column's position. */
  readonly decodeArguments: (
    row: RowShape,
    origins: readonly FieldOrigin[],
    settings: SpecValues,
    parts?: Record<string, Code | undefined>,
  ) => Code;
  /** The function that writes a row's members, and the options. */
  readonly encodeArguments: (row: RowShape, fields: readonly number[]) => Code;
}

export function jsonRows(columns: readonly StoredColumn[], options: TableOptions, settings: Settings): JsonRows {
  const unsuitable = columns.find(({ type }) => findType(type, hasOtherKeys));
  if (unsuitable !== undefined) {
    throw unsuitableColumn(
      unsuitable.span,
      "JSON",
      unsuitable.name,
      typeName(unsuitable.type),
      "the keys of a JSON object are text",
    );
  }
  const text = readTextOptions(columns, options, settings);
  const layout = options.get("layout", oneOf("lines", "document"));
  const nullKeyMode = options.get("map-null-key.mode", oneOf("FAIL", "DROP", "LITERAL")) ?? "FAIL";
  const nullKeyLiteral = options.get("map-null-key.literal", TEXT) ?? "null";
  const writing: SpecValues = {
    prefix: options.fullKey(""),
    timestampStandard: text.timestampStandard,
    plainDecimals: options.get("encode.decimal-as-plain-number", BOOLEAN),
    omitNulls: options.get("encode.ignore-null-fields", BOOLEAN),
    nullKey: { FAIL: undefined, DROP: null, LITERAL: nullKeyLiteral }[nullKeyMode],
  };
  return {
    format: { carriers: ["files", "messages"], extension: "json", parseErrors: text.parseErrors },
    decodeArguments(row, origins, own, parts) {
      const read = [...new Set(origins.filter((origin) => typeof origin === "number"))];
      const keys = object(read.map((column) => [at(columns, column).name, literal(column)]));
      return commas([
        keys,
        decodeFunction("JSON", row, origins),
        specObject({ ...text.reading, layout, ...own }, parts),
      ]);
    },
    encodeArguments(row, fields) {
      requireUtf8(text, options);
      const encode = encodeFunction(
        "JSON",
        row,
        columns.map(({ name }, index) => ({ name, field: at(fields, index) })),
      );
      return commas([encode, specObject(writing)]);
    },
  };
}

function hasOtherKeys(type: DataType): boolean {
  return (type.kind === "MAP" && !isText(type.key)) || (type.kind === "MULTISET" && !isText(type.element));
}
