import type { Host } from "../job/host.ts";
import type { JobDefinition, StateDescription } from "../job/pipeline.ts";
import { printable } from "../job/printable.ts";
import { isSinkId, stepsOf } from "../job/stream.ts";
import { at } from "../types/at.ts";
import type { Checkpoint, Checkpointing, CheckpointStore, StoredOperator, StoredSection } from "./checkpoint.ts";
import { claimStores } from "./claim-stores.ts";
import { describeLoss, heirsOf, lostStateError } from "./lost-state.ts";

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

/** Refuses to go on without some state, each an operator's name and the reason; or, if that is allowed, warns of it. */
type LossPolicy = (losses: readonly string[]) => void;

/** Where a job keeps its checkpoints, and what it left there. */
export class Recovery {
  readonly store: CheckpointStore;
  readonly intervalMillis: number;
  readonly lineage: string;
  readonly finished: boolean;
  /** What cannot be restored: each operator, and why. */
  readonly losses: string[] = [];
  /** The stateful operators that the checkpoint knows nothing of. */
  readonly newcomers: readonly string[];
  /** Whether all of the checkpoint is restored just where it was, so that the next may hold only the changes. */
  continues: boolean;
  readonly #definition: JobDefinition;
  readonly #accept: LossPolicy;
  readonly #isNew: boolean;
  /** For each operator that is restored, its sections from the oldest checkpoint on. */
  readonly #sections = new Map<string, StoredSection[]>();

  constructor(
    definition: JobDefinition,
    store: CheckpointStore,
    chain: readonly Checkpoint[],
    intervalMillis: number,
    accept: LossPolicy,
  ) {
    const latest = chain.at(-1);
    const operators = latest?.operators ?? [];
    this.store = store;
    this.intervalMillis = intervalMillis;
    this.lineage = latest?.lineage ?? crypto.randomUUID();
    this.finished = latest?.finished ?? false;
    this.#definition = definition;
    this.#accept = accept;
    this.#isNew = latest === undefined;

    const current = new Map<string, Partial<StateDescription>>();
    for (const { id } of stepsOf(definition)) if (id !== undefined) current.set(id, definition.state?.[id] ?? {});
    const heirs = heirsOf(new Map(operators.map((operator) => [operator.id, operator])), current);
    for (const operator of operators) {
      const heir = heirs.get(operator.id);
      if (heir !== undefined) this.#sections.set(heir, []);
      else if (isMissed(operator))
        this.losses.push(describeLoss(operator.name ?? operator.id, operator, current.get(operator.id)));
    }
    const unknown = Object.keys(definition.state ?? {}).filter((id) => !this.#sections.has(id));
    const resumes = operators.length > 0 && !this.finished;
    this.newcomers = resumes && this.losses.length === 0 ? unknown.map((id) => this.#nameOf(id)) : [];
    this.continues = resumes && operators.every(({ id }) => heirs.get(id) === id);
    for (const { id, states } of chain.flatMap((checkpoint) => checkpoint.operators))
      this.#sections.get(heirs.get(id) ?? "")?.push(...states);
  }

  /** Stores the lineage before anything is named after it, so that the next run can clear away what a crash leaves. */
  async begin(): Promise<void> {
    if (this.#isNew) await this.store.save(emptyCheckpoint(this.lineage));
  }

  /** One state's sections, oldest first. They are given once, so that their memory can go. */
  take(id: string, name: string, schema: string): StoredSection[] {
    const all = this.#sections.get(id);
    if (all === undefined) return [];
    const sections = all.filter((section) => section.name === name);
    this.#sections.set(
      id,
      all.filter((section) => section.name !== name),
    );
    if (sections.every((section) => section.schema === schema)) return sections;
    this.#sections.delete(id);
    this.lose(id, "it now holds its state in another form");
    return [];
  }

  /** For a loss that shows only once the operator has started. It throws, unless the user has accepted losses. */
  lose(id: string, reason: string): void {
    this.continues = false;
    this.#accept([`${this.#nameOf(id)}: ${reason}`]);
  }

  /** Once every operator has started. State that none took is lost, as when a table has another connector. */
  settle(): void {
    for (const [id, sections] of this.#sections) {
      if (sections.length > 0) this.continues = false;
      const left = sections.find(({ name, size }) => !OPTIONAL.has(name) && size > 0);
      if (left !== undefined) this.lose(id, `it no longer has the state '${printable(left.name)}'`);
    }
    this.#sections.clear();
  }

  #nameOf(id: string): string {
    return printable(this.#definition.state?.[id]?.name ?? id);
  }
}

/** Even a sink without state is missed: were another job to write its table, that would start from the beginning. */
function isMissed({ id, states }: StoredOperator): boolean {
  return isSinkId(id) || states.some(({ name, size }) => !OPTIONAL.has(name) && size > 0);
}

function emptyCheckpoint(lineage: string): Checkpoint {
  return { lineage, whole: true, finished: false, repeatable: false, operators: [] };
}

/** Finds each job's checkpoints, and refuses what cannot be restored, before any job starts. */
export async function recover(
  jobs: readonly JobDefinition[],
  checkpointing: Checkpointing,
  host: Host,
): Promise<Recovery[]> {
  const accept: LossPolicy = (losses) => {
    if (losses.length > 0 && !checkpointing.allowLostState) throw lostStateError(losses);
    for (const loss of losses) host.warn(`starting without the state of ${loss}`);
  };
  const opened = new Map<string, { readonly store: CheckpointStore; readonly chain: Checkpoint[] }>();
  const open = async (name: string): Promise<{ readonly store: CheckpointStore; readonly chain: Checkpoint[] }> => {
    const store = checkpointing.store(name);
    const known = opened.get(name) ?? { store, chain: await store.load() };
    opened.set(name, known);
    return known;
  };
  for (const name of await checkpointing.stores()) await open(name);
  const { names, orphans } = claimStores(
    jobs,
    new Map(Array.from(opened, ([name, { chain }]) => [name, chain.at(-1)])),
  );

  const recoveries: Recovery[] = [];
  for (const [index, definition] of jobs.entries()) {
    const { store, chain } = await open(at(names, index));
    recoveries.push(new Recovery(definition, store, chain, checkpointing.intervalMillis, accept));
  }
  accept([
    ...orphans.map(
      (name) => `the job that wrote ${printable(name.replace(/#\d+$/, ""))}: it is no longer in the script`,
    ),
    ...recoveries.flatMap(({ losses }) => losses),
  ]);
  // A loss that has been accepted must not need the flag again, which would then hide later ones.
  for (const name of orphans) await (await open(name)).store.save(emptyCheckpoint(crypto.randomUUID()));
  for (const name of recoveries.flatMap(({ newcomers }) => newcomers)) {
    host.warn(`${name} is new, so it will see only the rows that come after the checkpoint`);
  }
  return recoveries;
}
