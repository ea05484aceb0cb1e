// Finds where a record starts in the middle of a text file, without decoding all that comes before it.
import type { FilePart, FileSearch } from "../format.ts";

/** A format whose records end at line feeds, except within these quotes. */
export interface LineFraming {
  readonly quoting?: Quoting;
}

export interface Quoting {
  readonly byte: number;
  /** Whether some whole lines end within quotes, given whether they start within them. */
  endsQuoted(lines: string, quoted: boolean): boolean;
}

const LINE_FEED = 0x0a;
const LONGEST_STRETCH = 256 * 1024;

/** The bytes of a part's records, in a file whose first record starts at `first`. Neighbours find the same cut. */
export function boundsOf(part: FilePart, first: number, { quoting }: LineFraming): [start: number, end: number] {
  const { earlier } = part;
  const cut = (offset: number): number => {
    const known = Math.max(first, earlier.recordStart);
    if (offset <= known) return (earlier.recordStart = known);
    const line = lineAfter(earlier.search, offset - 1);
    const isQuoted = quoting !== undefined && isQuotedAt(earlier.search, line, known, quoting);
    return (earlier.recordStart = isQuoted ? lineAfterQuotes(earlier.search, line, quoting) : line);
  };
  return [cut(part.start), part.end === Infinity ? Infinity : cut(part.end)];
}

function lineAfter(search: FileSearch, offset: number): number {
  const found = search.next(LINE_FEED, offset);
  return found < 0 ? search.size : found + 1;
}

/**
 * Whether a line starts within quotes. It works backwards over the lines that have quotes, trying both ways in which
 * they might start, until both lead to one answer or it reaches the `known` start of a record. Counting quotes would not
 * do, since one in the middle of a field is just text.
 */
function isQuotedAt(search: FileSearch, line: number, known: number, quoting: Quoting): boolean {
  let answers = { ifBare: false, ifQuoted: true };
  for (
    let end = line, stretch = 16;
    answers.ifBare !== answers.ifQuoted;
    stretch = Math.min(2 * stretch, LONGEST_STRETCH)
  ) {
    const quote = search.previous(quoting.byte, known, end);
    if (quote < 0) break;
    end = Math.max(known, search.previous(LINE_FEED, known, quote - stretch) + 1);
    const lines = search.text(end, lineAfter(search, quote));
    const { ifBare, ifQuoted } = answers;
    const answer = (quoted: boolean): boolean => (quoting.endsQuoted(lines, quoted) ? ifQuoted : ifBare);
    answers = { ifBare: answer(false), ifQuoted: answer(true) };
  }
  return answers.ifBare;
}

/** The first line that starts outside quotes, after one that starts within them. */
function lineAfterQuotes(search: FileSearch, line: number, quoting: Quoting): number {
  for (let start = line; ;) {
    const quote = search.next(quoting.byte, start);
    if (quote < 0) return search.size;
    start = lineAfter(search, quote);
    if (!quoting.endsQuoted(search.text(quote, start), true)) return start;
  }
}
