// A kernel finds the fields of many lines at once, sixteen bytes at a time, which JavaScript cannot do. It is assembled
// for one layout, such as the keys that a file has shown, and gives up on any other line, which the parser then scans.
import { SLOT_CELLS } from "../slots.ts";
import { assemble, block, branch, branchIf, i32, Local, loop, type Instruction, type Label } from "./assembler.ts";
import { OUTPUT, OUTPUT_END } from "./memory.ts";
import { anyOf, isAt, LINE_FEED, markStops, RETURN, skipTo } from "./scanning.ts";

// The cells of a record, before its slots.
export const START = 0;
/** Before the line break, or negative if the kernel gave up. */
export const END = 1;
export const NEXT = 2;
export const HEADER_CELLS = 3;

export const CELL_BYTES = 4;

export interface KernelPlan {
  /** Plans with the same signature make the same kernel. */
  readonly signature: string;
  readonly slotCount: number;
  /** The bytes at which `skipToMark` stops, besides a line feed. */
  readonly stops: readonly number[];
  scanLine(line: Line): Instruction;
}

/** What the instructions for one line work with. */
export interface Line {
  /** They move it to the end of the record, and never past a line feed. */
  readonly position: Local;
  /** The address of the record's cells. */
  readonly record: Local;
  readonly giveUp: Label;
}

/** A line feed must stand at `inputEnd`. Writes records from `OUTPUT` on, and returns their end. */
export type Kernel = (position: number, inputEnd: number) => number;

/** From the address of its record. */
export function slotOffset(slot: number): number {
  return CELL_BYTES * (HEADER_CELLS + SLOT_CELLS * slot);
}

/** Fills a slot with the field that ends at `position`. */
export function note({ record, position }: Line, slot: number, kind: Instruction, start: Local): Instruction {
  return [kind, start, position].map((cell, index) => i32.store(record, slotOffset(slot) + CELL_BYTES * index, cell));
}

export function assembleKernel(plan: KernelPlan): Uint8Array {
  const [position, inputEnd, record] = [new Local(), new Local(), new Local()];
  const setHeader = (cell: number, value: Instruction): Instruction => i32.store(record, CELL_BYTES * cell, value);
  const nextRecord = i32.add(record, slotOffset(plan.slotCount));
  const scanToLineFeed = block((scanned) => [
    block((giveUp) => [
      plan.scanLine({ position, record, giveUp }),
      setHeader(END, position),
      branchIf(scanned, isAt(position, LINE_FEED)),
      branchIf(giveUp, i32.ne(i32.load16_u(position), RETURN | (LINE_FEED << 8))),
      position.increase(1),
      branch(scanned),
    ]),
    setHeader(END, -1),
    skipTo(position, anyOf(LINE_FEED)),
  ]);
  const scanLines = block((done) =>
    loop((nextLine) => [
      branchIf(done, i32.gt_u(nextRecord, OUTPUT_END)),
      setHeader(START, position),
      scanToLineFeed,
      branchIf(done, i32.eq(position, inputEnd)),
      position.increase(1),
      setHeader(NEXT, position),
      record.set(nextRecord),
      branch(nextLine),
    ]),
  );
  return assemble({
    parameters: [position, inputEnd],
    body: [markStops(position, inputEnd, anyOf(LINE_FEED, ...plan.stops)), record.set(OUTPUT), scanLines, record],
  });
}
