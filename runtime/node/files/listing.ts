import { existsSync, readdirSync, statSync, type Stats } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { JobError } from "../../job/job-error.ts";
import { quoted } from "../../job/printable.ts";
import { attempt } from "./failure.ts";
import { globTest, isGlob } from "./glob.ts";
import { childOf, type Location } from "./location.ts";

export interface ListedFile extends Location {
  readonly size: number;
  /** Milliseconds since 1970. */
  readonly modified: number;
  /** False for a pipe or a device. */
  readonly regular: boolean;
  /** Tells it from another that takes its name. */
  readonly inode?: number | undefined;
}

export interface ListingRules {
  /** A folder named after one of these is not hidden, whatever it starts with. */
  readonly partitionKeys?: readonly string[] | undefined;
  /** Whether to look in a folder. */
  enters?(folder: Location): boolean;
}

/** The files that a path stands for, in the order of their names: a file, all that is in a folder, or what a glob matches. */
export function listFiles(root: Location, rules: ListingRules = {}): ListedFile[] {
  const files = new Map<string, ListedFile>();
  const visit = (entry: Location, stats: Stats | undefined, ancestors: readonly Stats[]): void => {
    if (stats === undefined) return;
    if (!stats.isDirectory()) {
      const file = {
        ...entry,
        size: stats.size,
        modified: Math.floor(stats.mtimeMs),
        regular: stats.isFile(),
        inode: stats.ino,
      };
      if (file.regular || entry === root) files.set(entry.path, file);
    } else if (
      !ancestors.some(({ ino, dev }) => ino === stats.ino && dev === stats.dev) &&
      rules.enters?.(entry) !== false
    ) {
      for (const name of visibleNames(entry, rules)) {
        const child = childOf(entry, name);
        visit(child, statusOf(child), [...ancestors, stats]);
      }
    }
  };
  if (isPattern(root)) for (const match of expandGlob(root, rules)) visit(match, statusOf(match), []);
  else
    visit(
      root,
      attempt("read", root.name, () => statSync(root.path)),
      [],
    );
  return [...files.values()];
}

/** A path that exists means itself, whatever characters it has. */
export function isPattern({ path, name }: Location): boolean {
  return isGlob(name) && !existsSync(path);
}

/** `undefined` for a file that has gone since its folder was read. */
function statusOf({ path, name }: Location): Stats | undefined {
  return attempt("read", name, () => statSync(path, { throwIfNoEntry: false }));
}

/** Writers hide what is not data, or not yet whole, behind a dot or an underscore. */
function visibleNames(folder: Location, { partitionKeys = [] }: ListingRules): string[] {
  const names = attempt("read", folder.name, () => readdirSync(folder.path));
  const visible = names.filter(
    (name) => !/^[._]/.test(name) || partitionKeys.some((key) => name.startsWith(`${key}=`)),
  );
  // `part-2` comes before `part-10`.
  const keyed = visible.map((name) => ({
    name,
    key: `${name.replace(/\d+/g, (digits) => digits.padStart(20, "0"))}/${name}`,
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ name }) => name);
}

function expandGlob(pattern: Location, rules: ListingRules): Location[] {
  let base = pattern;
  while (isPattern(base)) base = { path: dirname(base.path), name: dirname(base.name) };
  if (!existsSync(base.path))
    throw new JobError(`cannot read ${quoted(pattern.name)}: there is no folder ${quoted(base.name)}`);
  const isFolder = (entry: Location): boolean => statusOf(entry)?.isDirectory() ?? false;
  const children = (folder: Location, test: (name: string) => boolean): Location[] =>
    visibleNames(folder, rules)
      .filter(test)
      .map((name) => childOf(folder, name));
  const withSubfolders = (top: Location): Location[] => {
    const folders: Location[] = [];
    listFiles(top, { ...rules, enters: (folder) => folders.push(folder) > 0 });
    return folders;
  };
  let matches = [base];
  for (const part of relative(base.path, pattern.path).split(sep)) {
    const test = globTest(part);
    matches = matches
      .filter(isFolder)
      .flatMap((folder) => (part === "**" ? withSubfolders(folder) : children(folder, test)));
  }
  return matches;
}
