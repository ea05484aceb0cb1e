// Just enough of a WebAssembly assembler to write the scanners in. Instructions nest as in the folded text format, and
// have its names. A number stands for an `i32.const`, and a bigint for an `i64.const`.

/** What a branch names. */
export type Label = symbol;

interface Assembly {
  readonly bytes: number[];
  /** The parameters, then the other locals in the order of their first use. */
  readonly locals: Local[];
  /** The blocks that are open, innermost first. */
  readonly labels: Label[];
  /** Those of the whole module, in the order of their first use. */
  readonly routines: Routine[];
}

/** A function, which returns an i32. */
export interface Routine {
  readonly parameters: readonly Local[];
  readonly body: Instruction;
}

export type Instruction = number | bigint | Local | ((assembly: Assembly) => void) | readonly Instruction[];

const TYPES = { i32: 0x7f, i64: 0x7e, v128: 0x7b };
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 };
const ANY_MEMORY = [2, 0, 0];
const FIRST_FUNCTION = [0, 0];
const NO_RESULT = 0x40;
const END = 0x0b;
const SIMD = 0xfd;

/** As an instruction, it is its own `local.get`. */
export class Local {
  readonly type: keyof typeof TYPES;

  constructor(type: keyof typeof TYPES = "i32") {
    this.type = type;
  }

  set(value: Instruction): Instruction {
    return [value, (assembly) => assembly.bytes.push(0x21, ...this.indexIn(assembly))];
  }

  increase(amount: Instruction): Instruction {
    return this.set(i32.add(this, amount));
  }

  indexIn({ locals }: Assembly): number[] {
    return indexIn(locals, this);
  }
}

/** Adds an item that is not yet there. */
function indexIn<Item>(items: Item[], item: Item): number[] {
  const index = items.indexOf(item);
  return varint(index < 0 ? items.push(item) - 1 : index);
}

function emit(instruction: Instruction, assembly: Assembly): void {
  const { bytes } = assembly;
  if (typeof instruction === "number") bytes.push(0x41, ...varint(instruction));
  else if (typeof instruction === "bigint") bytes.push(0x42, ...varint(instruction));
  else if (typeof instruction === "function") instruction(assembly);
  else if (instruction instanceof Local) bytes.push(0x20, ...instruction.indexIn(assembly));
  else for (const part of instruction) emit(part, assembly);
}

/** Signed LEB128. Where the format wants it unsigned, it reads the same. */
function varint(integer: number | bigint): number[] {
  const bytes: number[] = [];
  let rest = BigInt(integer);
  for (; rest < -64n || rest >= 64n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  bytes.push(Number(rest & 0x7fn));
  return bytes;
}

function opcode(...code: number[]): Instruction {
  return ({ bytes }) => bytes.push(...code);
}

function unary(...code: number[]): (operand: Instruction) => Instruction {
  return (operand) => [operand, opcode(...code)];
}

function binary(...code: number[]): (left: Instruction, right: Instruction) => Instruction {
  return (left, right) => [left, right, opcode(...code)];
}

function load(...code: number[]): (address: Instruction, offset?: number) => Instruction {
  return (address, offset = 0) => [address, opcode(...code, 0, ...varint(offset))];
}

function store(code: number): (address: Instruction, offset: number, value: Instruction) => Instruction {
  return (address, offset, value) => [address, value, opcode(code, 0, ...varint(offset))];
}

export const i32 = {
  load: load(0x28),
  load8_u: load(0x2d),
  load16_u: load(0x2f),
  store: store(0x36),
  store16: store(0x3b),
  eqz: unary(0x45),
  eq: binary(0x46),
  ne: binary(0x47),
  lt_u: binary(0x49),
  gt_u: binary(0x4b),
  le_u: binary(0x4d),
  ctz: unary(0x68),
  add: binary(0x6a),
  sub: binary(0x6b),
  mul: binary(0x6c),
  and: binary(0x71),
  shr_u: binary(0x76),
  wrap_i64: unary(0xa7),
};

export const i64 = {
  load: load(0x29),
  eqz: unary(0x50),
  ne: binary(0x52),
  ctz: unary(0x7a),
  add: binary(0x7c),
  mul: binary(0x7e),
  and: binary(0x83),
  or: binary(0x84),
  xor: binary(0x85),
  shl: binary(0x86),
  shr_u: binary(0x88),
  extend_i32_u: unary(0xad),
};

export const v128 = { load: load(SIMD, 0x00), or: binary(SIMD, 0x50) };

export const i8x16 = {
  splat: unary(SIMD, 0x0f),
  eq: binary(SIMD, 0x23),
  lt_s: binary(SIMD, 0x25),
  gt_s: binary(SIMD, 0x27),
  bitmask: unary(SIMD, 0x64),
};

function scope(code: number, body: (label: Label) => Instruction): Instruction {
  return (assembly) => {
    const label = Symbol();
    assembly.labels.unshift(label);
    emit([opcode(code, NO_RESULT), body(label), opcode(END)], assembly);
    assembly.labels.shift();
  };
}

/** A branch to its label leaves it. */
export function block(body: (exit: Label) => Instruction): Instruction {
  return scope(0x02, body);
}

/** A branch to its label runs it again. Otherwise it runs once. */
export function loop(body: (again: Label) => Instruction): Instruction {
  return scope(0x03, body);
}

export function when(condition: Instruction, body: Instruction, otherwise?: Instruction): Instruction {
  return [condition, scope(0x04, () => (otherwise === undefined ? body : [body, opcode(0x05), otherwise]))];
}

export function branch(label: Label): Instruction {
  return ({ bytes, labels }) => bytes.push(0x0c, labels.indexOf(label));
}

export function branchIf(label: Label, condition: Instruction): Instruction {
  return [condition, ({ bytes, labels }) => bytes.push(0x0d, labels.indexOf(label))];
}

export function call(routine: Routine, ...values: Instruction[]): Instruction {
  return [values, ({ bytes, routines }) => bytes.push(0x10, ...indexIn(routines, routine))];
}

export const returns = unary(0x0f);

function sized(bytes: readonly number[]): number[] {
  return varint(bytes.length).concat(bytes);
}

function list(items: readonly (readonly number[])[]): number[] {
  return varint(items.length).concat(...items);
}

function ascii(text: string): number[] {
  return Array.from(text, (character) => character.charCodeAt(0));
}

function encodeBody({ parameters, body }: Routine, routines: Routine[]): number[] {
  const assembly: Assembly = { bytes: [], locals: [...parameters], labels: [], routines };
  emit([body, opcode(END)], assembly);
  const locals = assembly.locals.slice(parameters.length).map(({ type }) => [1, TYPES[type]]);
  return sized(list(locals).concat(assembly.bytes));
}

/** A module that imports `host.memory`, and exports `main` as `run`. */
export function assemble(main: Routine): Uint8Array {
  const routines = [main];
  const bodies: number[][] = [];
  // This goes on to the routines that it finds called.
  for (const routine of routines) bodies.push(encodeBody(routine, routines));
  const types = routines.map(({ parameters }) => [
    0x60,
    ...sized(parameters.map(({ type }) => TYPES[type])),
    1,
    TYPES.i32,
  ]);
  const section = (id: number, items: readonly number[][]): number[] => [id].concat(sized(list(items)));
  return Uint8Array.from(
    ascii("\0asm\x01\0\0\0").concat(
      section(SECTIONS.type, types),
      section(SECTIONS.import, [[...sized(ascii("host")), ...sized(ascii("memory")), ...ANY_MEMORY]]),
      section(
        SECTIONS.function,
        routines.map((_, index) => varint(index)),
      ),
      section(SECTIONS.export, [[...sized(ascii("run")), ...FIRST_FUNCTION]]),
      section(SECTIONS.code, bodies),
    ),
  );
}
