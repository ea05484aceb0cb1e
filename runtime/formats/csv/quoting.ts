import type { LineFraming } from "../text/cuts.ts";
import { DEFAULT_QUOTE, type CsvDialect } from "./dialect.ts";

/** How records end, by the rules of `CsvSplitter`. Escapes, comments and odd delimiters leave a file in one piece. */
export function csvFraming(dialect: CsvDialect, delimiter: string): LineFraming | undefined {
  const { quote = DEFAULT_QUOTE, escape, comments, ignoreLeadingSpaces } = dialect;
  if (escape !== undefined || comments || !/^[^\d\r\n\0\x80-\uffff]$/.test(delimiter)) return undefined;
  if (quote === null) return {};
  if (/[\d\s]/.test(quote) || quote === delimiter) return undefined;
  const padding = ignoreLeadingSpaces && delimiter !== " " ? " " : "";
  const endsLine = (character = "\n"): boolean => character === "\n" || character === "\r";
  const endsField = (character: string | undefined): boolean => character === delimiter || endsLine(character);

  const opensField = (lines: string, found: number): boolean => {
    let before = found - 1;
    while (lines[before] === padding) before--;
    return endsField(lines[before]);
  };
  /** If a field goes on after its closing quote, the quotes in the rest of its line count for nothing. */
  const afterField = (lines: string, close: number): number => {
    let after = close + 1;
    while (!endsField(lines[after]) && lines.charCodeAt(after) <= 0x20) after++;
    if (!endsField(lines[after])) while (!endsLine(lines[after])) after++;
    return after;
  };
  const endsQuoted = (lines: string, startsQuoted: boolean): boolean => {
    let quoted = startsQuoted;
    for (let found = lines.indexOf(quote); found >= 0; found = lines.indexOf(quote, found + 1)) {
      if (!quoted) quoted = opensField(lines, found);
      else if (lines[found + 1] === quote) found++;
      else [quoted, found] = [false, afterField(lines, found)];
    }
    return quoted;
  };
  return { quoting: { byte: quote.charCodeAt(0), endsQuoted } };
}
