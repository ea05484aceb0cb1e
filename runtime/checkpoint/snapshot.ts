import type { Task } from "../job/task.ts";
import type { StoredOperator, StoredSection } from "./checkpoint.ts";
import { DEAD_LETTERS } from "./restoration.ts";

/** What some tasks put into a checkpoint. */
export interface Snapshot {
  readonly repeatable: boolean;
  readonly operators: readonly StoredOperator[];
}

/** No row may be in flight, or buffered anywhere but in state. */
export function snapshotOf(tasks: readonly Task[], whole: boolean, finished: boolean): Snapshot {
  return {
    repeatable: tasks.every((task) => task.consumers.length > 0 || task.hooks.some((hooks) => hooks.idempotent)),
    operators: tasks.flatMap((task) =>
      task.id === undefined ? [] : { id: task.id, states: save(task, whole, finished) },
    ),
  };
}

/** A finished job needs only the state of its output, in case it is killed before that is committed. */
function save({ states, consumers }: Task, whole: boolean, finished: boolean): StoredSection[] {
  const isNeeded = (name: string): boolean => !finished || consumers.length === 0 || name === DEAD_LETTERS;
  return [...states].flatMap(([name, { size, stored }]) =>
    stored && isNeeded(name) ? { name, size, schema: stored.schema, parts: stored.save(whole) } : [],
  );
}

/** One snapshot from those of several threads. Each state has the parts of all its copies, in their order. */
export function joinSnapshots(snapshots: readonly Snapshot[]): Snapshot {
  const joined = new Map<string, Map<string, StoredSection>>();
  for (const { id, states } of snapshots.flatMap(({ operators }) => operators)) {
    const sections = joined.get(id) ?? new Map<string, StoredSection>();
    joined.set(id, sections);
    for (const state of states) {
      const { size = 0, parts = [] } = sections.get(state.name) ?? {};
      sections.set(state.name, { ...state, size: size + state.size, parts: [...parts, ...state.parts] });
    }
  }
  return {
    repeatable: snapshots.every(({ repeatable }) => repeatable),
    operators: Array.from(joined, ([id, sections]) => ({ id, states: [...sections.values()] })),
  };
}
