import { optionalCodec, recordCodec } from "../../checkpoint/codec.ts";
import { sortedListCodec } from "../../checkpoint/container-codecs.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { KeyType } from "../../state/key-type.ts";
import { keyedState, type KeyedState } from "../../state/keyed-state.ts";
import { SortedList } from "../../state/sorted-list.ts";
import type { Keyed } from "../keyed.ts";
import { TimeQueue } from "../time-queue.ts";
import { byTime } from "../timeline.ts";
import type { JoinCodecs, JoinSpread } from "./join-spec.ts";

export interface VersionedJoinSpec<Left, Right, Key>
  extends Keyed<Key>, JoinCodecs<Left, Right>, Pick<JoinSpread<Left, Right>, "leftSpread"> {
  /** `undefined` for a row whose key is NULL. */
  leftKey(left: Left): Key | undefined;
  /** Takes each left row with the version that stood at its time, if there was one. */
  emit(left: Left, versions: readonly Right[]): void;
}

/** A key's row from `time` on. It is `null` while the key is deleted. */
interface Version<Right> {
  readonly time: number;
  readonly row: Right | null;
}

/** An event-time temporal join. A left row waits until the watermark shows that every version up to its time is known. */
export class VersionedJoin<Left, Right, Key> {
  readonly #keyType: KeyType<Key>;
  readonly #versions: KeyedState<Key, SortedList<Version<Right>>>;
  readonly #waiting: TimeQueue<Left>;
  readonly #superseding: TimeQueue<Key>;

  constructor(context: OperatorContext, spec: VersionedJoinSpec<Left, Right, Key>) {
    this.#keyType = spec.keyType;
    const version = recordCodec<Version<Right>>(["time", "row"], { row: optionalCodec<Right, null>(spec.rightCodec) });
    this.#versions = keyedState(context, "versions", spec.keyType, {
      key: spec.keyCodec,
      value: sortedListCodec<Version<Right>>(byTime, version),
    });
    this.#waiting = new TimeQueue(context, {
      name: "waiting rows",
      codec: spec.leftCodec,
      spread: spec.leftSpread,
      release: (rows, time) => rows.forEach((row) => spec.emit(row, this.#versionAt(time, spec.leftKey(row)))),
    });
    // This queue is made second, so that no version goes before the rows that are due have read it.
    this.#superseding = new TimeQueue(context, {
      name: "version timers",
      codec: spec.keyCodec,
      spread: (key) => spec.keyType.hash(key),
      release: (keys, time) => keys.forEach((key) => this.#forgetBefore(time, key)),
    });
  }

  /** Takes a retained row. */
  addLeft(time: number, row: Left): void {
    this.#waiting.add(time, row);
  }

  /** Takes a retained row, or `null` for a deletion. Of two versions with one time, the later to come stands. */
  addVersion(time: number, key: Key | undefined, row: Right | null): void {
    if (key === undefined) return;
    let versions = this.#versions.get(key);
    if (versions === undefined) this.#versions.set(key, (versions = new SortedList<Version<Right>>(byTime)));
    versions.add({ time, row });
    this.#superseding.add(time, this.#keyType.retain(key));
  }

  #versionAt(time: number, key: Key | undefined): Right[] {
    const versions = key === undefined ? undefined : this.#versions.get(key);
    const row = versions?.get(versions.upperBound({ time, row: null }) - 1)?.row ?? null;
    return row === null ? [] : [row];
  }

  #forgetBefore(time: number, key: Key): void {
    const versions = this.#versions.get(key);
    if (versions === undefined) return;
    while ((versions.get(1)?.time ?? Infinity) <= time) versions.removeAt(0);
    if (versions.length === 1 && versions.get(0)?.row === null && versions.get(0)?.time === time) {
      this.#versions.delete(key);
    }
  }
}
