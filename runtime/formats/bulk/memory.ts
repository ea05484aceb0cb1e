// The addresses in a kernel's memory. The input comes first, at the positions that it has in its window.

export const PAGE_BYTES = 64 * 1024;
export const INPUT_BYTES = 16 * PAGE_BYTES;
/** A bit for each byte of the input. The page before it lets a key or a vector be loaded at any position of that. */
export const MARKS = INPUT_BYTES + PAGE_BYTES;
export const OUTPUT = MARKS + MARKS / 8;
export const OUTPUT_END = OUTPUT + 2 * PAGE_BYTES;
