// The kernel for CSV. It reads a record that is one line, has the right number of fields, and has no doubled quote.
import { branch, i32, Local, loop, when, type Instruction } from "../bulk/assembler.ts";
import { note, slotOffset, type KernelPlan, type Line } from "../bulk/kernel.ts";
import {
  anyOf,
  digitCount,
  digitsValue,
  expect,
  isAt,
  LINE_FEED,
  RETURN,
  skipTo,
  skipToMark,
} from "../bulk/scanning.ts";
import { PLAIN } from "../slots.ts";
import { DEFAULT_QUOTE, type CsvDialect } from "./dialect.ts";

/** `undefined` for a dialect that the kernel does not know. */
export function kernelPlan(dialect: CsvDialect, delimiter: string, width: number): KernelPlan | undefined {
  const { quote = DEFAULT_QUOTE, escape, comments, ignoreLeadingSpaces } = dialect;
  if (width === 0 || delimiter > "\x7f" || escape !== undefined || comments || ignoreLeadingSpaces) return undefined;
  return {
    signature: JSON.stringify(["csv", delimiter, quote, width]),
    slotCount: width + 1,
    stops: [delimiter.charCodeAt(0), RETURN],
    scanLine: (line) => scanRecord(line, delimiter, quote, width),
  };
}

function scanRecord(
  { position, record, giveUp }: Line,
  delimiter: string,
  quote: string | null,
  width: number,
): Instruction {
  // Each field is noted as the first of a record that starts one slot later.
  const field: Line = { position, record: new Local(), giveUp };
  const slotBytes = slotOffset(1) - slotOffset(0);
  const unquoted = scanUnquoted(field);
  return [
    field.record.set(record),
    loop((nextField) => [
      quote === null ? unquoted : when(isAt(position, quote.charCodeAt(0)), scanQuoted(field, quote), unquoted),
      field.record.increase(slotBytes),
      when(i32.ne(field.record, i32.add(record, width * slotBytes)), [
        expect(position, delimiter, giveUp),
        branch(nextField),
      ]),
    ]),
  ];
}

function scanQuoted(field: Line, quote: string): Instruction {
  const { position, giveUp } = field;
  const start = new Local();
  return [
    position.increase(1),
    start.set(position),
    skipTo(position, anyOf(quote.charCodeAt(0), LINE_FEED, RETURN)),
    note(field, 0, PLAIN, start),
    expect(position, quote, giveUp),
  ];
}

function scanUnquoted(field: Line): Instruction {
  const { position } = field;
  const [start, length, kind] = [new Local(), new Local(), new Local()];
  return [
    start.set(position),
    skipToMark(position),
    length.set(i32.sub(position, start)),
    kind.set(PLAIN),
    when(length, when(i32.eq(digitCount(start), length), kind.set(digitsValue(start, length)))),
    note(field, 0, kind, start),
  ];
}
