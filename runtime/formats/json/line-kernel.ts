// The kernel for JSON lines. It reads an object whose steps have all been seen before, in any order, and whose values are
// words, numbers without an exponent, and strings without an escape.
import { block, branch, branchIf, call, i32, Local, loop, returns, when } from "../bulk/assembler.ts";
import type { Instruction, Label, Routine } from "../bulk/assembler.ts";
import type { KernelPlanner } from "../bulk/bulk-scanner.ts";
import { note, slotOffset, type KernelPlan, type Line } from "../bulk/kernel.ts";
import { digitCount, digitsValue, expect, isAt, NINE, NOT_DIGIT, skipTo, skipToMark, ZERO } from "../bulk/scanning.ts";
import { ABSENT, NULL, NUMBER, PLAIN } from "../slots.ts";
import type { JsonObject } from "./json-fields.ts";
import { CLOSE } from "./key-order.ts";
import { BACKSLASH, QUOTE } from "./syntax.ts";

const MINUS = 0x2d;
const POINT = 0x2e;

/** A larger kernel would take longer to compile than it is likely to save. */
const MAX_STEPS = 256;
const LONGEST_STEP = 128;

interface KnownStep {
  readonly spelling: string;
  readonly slot: number;
}

/** Plans a kernel for the steps that an object has learned so far. */
export class JsonPlanner implements KernelPlanner {
  readonly #object: JsonObject;
  #plan: KernelPlan | undefined;
  #plannedSteps = 0;
  /** Each plan serves until the scans so far have doubled, so keys that trickle in cost only a few kernels. */
  #scans = 0;
  #nextPlanAt = 0;

  constructor(object: JsonObject) {
    this.#object = object;
  }

  get plan(): KernelPlan | undefined {
    const { size } = this.#object.order.steps;
    // Past the limit, the lines that have only the first steps are still served.
    if (++this.#scans < this.#nextPlanAt || size <= this.#plannedSteps || size > MAX_STEPS) return this.#plan;
    this.#plannedSteps = size;
    this.#nextPlanAt = 2 * this.#scans;
    return (this.#plan = kernelPlan(this.#object));
  }
}

function kernelPlan({ order, keys, slotCount }: JsonObject): KernelPlan {
  const known = Array.from(order.steps, ([spelling, { slot }]) => ({ spelling, slot }));
  const steps = known.filter(({ spelling }) => spelling.length <= LONGEST_STEP);
  const wanted = [...keys.keys()];
  return {
    signature: JSON.stringify(["json", wanted, steps]),
    slotCount,
    stops: [QUOTE, BACKSLASH],
    scanLine: (line) => scanObject(line, steps, wanted),
  };
}

/** Each pass takes the steps that come in the order of their first sight, so a line seldom needs a second. */
function scanObject(line: Line, steps: readonly KnownStep[], wanted: readonly number[]): Instruction {
  const { position, record, giveUp } = line;
  const passStart = new Local();
  const scanValue = valueScanner(line);
  const opens = ({ spelling }: KnownStep): boolean => spelling.startsWith("{");
  const take = ({ spelling, slot }: KnownStep, closed: Label, then: Instruction = []): Instruction =>
    block((absent) => [
      expect(position, spelling, absent),
      slot === CLOSE ? branch(closed) : [scanValue(slot, wanted.includes(slot)), then],
    ]);
  return block((closed) => [
    wanted.map((slot) => i32.store(record, slotOffset(slot), ABSENT)),
    block((opened) => [steps.filter(opens).map((step) => take(step, closed, branch(opened))), branch(giveUp)]),
    loop((nextPass) => [
      passStart.set(position),
      steps.filter((step) => !opens(step)).map((step) => take(step, closed)),
      branchIf(nextPass, i32.ne(position, passStart)),
    ]),
    branch(giveUp),
  ]);
}

/** Whatever follows the value is for the next step to match, so `1e5` and `nullable` are given up on there. */
function valueScanner(line: Line): (slot: number, isWanted: boolean) => Instruction {
  const { position, record, giveUp } = line;
  const [start, count, end] = [new Local(), new Local(), new Local()];
  const otherValue = otherValueRoutine();
  return (slot, isWanted) =>
    block((scanned) => [
      when(isAt(position, QUOTE), [
        position.increase(1),
        start.set(position),
        skipToMark(position),
        isWanted ? note(line, slot, PLAIN, start) : [],
        expect(position, '"', giveUp),
        branch(scanned),
      ]),
      block((other) => [
        start.set(position),
        count.set(digitCount(start)),
        branchIf(other, i32.eqz(count)),
        branchIf(other, isAt(start, ZERO)),
        // A point or a ninth digit. No step starts with a byte between them.
        branchIf(other, i32.lt_u(i32.sub(i32.load8_u(i32.add(start, count)), POINT), NINE + 1 - POINT)),
        position.increase(count),
        isWanted ? note(line, slot, digitsValue(start, count), start) : [],
        branch(scanned),
      ]),
      end.set(call(otherValue, position, i32.add(record, slotOffset(slot) - slotOffset(0)))),
      branchIf(giveUp, i32.eqz(end)),
      position.set(end),
    ]);
}

/** Notes a word or any number in the first slot of a record. Returns the position after it, or zero. */
function otherValueRoutine(): Routine {
  const [position, record, start, digits] = [new Local(), new Local(), new Local(), new Local()];
  const scan = block((giveUp) => {
    const found = (kind: number): Instruction => [
      note({ position, record, giveUp }, 0, kind, start),
      returns(position),
    ];
    const skipDigits = [digits.set(position), skipTo(position, NOT_DIGIT), branchIf(giveUp, i32.eq(position, digits))];
    return [
      start.set(position),
      Object.entries({ null: NULL, true: PLAIN, false: PLAIN }).map(([word, kind]) =>
        block((otherwise) => [expect(position, word, otherwise), found(kind)]),
      ),
      when(isAt(position, MINUS), position.increase(1)),
      when(isAt(position, ZERO), position.increase(1), skipDigits),
      when(isAt(position, POINT), [position.increase(1), skipDigits]),
      found(NUMBER),
    ];
  });
  return { parameters: [position, record], body: [scan, 0] };
}
