// Divides a table's files among the copies of its source.
import type { FileNotes, FilePosition } from "../../formats/format.ts";
import type { ListedFile } from "./listing.ts";

/** What a reader needs to go on with a file. */
export interface Bookmark {
  readonly position: FilePosition;
  readonly notes: FileNotes;
}

/** The records that a format assigns to these bytes of a file. The last range of a file ends at `Infinity`. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
  /** Present if some of the records have been read. */
  readonly bookmark?: Bookmark | undefined;
}

/** What one cursor reads. */
export interface Piece extends ByteRange {
  readonly file: ListedFile;
  /** The file's place in the listing. */
  readonly order: number;
}

export interface Division {
  /** The pieces that each copy starts with. */
  readonly dealt: readonly (readonly Piece[])[];
  /** The rest, which go one at a time to whichever copy is free. */
  readonly queued: readonly Piece[];
}

/** What is left of a piece, and where it may be cut. */
interface Rest {
  readonly piece: Piece;
  readonly from: number | undefined;
}

/** The largest piece is this many times the smallest. */
const PIECE_RANGE = 16;

export function isWhole({ start, end }: ByteRange): boolean {
  return start === 0 && end === Infinity;
}

export function sizeOf({ file, start, end }: Piece): number {
  return Math.max(0, Math.min(end, file.size) - start);
}

export function totalSize(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + (piece.file.regular ? sizeOf(piece) : Infinity), 0);
}

/** Gives the largest first, each to the copy that has the fewest bytes. A copy's pieces stay in their order. */
export function deal(pieces: readonly Piece[], copies: number): Piece[][] {
  const loads = Array.from({ length: copies }, () => 0);
  const owners = new Map<Piece, number>();
  for (const piece of largestFirst(pieces)) {
    const lightest = Math.min(...loads);
    const copy = loads.indexOf(lightest);
    loads[copy] = lightest + sizeOf(piece);
    owners.set(piece, copy);
  }
  return loads.map((_, copy) => pieces.filter((piece) => owners.get(piece) === copy));
}

/**
 * For files whose records may be read in any order. Pieces shrink to `least` bytes as the work runs out, so that few are
 * opened and the copies still end together. `cutFrom` is a reader's: where a piece may be cut, if anywhere.
 *
 * As many files as there are copies are read abreast. Files that were written side by side have the same keys at the
 * same depth, so a key's rows then reach its state together: in one mini-batch, and while it is in the cache.
 */
export async function cutUp(
  pieces: readonly Piece[],
  copies: number,
  least: number,
  cutFrom: (piece: Piece) => Promise<number | undefined>,
): Promise<Division> {
  const cut: Piece[] = [];
  const waiting = largestFirst(pieces).reverse();
  let left = totalSize(pieces);
  for (let abreast: Rest[] = []; abreast.length + waiting.length > 0;) {
    const step = Math.max(least, Math.min(Math.ceil(left / (2 * copies)), least * PIECE_RANGE));
    for (const piece of waiting.splice(Math.max(0, waiting.length + abreast.length - copies)).reverse())
      abreast.push({ piece, from: sizeOf(piece) >= step + least ? await cutFrom(piece) : undefined });
    abreast = abreast.flatMap(({ piece, from = Infinity }) => {
      const end = Math.max(from, piece.start) + step;
      const isLast = end + least > piece.start + sizeOf(piece);
      const head = isLast ? piece : { ...piece, end };
      cut.push(head);
      left -= sizeOf(head);
      return isLast ? [] : [{ piece: { ...piece, start: end, bookmark: undefined }, from }];
    });
  }
  // A bookmark needs an owner from the start, to keep it in checkpoints.
  const begun = cut.filter(({ bookmark }) => bookmark !== undefined);
  return { dealt: deal(begun, copies), queued: cut.filter(({ bookmark }) => bookmark === undefined) };
}

function largestFirst(pieces: readonly Piece[]): Piece[] {
  return pieces.toSorted((a, b) => sizeOf(b) - sizeOf(a));
}
