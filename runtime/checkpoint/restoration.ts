import type { Host } from "../job/host.ts";
import type { JobDefinition } from "../job/pipeline.ts";
import { printable } from "../job/printable.ts";
import { operatorName } from "../job/report.ts";
import type { StoredSection } from "./checkpoint.ts";
import { lostStateError } from "./lost-state.ts";

/** The states in which the job itself keeps watermarks. Losing these alone loses nothing. */
export const BOOKKEEPING: ReadonlySet<string> = new Set(["progress", "watermarks"]);
/** The one state outside a sink that holds output, and so is still needed when the job has finished. */
export const DEAD_LETTERS = "dead letters";
/** States that come and go with a table's options. */
const OPTIONAL: ReadonlySet<string> = new Set([
  ...BOOKKEEPING,
  DEAD_LETTERS,
  "bad records",
  "loaded files",
  "uncommitted partitions",
]);

export function wouldBeMissed({ name, size }: StoredSection): boolean {
  return !OPTIONAL.has(name) && size > 0;
}

/** Refuses to go on without some state, each an operator's name and the reason; or, if that is allowed, warns of it. */
export function acceptLosses(losses: readonly string[], allowed: boolean, host: Pick<Host, "warn">): void {
  if (losses.length > 0 && !allowed) throw lostStateError(losses);
  for (const loss of losses) host.warn(`starting without the state of ${loss}`);
}

/** What a job's operators left in its checkpoints. It is plain data, so that each thread can be sent it. */
export interface Inheritance {
  /** For each operator that is restored, its sections from the oldest checkpoint on. */
  readonly sections: Map<string, StoredSection[]>;
  /** Whether each of them has the id that it had. */
  readonly inPlace: boolean;
  readonly allowLostState: boolean;
}

/** Hands the stored state out to one thread's operators as they start. */
export class Restoration {
  readonly inheritance: Inheritance;
  readonly #definition: JobDefinition;
  readonly #host: Pick<Host, "warn">;
  #lostSome = false;

  constructor(definition: JobDefinition, inheritance: Inheritance, host: Pick<Host, "warn">) {
    this.inheritance = inheritance;
    this.#definition = definition;
    this.#host = host;
  }

  /** One state's sections, oldest first. They are given once, so that their memory can go. */
  take(id: string, name: string, schema: string): StoredSection[] {
    const { sections } = this.inheritance;
    const all = sections.get(id);
    if (all === undefined) return [];
    const taken = all.filter((section) => section.name === name);
    sections.set(
      id,
      all.filter((section) => section.name !== name),
    );
    if (taken.every((section) => section.schema === schema)) return taken;
    sections.delete(id);
    this.lose(id, "it now holds its state in another form");
    return [];
  }

  /** For a loss that shows only once the operator has started. It throws, unless the user has accepted losses. */
  lose(id: string, reason: string): void {
    this.#lostSome = true;
    const loss = `${printable(operatorName(this.#definition, id))}: ${reason}`;
    acceptLosses([loss], this.inheritance.allowLostState, this.#host);
  }

  /**
   * Once every operator has started. State that none took is lost, as when a table has another connector. True if all
   * was restored just where it was, so that the next checkpoint may hold only the changes.
   */
  settle(): boolean {
    const { sections, inPlace } = this.inheritance;
    for (const [id, left] of sections) {
      this.#lostSome ||= left.length > 0;
      const missed = left.find(wouldBeMissed);
      if (missed !== undefined) this.lose(id, `it no longer has the state '${printable(missed.name)}'`);
    }
    sections.clear();
    return inPlace && !this.#lostSome;
  }
}
