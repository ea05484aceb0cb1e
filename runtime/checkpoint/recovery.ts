import type { Host } from "../job/host.ts";
import type { JobDefinition, StateDescription } from "../job/pipeline.ts";
import { printable } from "../job/printable.ts";
import { operatorName } from "../job/report.ts";
import { isSinkId, stepsOf } from "../job/stream.ts";
import { at } from "../types/at.ts";
import type { Checkpoint, Checkpointing, CheckpointStore, StoredOperator, StoredSection } from "./checkpoint.ts";
import { claimStores } from "./claim-stores.ts";
import { describeLoss, heirsOf } from "./lost-state.ts";
import { acceptLosses, Restoration, wouldBeMissed } from "./restoration.ts";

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
  readonly restoration: Restoration;
  readonly #isNew: boolean;

  constructor(
    definition: JobDefinition,
    store: CheckpointStore,
    chain: readonly Checkpoint[],
    { intervalMillis, allowLostState }: Checkpointing,
    host: Host,
  ) {
    const latest = chain.at(-1);
    const operators = latest?.operators ?? [];
    this.store = store;
    this.intervalMillis = intervalMillis;
    this.lineage = latest?.lineage ?? crypto.randomUUID();
    this.finished = latest?.finished ?? false;
    this.#isNew = latest === undefined;

    const sections = new Map<string, StoredSection[]>();
    const current = new Map<string, Partial<StateDescription>>();
    for (const { id } of stepsOf(definition)) if (id !== undefined) current.set(id, definition.state?.[id] ?? {});
    const heirs = heirsOf(new Map(operators.map((operator) => [operator.id, operator])), current);
    for (const operator of operators) {
      const heir = heirs.get(operator.id);
      if (heir !== undefined) sections.set(heir, []);
      else if (isMissed(operator))
        this.losses.push(describeLoss(operator.name ?? operator.id, operator, current.get(operator.id)));
    }
    const unknown = Object.keys(definition.state ?? {}).filter((id) => !sections.has(id));
    const resumes = operators.length > 0 && !this.finished;
    this.newcomers =
      resumes && this.losses.length === 0 ? unknown.map((id) => printable(operatorName(definition, id))) : [];
    for (const { id, states } of chain.flatMap((checkpoint) => checkpoint.operators))
      sections.get(heirs.get(id) ?? "")?.push(...states);
    const inPlace = resumes && operators.every(({ id }) => heirs.get(id) === id);
    this.restoration = new Restoration(definition, { sections, inPlace, allowLostState }, host);
  }

  /** Stores the lineage before anything is named after it, so that the next run can clear away what a crash leaves. */
  async begin(): Promise<void> {
    if (this.#isNew) await this.store.save(emptyCheckpoint(this.lineage));
  }
}

/** Even a sink without state is missed: were another job to write its table, that would start from the beginning. */
function isMissed({ id, states }: StoredOperator): boolean {
  return isSinkId(id) || states.some(wouldBeMissed);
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
    recoveries.push(new Recovery(definition, store, chain, checkpointing, host));
  }
  const losses = [
    ...orphans.map(
      (name) => `the job that wrote ${printable(name.replace(/#\d+$/, ""))}: it is no longer in the script`,
    ),
    ...recoveries.flatMap(({ losses }) => losses),
  ];
  acceptLosses(losses, checkpointing.allowLostState, host);
  // A loss that has been accepted must not need the flag again, which would then hide later ones.
  for (const name of orphans) await (await open(name)).store.save(emptyCheckpoint(crypto.randomUUID()));
  for (const name of recoveries.flatMap(({ newcomers }) => newcomers)) {
    host.warn(`${name} is new, so it will see only the rows that come after the checkpoint`);
  }
  return recoveries;
}
