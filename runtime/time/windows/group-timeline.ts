import { ChangedEntries } from "../../checkpoint/changed-entries.ts";
import { pairCodec, plainCodec, type Codec } from "../../checkpoint/codec.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { ABSENT, HashTable } from "../../state/hash-table.ts";
import { formerGroups } from "../former-forms.ts";
import type { Keyed } from "../keyed.ts";
import { Contents, Timeline } from "../timeline.ts";

export interface GroupTimelineSpec<Key, Group> extends Keyed<Key> {
  readonly codec: Codec<Group>;
  /** The hash by which a key's rows find their copy of the operator, if that is not the key's own. */
  readonly spread?: (key: Key) => number;
  create(): Group;
}

/** The groups of one window or slice. */
export class Groups<Key, Group extends object> extends Contents<[Key, Group]> {
  /** Nothing is deleted from it, so it has no gaps. */
  readonly #table: HashTable<Key, Group>;
  readonly #changed: ChangedEntries<Key, Group>;
  readonly #spec: GroupTimelineSpec<Key, Group>;

  constructor(time: number, spec: GroupTimelineSpec<Key, Group>) {
    super(time);
    this.#spec = spec;
    this.#table = new HashTable(spec.keyType);
    this.#changed = new ChangedEntries(this.#table);
  }

  get size(): number {
    return this.#table.size;
  }

  /** The key's group, which is made if it is new, for the caller to change. */
  of(key: Key): Group {
    const position = this.#table.positionOf(key);
    let group = position === ABSENT ? undefined : this.#table.valueAt(position);
    if (group === undefined) this.#table.set(key, (group = this.#spec.create()));
    else this.#changed.touch(position);
    return group;
  }

  forEach(visit: (key: Key, group: Group) => void): void {
    for (let position = 0; position < this.size; position++) this.#visit(position, visit);
  }

  /** As `forEach`, but it yields whenever the job is congested. */
  *emitAll(context: OperatorContext, emit: (key: Key, group: Group) => void): Generator<void> {
    for (let position = 0; position < this.size; position++) {
      this.#visit(position, emit);
      if (context.congested) yield;
    }
  }

  #visit(position: number, visit: (key: Key, group: Group) => void): void {
    visit(this.#table.keyAt(position) as Key, this.#table.valueAt(position) as Group);
  }

  restore(items: [Key, Group][]): void {
    for (const [key, group] of items) this.#table.set(key, group);
    this.#changed.markStored();
  }

  save(whole: boolean, visit: (item: [Key, Group]) => void): void {
    this.#changed.save(whole, (key, group) => visit([key, group]));
  }
}

/** Groups by time and then by key. A long window costs a checkpoint only the groups that changed. */
export type GroupTimeline<Key, Group extends object> = Timeline<[Key, Group], Groups<Key, Group>>;

export function groupTimeline<Key, Group extends object>(
  context: OperatorContext,
  spec: GroupTimelineSpec<Key, Group>,
): GroupTimeline<Key, Group> {
  const { keyType, keyCodec = plainCodec(), spread = (key) => keyType.hash(key) } = spec;
  return new Timeline(context, {
    name: "open groups",
    codec: pairCodec(keyCodec, spec.codec),
    spread: ([key]) => spread(key),
    former: formerGroups(context, spec, spec.codec),
    create: (time) => new Groups(time, spec),
  });
}
