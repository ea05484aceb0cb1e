import type { Share } from "../../job/share.ts";

/** One copy's part of some files, in their order. The largest go first, each to the copy that has the fewest bytes. */
export function dealtTo<File extends { readonly size: number }>(
  { index, count }: Share,
  files: readonly File[],
): File[] {
  const loads = Array.from({ length: count }, () => 0);
  const own = new Set<File>();
  for (const file of files.toSorted((a, b) => b.size - a.size)) {
    const lightest = Math.min(...loads);
    const copy = loads.indexOf(lightest);
    loads[copy] = lightest + file.size;
    if (copy === index) own.add(file);
  }
  return files.filter((file) => own.has(file));
}
