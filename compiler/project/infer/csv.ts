import type { CsvFields } from "../../../runtime/formats/csv/csv-fields.ts";
import { CsvParser } from "../../../runtime/formats/csv/csv-parser.ts";
import { Conventions } from "../../../runtime/formats/values/conventions.ts";
import { orderShownBy } from "../../../runtime/formats/values/date-spellings.ts";
import { markShownBy } from "../../../runtime/formats/values/number-spellings.ts";
import { sql, type Field } from "../../../runtime/types/data-type.ts";
import { findCsvLayout, NULL_WORDS, type CsvLayout } from "./csv-layout.ts";
import { Findings, type InferredTable } from "./inference.ts";
import { readSample, strictReport } from "./sampling.ts";
import {
  isBoolean,
  isNumber,
  isTemporal,
  localNumberType,
  settled,
  soleOf,
  temporalType,
  textType,
} from "./value-types.ts";

interface Column {
  readonly name: string;
  /** Each once, and none empty. */
  readonly texts: readonly string[];
}

export async function inferCsv(path: string): Promise<InferredTable> {
  const findings = new Findings("csv");
  const layout = await findCsvLayout(path);
  if (layout.delimiter !== ",") findings.state("field-delimiter", layout.delimiter.replace("\t", "\\t"));
  if (layout.skipLines > 0) findings.state("skip-lines", String(layout.skipLines));
  findings.state("header", String(layout.header));
  const columns = withoutNullWord(await readColumns(path, layout, findings), findings);
  if (columns.every(({ texts }) => texts.length === 0))
    findings.doubts.push("the file has no values, so every column is a STRING");
  return findings.table(typed(columns, layout, findings));
}

/** The reader itself reads every column as text. */
async function readColumns(path: string, { names, ...layout }: CsvLayout, findings: Findings): Promise<Column[]> {
  const texts = names.map(() => new Set<string>());
  const take = (fields: CsvFields): void =>
    texts.forEach((column, slot) => column.add(fields.string(slot)?.trim() ?? ""));
  const fields = names.map((name) => ({ name, type: sql.STRING }));
  const parser = new CsvParser(
    fields,
    { prefix: "csv.", ...layout },
    take,
    () => {},
    strictReport(),
    (line) => `${path}:${line}`,
  );
  parser.guessed = findings.guessed.bind(findings);
  await readSample(path, parser);
  return names.map((name, slot) => ({ name, texts: [...(texts[slot] ?? [])].filter(Boolean) }));
}

/** `NA` is taken for NULL only if it is all that keeps some column from having a type. */
function withoutNullWord(columns: readonly Column[], findings: Findings): readonly Column[] {
  const without = (word: string, { name, texts }: Column): Column => ({
    name,
    texts: texts.filter((text) => text !== word),
  });
  const isTyped = ({ texts }: Column): boolean =>
    texts.length > 0 && [isBoolean, isNumber, isTemporal].some((is) => texts.every(is));
  const word = NULL_WORDS.find((each) =>
    columns.some((column) => column.texts.includes(each) && isTyped(without(each, column))),
  );
  if (word === undefined) return columns;
  findings.state("null-literal", word);
  return columns.map((column) => without(word, column));
}

/** As in the reader, what a column's own values do not show may be shown by the rest of the file. */
function typed(columns: readonly Column[], { delimiter }: CsvLayout, findings: Findings): Field[] {
  const textsOf = (is: (text: string) => boolean): string[] =>
    columns.flatMap(({ texts }) => (texts.every(is) ? texts : []));
  const marks = new Set(textsOf(isNumber).map((text) => markShownBy(text, false)));
  const fileMark = soleOf([...marks].filter((mark) => mark !== "either"));
  const fileOrder = soleOf(textsOf(isTemporal).map(orderShownBy));
  if (marks.has(".") && marks.has(",")) for (const mark of ".,") findings.state("decimal-separator", mark);

  return columns.map(({ name, texts }) => {
    const conventions = new Conventions({ prefix: "csv." }, findings, true);
    conventions.pointByDefault = delimiter === "," || delimiter === "\t";
    conventions.mark = fileMark;
    conventions.order = soleOf(texts.map(orderShownBy)) ?? fileOrder;
    if (texts.length === 0) return { name, type: sql.STRING };
    if (texts.every(isBoolean) && texts.every((text) => conventions.boolean(text) !== undefined))
      return { name, type: sql.BOOLEAN };
    if (texts.every(isNumber)) return { name, type: settled(name, localNumberType(texts, conventions), findings) };
    return {
      name,
      type: texts.every(isTemporal)
        ? settled(name, temporalType(texts, conventions), findings)
        : textType(name, texts, findings),
    };
  });
}
