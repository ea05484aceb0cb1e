import { retainText } from "../../state/retain.ts";
import { BadRecord } from "../input-report.ts";
import type { TextWindow } from "../text/window.ts";
import { CLOSE_BRACE, COMMA, QUOTE, type JsonSyntax } from "./syntax.ts";

/** The slot of the step that closes an object. */
export const CLOSE = -1;

/** Objects with ever new keys must not fill the memory. */
const SPARE_STEPS = 2000;

/** All that stands between two values of an object, such as `,"name":`, or between its last value and its end. */
export class Step {
  /** The steps that followed this one most lately. */
  next: Step | undefined;
  other: Step | undefined;

  /** Where the value after it goes. */
  readonly slot: number;
  readonly length: number;
  /** Whether it may be expected. Only a step without zero bytes is sure to stop a comparison at the end of the window. */
  readonly predictable: boolean;
  // Its bytes, four at a time. Most steps have twelve or fewer: three words, which may overlap.
  readonly #mask: number;
  readonly #first: number;
  readonly #middle: number;
  readonly #middleAt: number;
  readonly #last: number;
  readonly #lastAt: number;
  readonly #rest: readonly number[];

  constructor(slot: number, { bytes, view }: TextWindow, start: number, end: number) {
    const length = end - start;
    const wordAt = (offset: number): number => view.getInt32(start + offset, true);
    this.slot = slot;
    this.length = length;
    this.predictable = !bytes.subarray(start, end).includes(0);
    this.#mask = length >= 4 ? -1 : (1 << (8 * length)) - 1;
    this.#first = wordAt(0) & this.#mask;
    this.#lastAt = Math.max(0, length - 4);
    this.#middleAt = Math.min(4, this.#lastAt);
    this.#middle = wordAt(this.#middleAt) & this.#mask;
    this.#last = wordAt(this.#lastAt) & this.#mask;
    this.#rest = Array.from({ length: Math.ceil((length - 12) / 4) }, (_, index) => wordAt(8 + 4 * index));
  }

  isAt(view: DataView, start: number): boolean {
    const mask = this.#mask;
    return (
      (view.getInt32(start, true) & mask) === this.#first &&
      (view.getInt32(start + this.#middleAt, true) & mask) === this.#middle &&
      (this.length <= 12 || this.#isRestAt(view, start)) &&
      (view.getInt32(start + this.#lastAt, true) & mask) === this.#last
    );
  }

  #isRestAt(view: DataView, start: number): boolean {
    const rest = this.#rest;
    for (let index = 0; index < rest.length; index++) {
      if (view.getInt32(start + 8 + 4 * index, true) !== rest[index]) return false;
    }
    return true;
  }
}

/**
 * The keys of one kind of object, in the order in which they came last. Nearly always the next object has the same bytes
 * between its values, and then no key is parsed or looked up.
 */
export class KeyOrder {
  /** Stands before the opening brace. */
  readonly start: Step;
  readonly #syntax: JsonSyntax;
  readonly #slotOf: (key: string) => number;
  readonly #capacity: number;
  readonly #steps = new Map<string, Step>();

  constructor(syntax: JsonSyntax, keyCount: number, slotOf: (key: string) => number) {
    this.start = new Step(CLOSE, syntax.window, 0, 0);
    this.#syntax = syntax;
    this.#slotOf = slotOf;
    this.#capacity = SPARE_STEPS + 2 * keyCount;
  }

  /** By their spellings, in the order of first sight. */
  get steps(): ReadonlyMap<string, Step> {
    return this.#steps;
  }

  /** The step at a position, which is not the one that was expected after `previous`. It will be the next time. */
  learn(previous: Step, position: number): Step {
    const { other } = previous;
    const step = other?.isAt(this.#syntax.window.view, position)
      ? other
      : this.#parse(previous === this.start, position);
    if (!step.predictable) return step;
    previous.other = previous.next;
    return (previous.next = step);
  }

  #parse(first: boolean, start: number): Step {
    const syntax = this.#syntax;
    const after = syntax.skipSpace(first ? start + 1 : start);
    if (syntax.peek(after) === CLOSE_BRACE) return this.#step(start, after + 1, () => CLOSE);
    const open = syntax.expect(
      first ? after : syntax.expect(after, COMMA, "',' or '}'"),
      QUOTE,
      "a key in double quotes",
    );
    return this.#step(start, syntax.skipKey(open - 1), () => {
      const key = syntax.decodeString(open, syntax.skipString(open - 1) - 1);
      if (key instanceof BadRecord) throw new BadRecord(`a key ${key.reason}`, key.remedy);
      return this.#slotOf(key);
    });
  }

  #step(start: number, end: number, slot: () => number): Step {
    const { window } = this.#syntax;
    const spelling = window.text.slice(start, end);
    let step = this.#steps.get(spelling);
    if (step === undefined) {
      if (this.#steps.size >= this.#capacity) this.#forget();
      step = new Step(slot(), window, start, end);
      this.#steps.set(retainText(spelling), step);
    }
    return step;
  }

  #forget(): void {
    for (const step of this.#steps.values()) step.next = step.other = undefined;
    this.#steps.clear();
  }
}
