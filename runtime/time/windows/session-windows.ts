import { recordCodec } from "../../checkpoint/codec.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { keyedState, type KeyedState } from "../../state/keyed-state.ts";
import { SortedList } from "../../state/sorted-list.ts";
import { oneOrManyCodec, sortedListOf, type OneOrMany } from "../one-or-many.ts";
import type { Progress } from "../progress.ts";
import { TimeQueue } from "../time-queue.ts";
import type { SessionWindow } from "../window.ts";
import type { WindowContents } from "./window-contents.ts";

interface Session<Accumulator> {
  start: number;
  end: number;
  /** When its timer fires. A session that has grown sets a new timer only then, so that most rows set none. */
  timer: number;
  readonly accumulator: Accumulator;
}

/** The open sessions of each key. Those of one key never touch: a row that would make them do so merges them. */
export class SessionWindows<Key, Accumulator> {
  readonly progress: Progress;
  readonly #gap: number;
  readonly #contents: WindowContents<Key, Accumulator>;
  readonly #sessions: KeyedState<Key, OneOrMany<Session<Accumulator>>>;
  readonly #timers: TimeQueue<Key>;

  constructor(context: OperatorContext, { gap }: SessionWindow, contents: WindowContents<Key, Accumulator>) {
    this.#gap = gap;
    this.#contents = contents;
    const session = recordCodec<Session<Accumulator>>(["start", "end", "timer", "accumulator"], {
      accumulator: contents.codec,
    });
    this.#sessions = keyedState(context, "sessions", contents.keyType, {
      key: contents.keyCodec,
      value: oneOrManyCodec<Session<Accumulator>>(byEnd, session),
    });
    this.#timers = new TimeQueue(context, {
      ...contents,
      name: "timers",
      codec: contents.keyCodec,
      spread: (key) => contents.keyType.hash(key),
      release: (keys, time) => keys.forEach((key) => this.#review(key, time)),
    });
    this.progress = this.#timers.progress;
  }

  /** Where a row at this instant is added, or `undefined` if it joins no open session and its own would have closed. */
  accumulator(instant: number, key: Key): Accumulator | undefined {
    const time = this.progress.local(instant);
    const held = this.#sessions.get(key);
    if (held === undefined) return this.#begin(time, key, undefined);
    const newest = held instanceof SortedList ? held.get(held.length - 1) : held;
    if (newest === undefined || time < newest.start || time > newest.end)
      return this.#place(
        time,
        key,
        held instanceof SortedList ? held : sortedListOf<Session<Accumulator>>(byEnd, [held]),
      );
    if (time + this.#gap > newest.end) newest.end = time + this.#gap;
    return newest.accumulator;
  }

  #begin(time: number, key: Key, others: SortedList<Session<Accumulator>> | undefined): Accumulator | undefined {
    const end = time + this.#gap;
    if (end - 1 <= this.progress.reached) return undefined;
    const session = { start: time, end, timer: end - 1, accumulator: this.#contents.create() };
    others?.add(session);
    this.#sessions.set(key, others ?? session);
    this.#timers.add(session.timer, this.#contents.keyType.retain(key));
    return session.accumulator;
  }

  #place(time: number, key: Key, sessions: SortedList<Session<Accumulator>>): Accumulator | undefined {
    const end = time + this.#gap;
    const first = sessions.get(0);
    const position = first === undefined ? 0 : sessions.lowerBound({ ...first, end: time });
    const joined = sessions.get(position);
    if (joined === undefined || joined.start > end) return this.#begin(time, key, sessions);
    joined.start = Math.min(joined.start, time);
    joined.end = Math.max(joined.end, end);
    // A session is at least a gap long, so one row can bridge only two.
    const following = sessions.get(position + 1);
    if (following !== undefined && following.start <= end) {
      sessions.removeAt(position + 1);
      joined.end = following.end;
      this.#contents.merge?.(joined.accumulator, following.accumulator);
    }
    return joined.accumulator;
  }

  #review(key: Key, time: number): void {
    const held = this.#sessions.get(key);
    const oldest = held instanceof SortedList ? held.get(0) : held;
    if (oldest?.timer !== time) return;
    if (oldest.end - 1 > time) return this.#timers.add((oldest.timer = oldest.end - 1), key);
    if (held instanceof SortedList && held.length > 1) held.removeAt(0);
    else this.#sessions.delete(key);
    this.#contents.emit(key, oldest.accumulator, oldest.start, oldest.end);
  }
}

function byEnd(left: { readonly end: number }, right: { readonly end: number }): number {
  return left.end - right.end;
}
