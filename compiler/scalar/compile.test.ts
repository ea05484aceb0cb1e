import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { typeCheck } from "../../fixtures/support/type-check.ts";
import { JobError } from "../../runtime/job/job-error.ts";
import { notNull, sql } from "../../runtime/types/data-type.ts";
import { block, code, commas, renderModule } from "../../templates/code/index.ts";
import { readFields, rowShape } from "../../templates/rows/row-shape.ts";
import { valueType } from "../../templates/rows/value-type.ts";
import { castTo } from "../functions/coerce.ts";
import { resolveCall } from "../functions/resolve.ts";
import { inputRef, rexLiteral, substitute } from "../plan/rex.ts";
import { compileCalc } from "./compile.ts";
import { evaluateModule } from "./evaluate.ts";
import { foldConstants } from "./fold.ts";

const FIELDS = [
  { name: "a", type: sql.INT },
  { name: "b", type: sql.INT },
  { name: "c", type: notNull(sql.INT) },
  { name: "p", type: sql.BOOLEAN },
  { name: "q", type: notNull(sql.BOOLEAN) },
  { name: "r", type: sql.ROW([{ name: "x", type: sql.INT }]) },
];
const SHAPE = rowShape("Row", FIELDS);

// Expressions are trees of [operator, ...operands], whose leaves are fields' names and values.
const { number: numbers, condition: conditions } = fc.letrec((tie) => {
  const [number, condition] = [tie("number"), tie("condition")];
  const call = (names, ...operands) => fc.tuple(fc.constantFrom(...names), ...operands);
  const depth = { maxDepth: 4, depthIdentifier: "expression" };
  const small = fc.constantFrom(0, 1, 2, 3);
  return {
    number: fc.oneof(
      depth,
      fc.constantFrom("a", "a", "b", "c", "r.x", 0, 1, 2, "null"),
      fc.constantFrom(["+", "a", "b"], ["NULLIF", "c", 1], ["/", 6, "c"]),
      call(["+", "*", "/", "MOD", "COALESCE", "NULLIF", "GREATEST"], number, number),
      call(["CASE"], condition, number, number),
      call(["CASE"], condition, number, condition, number, number),
    ),
    condition: fc.oneof(
      depth,
      fc.constantFrom("p", "q", true, false, "unknown"),
      call(["=", "<>", ">"], fc.constantFrom("a", "c", "r.x"), small),
      call(["=", "<>", "<", ">=", "IS DISTINCT FROM"], number, number),
      call(["AND", "OR"], condition, condition),
      call(["AND", "OR", "CASE"], condition, condition, condition),
      call(["=", "COALESCE", "IS DISTINCT FROM"], condition, condition),
      call(["NOT", "IS TRUE", "IS NOT FALSE", "IS NULL"], condition),
      call(["IS NULL", "IS NOT NULL"], number),
      call(["IN"], number, small, number),
      call(["IN"], number, small, small, small, small, small, number),
    ),
  };
});

const maybe = (values) => fc.option(values, { freq: 3 });
const digits = fc.integer({ min: -1, max: 3 });
const rows = fc.record(
  {
    a: maybe(digits),
    b: maybe(digits),
    c: digits,
    p: maybe(fc.boolean()),
    q: fc.boolean(),
    r: maybe(fc.record({ x: maybe(digits) })),
  },
  { noNullPrototype: true },
);

function toRex(tree) {
  if (Array.isArray(tree)) return resolveCall(tree[0], tree.slice(1).map(toRex));
  if (typeof tree !== "string") return rexLiteral(tree, typeof tree === "number" ? sql.INT : sql.BOOLEAN);
  if (tree === "null" || tree === "unknown") return rexLiteral(null, tree === "null" ? sql.INT : sql.BOOLEAN);
  if (tree === "r.x") return resolveCall("FIELD", [toRex("r"), rexLiteral("x", sql.STRING)]);
  return inputRef(
    FIELDS,
    FIELDS.findIndex(({ name }) => name === tree),
  );
}

const divisor = (value) => {
  if (value === 0) throw new JobError("division by zero");
  return value;
};

const STRICT = {
  "+": (a, b) => (a + b) | 0,
  "*": Math.imul,
  "/": (a, b) => (a / divisor(b)) | 0,
  MOD: (a, b) => (a % divisor(b)) | 0,
  GREATEST: Math.max,
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  NOT: (a) => !a,
};

const NULL_AWARE = {
  NULLIF: (a, b) => (a === b ? null : a),
  "IS NULL": (a) => a === null,
  "IS NOT NULL": (a) => a !== null,
  "IS TRUE": (a) => a === true,
  "IS NOT FALSE": (a) => a !== false,
  "IS DISTINCT FROM": (a, b) => a !== b,
};

/** SQL's semantics, as plainly as they can be put. It evaluates all that is not certain to be skipped. */
function interpret(tree, row) {
  if (tree === "r.x") return row.r?.x ?? null;
  if (!Array.isArray(tree)) return typeof tree === "string" ? (row[tree] ?? null) : tree;
  const [operator, ...operands] = tree;
  const of = (operand) => interpret(operand, row);
  if (operator === "COALESCE") return of(operands[0]) ?? of(operands[1]);
  if (operator === "IN") return of(["OR", ...operands.slice(1).map((item) => ["=", operands[0], item])]);
  if (operator === "CASE") {
    if (operands.length === 1) return of(operands[0]);
    return of(of(operands[0]) === true ? operands[1] : ["CASE", ...operands.slice(2)]);
  }
  if (operator === "AND" || operator === "OR") {
    const decisive = operator === "OR";
    if (operands.some((operand) => of(operand) === decisive)) return decisive;
    return operands.some((operand) => of(operand) === null) ? null : !decisive;
  }
  const values = operands.map(of);
  if (operator in NULL_AWARE) return NULL_AWARE[operator](...values);
  return values.includes(null) ? null : STRICT[operator](...values);
}

/** `undefined` if it fails. Compiled code may then fail too, or find that it does not need what failed. */
function expected({ filter, outputs }, row) {
  try {
    return interpret(filter, row) === true ? outputs.map((output) => interpret(output, row)) : null;
  } catch (thrown) {
    if (thrown instanceof JobError) return undefined;
    throw thrown;
  }
}

function calcFunction(filter, outputs) {
  const inputs = readFields(SHAPE, code`row`);
  const body = compileCalc(
    filter,
    outputs,
    inputs,
    { timeZone: "UTC" },
    (values) => block`return [${commas(values)}];`,
  );
  return code`(row: ${SHAPE.type}): [${commas(outputs.map(({ type }) => valueType(type)))}] | null => {\n${body}\nreturn null; }`;
}

const moduleOf = (functions) =>
  renderModule(block`export const functions = [${functions.map((each) => block`${each},`)}];`);

describe("random expressions", () => {
  const calcs = fc.sample(
    fc.record({
      filter: fc.oneof(fc.constant(true), conditions, conditions),
      outputs: fc.tuple(numbers, conditions, numbers),
    }),
    { seed: 1, numRuns: 600 },
  );
  const samples = fc.sample(rows, { seed: 2, numRuns: 40 });
  const text = moduleOf(calcs.map(({ filter, outputs }) => calcFunction(toRex(filter), outputs.map(toRex))));

  test("give SQL's answers, and evaluate nothing that SQL skips", () => {
    const { functions } = evaluateModule(text);
    for (const [index, calc] of calcs.entries()) {
      const answered = samples.filter((row) => expected(calc, row) !== undefined);
      expect(answered.map(functions[index]), JSON.stringify(calc)).toEqual(answered.map((row) => expected(calc, row)));
    }
  });

  test("pass the type checker", () => {
    expect(typeCheck({ calcs: text })).toEqual([]);
  });

  test("pass it where a comparison is tested only after it became a value", () => {
    const indirectly = (condition) => ["COALESCE", condition, "q"];
    const functions = [
      calcFunction(toRex(indirectly(["=", "c", 3])), [toRex(["NULLIF", "c", 1])]),
      calcFunction(toRex(true), [toRex(["CASE", indirectly(["IS NOT FALSE", "p"]), 0, "p", 1, 2])]),
    ];
    expect(typeCheck({ calcs: moduleOf(functions) })).toEqual([]);
  });

  test("fold to what they give unfolded", () => {
    const { functions } = evaluateModule(text);
    const trials = calcs
      .map(({ outputs }, index) => ({ outputs, row: samples[index % samples.length], index }))
      .filter((trial) => calcs[trial.index].filter === true && expected(calcs[trial.index], trial.row) !== undefined);
    const constants = trials.flatMap(({ outputs, row }) => {
      const literals = FIELDS.map(({ name, type }) => rexLiteral(row[name], type));
      return outputs.map((output) => substitute(toRex(output), literals));
    });
    expect(foldConstants(constants).map(({ value }) => value)).toEqual(
      trials.flatMap(({ row, index }) => functions[index](row)),
    );
  });
});

describe("the code", () => {
  const written = async (filter, ...outputs) => {
    const { format } = await import("prettier");
    const rexes = outputs.map((output) => (output.kind ? output : toRex(output)));
    const inputs = readFields(SHAPE, code`row`);
    const body = compileCalc(
      toRex(filter),
      rexes,
      inputs,
      { timeZone: "UTC" },
      (values) => block`next(${commas(values)});`,
    );
    const text = await format(renderModule(body), { parser: "typescript", printWidth: 1000 });
    return text
      .replace(/^import .*/gm, "")
      .replace(/\s+/g, " ")
      .trim();
  };

  test("checks each field for NULL once", async () => {
    expect(await written(["AND", [">", "a", 1], ["<", "a", "b"]], ["+", "a", "b"])).toBe(
      "if (row.a !== null && row.a > 1 && row.b !== null && row.a < row.b) { next((row.a + row.b) | 0); }",
    );
  });

  test("needs no check beside an equality, nor after one", async () => {
    expect(await written(["IN", "a", 1, 2], ["*", "a", "c"])).toBe(
      "if (row.a === 1 || row.a === 2) { next(Math.imul(row.a, row.c)); }",
    );
  });

  test("computes a repeated expression once", async () => {
    expect(await written(true, ["CASE", "q", ["*", "c", "c"], 0], ["*", "c", "c"])).toBe(
      "const product: number = Math.imul(row.c, row.c); next(row.q ? product : 0, product);",
    );
  });

  test("assigns it in place where it may be skipped", async () => {
    expect(await written(["AND", "q", ["BETWEEN", ["*", "c", "c"], 1, 9]], ["*", "c", "c"])).toBe(
      "let product: number; if (row.q && (product = Math.imul(row.c, row.c)) >= 1 && product <= 9) { next(product); }",
    );
  });

  test("reads a row's fields where they are", async () => {
    expect(await written([">", "r.x", 1], "r.x")).toBe(
      "if (row.r !== null && row.r.x !== null && row.r.x > 1) { next(row.r.x); }",
    );
  });

  test("knows in each operand of an AND what those before it proved", async () => {
    expect(await written(true, ["AND", ["NOT", ["IS NOT FALSE", "p"]], [">", ["CASE", "p", 2, "a"], 1]])).not.toContain(
      "row.p === true",
    );
  });

  test("gives a range of one field one check", async () => {
    expect(await written(true, ["BETWEEN", "a", 1, 9])).toBe("next(row.a === null ? null : row.a >= 1 && row.a <= 9);");
  });

  test("has nothing for a cast that changes no value", async () => {
    expect(await written(true, castTo(toRex("a"), sql.BIGINT), castTo(toRex(2), sql.DECIMAL(5, 2)))).toBe(
      "next(row.a, 200);",
    );
  });
});
