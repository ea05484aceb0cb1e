import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { sharedState } from "../../checkpoint/operator-state.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { attempt } from "./failure.ts";
import { listFiles } from "./listing.ts";
import { childOf, type Location } from "./location.ts";

/** Both paths start at the table's folder. */
type Move = readonly [from: string, to: string];

interface Ledger {
  /** The renames that make the finished files visible. Doing them twice is harmless. */
  moves: Move[];
  /** Whether the job has decided to do them. */
  decided: boolean;
  /** How many files have been started. */
  count: number;
  /** The table's folder, which may be another in the run that has to finish the renames. */
  root: string;
}

/**
 * A hidden folder within the table's, where files are written. A rename puts each in its place, so no reader sees half of
 * one. All the copies of a sink write there, and the first opens it, closes it, and keeps the ledger for checkpoints.
 */
export class Staging {
  readonly #root: Location;
  readonly #folder: string;
  readonly #context: OperatorContext;
  readonly #ledger: Ledger;
  /** Later runs' files sort after earlier ones, which keeps a log of changes in order. Each copy has its own. */
  readonly #prefix: string;
  /** Set while a commit is neither done nor undone, when this folder may hold the only copy of the old files. */
  #halfway = false;

  constructor(root: Location, context: OperatorContext) {
    this.#root = root;
    this.#folder = `.staging-${context.instanceId}`;
    this.#context = context;
    this.#ledger = sharedState<Ledger>(context, "staged files", ([first]) =>
      first && context.share.index === 0 ? first : { moves: [], decided: false, count: 0, root: root.path },
    );
    this.#prefix = `part-${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
  }

  /** Finishes what an earlier run had decided on, and discards what it wrote after that. */
  open(): void {
    const folder = this.#pathOf(this.#folder);
    attempt("write", this.#root.name, () => {
      if (!existsSync(folder)) this.#finishElsewhere();
      this.#ledger.root = this.#root.path;
      mkdirSync(folder, { recursive: true });
      this.commit();
      const kept = new Set(this.#ledger.moves.map(([from]) => this.#pathOf(from)));
      for (const name of readdirSync(folder)) if (!kept.has(join(folder, name))) rmSync(join(folder, name));
    });
  }

  /**
   * With no staging here, the renames were all done, or the table's path has changed. The old staging is not cleared: a
   * job that shares a savepoint with this one may still be using it.
   */
  #finishElsewhere(): void {
    const { root, moves } = this.#ledger;
    this.#ledger.moves = [];
    for (const [from, to] of existsSync(join(root, this.#folder)) ? moves : []) {
      if (!existsSync(join(root, from))) continue;
      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, from), join(root, to));
    }
  }

  /** The name of a new file, and where to write it. */
  newFile(extension: string): { readonly name: string; readonly path: string } {
    const name = `${this.#prefix}-${this.#ledger.count++}.${extension}`;
    return { name, path: this.#pathOf(join(this.#folder, name)) };
  }

  /** The file is whole, and belongs in this partition's folder. */
  finished(name: string, folder: string, durable: boolean): void {
    const staged = join(this.#folder, name);
    if (durable) this.#sync(staged);
    this.#ledger.moves.push([staged, join(folder, name)]);
  }

  /** Has the first copy take over the files that the others have finished. */
  async pool(): Promise<void> {
    const { share } = this.#context;
    const moves = await share.gather("finished files", this.#ledger.moves);
    this.#ledger.moves = share.index === 0 ? moves.flat() : [];
  }

  /** The folders that the finished files belong in. */
  get folders(): Set<string> {
    return new Set(this.#ledger.moves.map(([, to]) => dirname(to)));
  }

  /** Has the files that are in a folder now go away, once the new ones are all there. */
  replace(folder: string, partitionKeys: readonly string[] | undefined): void {
    const place = childOf(this.#root, folder);
    const { moves } = this.#ledger;
    for (const { path } of existsSync(place.path) ? listFiles(place, { partitionKeys }) : []) {
      moves.push([relative(this.#root.path, path), join(this.#folder, `replaced-${moves.length}`)]);
    }
  }

  decide(): void {
    if (this.#context.keepsPrepared && this.#ledger.moves.length > 0) this.#sync(this.#folder);
    this.#ledger.decided = true;
  }

  /** If a rename fails, those before it are undone, unless a later run will do the rest. */
  commit(): void {
    const ledger = this.#ledger;
    if (!ledger.decided) return;
    const done: Move[] = [];
    this.#halfway = true;
    try {
      for (const [from, to] of ledger.moves) if (this.#move(from, to)) done.push([from, to]);
      if (this.#context.keepsPrepared) for (const folder of this.folders) this.#sync(folder);
    } catch (failure) {
      if (!this.#context.keepsPrepared) for (const [from, to] of done.toReversed()) this.#move(to, from);
      this.#halfway = false;
      throw failure;
    }
    this.#halfway = false;
    ledger.moves = [];
    ledger.decided = false;
  }

  close(): void {
    const { share, keepsPrepared } = this.#context;
    if (share.index > 0 || this.#halfway || (keepsPrepared && this.#ledger.moves.length > 0)) return;
    attempt("write", this.#root.name, () => removeFolder(this.#pathOf(this.#folder)));
  }

  #move(from: string, to: string): boolean {
    if (this.#context.keepsPrepared && !existsSync(this.#pathOf(from))) return false;
    attempt("write", childOf(this.#root, to.startsWith(this.#folder) ? from : to).name, () => {
      mkdirSync(dirname(this.#pathOf(to)), { recursive: true });
      renameSync(this.#pathOf(from), this.#pathOf(to));
    });
    return true;
  }

  #sync(path: string): void {
    attempt("write", this.#root.name, () => {
      const descriptor = openSync(this.#pathOf(path), "r");
      try {
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    });
  }

  #pathOf(path: string): string {
    return join(this.#root.path, path);
  }
}

/** When a job fails, another copy may still be adding files, until it finds that the folder has gone. */
function removeFolder(path: string): void {
  while (existsSync(path)) {
    try {
      rmSync(path, { recursive: true });
    } catch (failure) {
      if (!(failure instanceof Error && "code" in failure && failure.code === "ENOTEMPTY")) throw failure;
    }
  }
}
