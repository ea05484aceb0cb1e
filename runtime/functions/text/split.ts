import { matchesOf, type Pattern } from "./regexp.ts";

/** Empty pieces are kept, but empty text has no pieces. An empty separator gives the characters. */
export function splitText(text: string, separator: string): string[] {
  return separator === "" || text === "" ? Array.from(text) : text.split(separator);
}

/** Where the piece after the last one asked for starts. A query often takes several pieces of one text, in order. */
const following = { text: "", separator: "", index: 0, start: 0 };

/** The piece at an index from 0, found without making the others. An empty separator stands for any white space. */
export function splitIndex(text: string, separator: string, index: number): string | null {
  if (index < 0 || text === "") return null;
  if (separator === "") return text.split(/\s/)[index] ?? null;
  const resumes = index >= following.index && separator === following.separator && text === following.text;
  let start = resumes ? following.start : 0;
  for (let left = resumes ? index - following.index : index; left > 0; left--) {
    const found = text.indexOf(separator, start);
    if (found < 0) return null;
    start = found + separator.length;
  }
  const end = text.indexOf(separator, start);
  if (end < 0) return text.slice(start);
  if (!resumes) {
    following.text = text;
    following.separator = separator;
  }
  following.index = index + 1;
  following.start = end + separator.length;
  return text.slice(start, end);
}

/** Reads `a=1,b=2`. A key without a separator has a NULL value, and the last of equal keys wins. */
export function textToMap(
  text: string,
  entrySeparator: Pattern | null,
  keySeparator: Pattern | null,
): Map<string | null, string | null> | null {
  if (entrySeparator === null || keySeparator === null) return null;
  const entries = splitAtMatches(text, entrySeparator, Infinity);
  while (entries.at(-1) === "") entries.pop();
  const map = new Map<string | null, string | null>();
  for (const entry of entries) {
    const [key = "", value = null] = splitAtMatches(entry, keySeparator, 2);
    map.set(key, value);
  }
  return map;
}

function splitAtMatches(text: string, separator: Pattern, most: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const match of matchesOf(text, separator)) {
    const end = match.index + match[0].length;
    if (end === 0) continue;
    pieces.push(text.slice(start, match.index));
    start = end;
    if (pieces.length === most - 1) break;
  }
  pieces.push(text.slice(start));
  return pieces;
}
