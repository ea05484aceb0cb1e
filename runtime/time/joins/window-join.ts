import type { OperatorContext } from "../../job/operator.ts";
import type { KeyType } from "../../state/key-type.ts";
import { formerWindowSides } from "../former-forms.ts";
import { ListTimeline } from "../list-timeline.ts";
import type { Timing } from "../progress.ts";
import { openWindows } from "../windows/open-windows.ts";
import type { JoinCodecs, JoinOutcomes, JoinSpread } from "./join-spec.ts";
import { noPositions, notePosition } from "./positions.ts";

export interface WindowJoinSpec<Left, Right, Key>
  extends Timing, JoinCodecs<Left, Right>, JoinSpread<Left, Right>, JoinOutcomes<Left, Right> {
  readonly keyType: KeyType<Key>;
  /** `undefined` for a row whose key is NULL, and so equals no other. */
  leftKey(left: Left): Key | undefined;
  rightKey(right: Right): Key | undefined;
}

interface Sides<Left, Right> {
  readonly left: Left[];
  readonly right: Right[];
}

/** Joins the rows of each window when it closes. Each method takes a retained row, and is false if it came too late. */
export class WindowJoin<Left, Right, Key> {
  readonly #left: ListTimeline<Left>;
  readonly #right: ListTimeline<Right>;
  readonly #isOpen: (end: number) => boolean;

  constructor(context: OperatorContext, spec: WindowJoinSpec<Left, Right, Key>) {
    const { leftCodec, rightCodec, leftSpread, rightSpread } = spec;
    const { left, right } = formerWindowSides(context, spec);
    this.#left = new ListTimeline(context, { name: "left", codec: leftCodec, spread: leftSpread, former: left });
    this.#right = new ListTimeline(context, { name: "right", codec: rightCodec, spread: rightSpread, former: right });
    this.#isOpen = openWindows(context, spec, {
      firstEnd: () => Math.min(this.#left.first, this.#right.first),
      close: (end) => joinSides({ left: this.#left.takeItems(end), right: this.#right.takeItems(end) }, spec, context),
    });
  }

  addLeft(end: number, row: Left): boolean {
    const isOpen = this.#isOpen(end);
    if (isOpen) this.#left.push(end, row);
    return isOpen;
  }

  addRight(end: number, row: Right): boolean {
    const isOpen = this.#isOpen(end);
    if (isOpen) this.#right.push(end, row);
    return isOpen;
  }
}

function* joinSides<Left, Right, Key>(
  sides: Sides<Left, Right>,
  spec: WindowJoinSpec<Left, Right, Key>,
  context: OperatorContext,
): Iterator<void> {
  const positionsOf = noPositions(spec.keyType);
  sides.right.forEach((row, position) => {
    const key = spec.rightKey(row);
    if (key !== undefined) notePosition(positionsOf, key, position);
  });
  const joined = new Uint8Array(sides.right.length);
  for (const left of sides.left) {
    const key = spec.leftKey(left);
    let matched = false;
    for (const position of (key === undefined ? undefined : positionsOf.get(key)) ?? []) {
      const right = sides.right[position];
      if (right === undefined || spec.matches?.(left, right) === false) continue;
      matched = true;
      if (spec.pair === undefined) break;
      joined[position] = 1;
      spec.pair(left, right);
    }
    if (matched) spec.leftMatched?.(left);
    else spec.leftAlone?.(left);
    if (context.congested) yield;
  }
  if (spec.rightAlone === undefined) return;
  for (const [position, right] of sides.right.entries()) {
    if (joined[position] === 0) spec.rightAlone(right);
    if (context.congested) yield;
  }
}
