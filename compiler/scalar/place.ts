import { at } from "../../runtime/types/at.ts";
import { withNullability, type DataType } from "../../runtime/types/data-type.ts";
import { block, declare, local, sameCode, type Code } from "../../templates/code/index.ts";
import { valueType } from "../../templates/rows/value-type.ts";
import { valueLiteral } from "../../templates/values/literal.ts";
import { callOf, emitterOf } from "../functions/call.ts";
import type { Emitter } from "../functions/definition.ts";
import { testValue } from "../functions/narrowing.ts";
import { entryOf } from "../functions/resolve.ts";
import {
  constantValue,
  mayBeNull,
  NULL_VALUE,
  orNull,
  present,
  type Branch,
  type Fact,
  type Scope,
  type Test,
  type Value,
} from "../functions/scope.ts";
import type { RexCall, RexLiteral, RexNode } from "../plan/rex-node.ts";
import type { Compilation, Result } from "./compilation.ts";
import { refine, withFacts, type Facts } from "./facts.ts";
import { hintFor, isReference, withAssignments, type Assignment } from "./variables.ts";

/**
 * Code that runs from start to end once it is reached. Each operand that may be skipped is a place of its own, whose
 * parent has always run before it. So it may use what its ancestors computed, and need not check what they checked.
 */
export class Place implements Scope {
  /** The `const` statements that this place begins with, if it is a block. */
  readonly statements: Code[] = [];
  readonly #assignments: Assignment[] = [];
  readonly #compilation: Compilation;
  readonly #parent: Place | undefined;
  readonly #depth: number;
  readonly #facts: Facts;
  /** For a block, the numbers of all the expressions that it is sure to compute. */
  #agenda: Set<number> | undefined;
  /** The innermost block that this place is in, or is. */
  #block: Place | undefined;

  constructor(compilation: Compilation, parent?: Place, facts: Facts = new Map()) {
    this.#compilation = compilation;
    this.#parent = parent;
    this.#depth = parent === undefined ? 0 : parent.#depth + 1;
    this.#facts = facts;
    this.#block = parent === undefined ? undefined : parent.#block;
  }

  /** Makes this place a block of statements, in which `expressions` are going to be compiled. */
  asBlock(expressions: readonly RexNode[]): this {
    const agenda = new Set<number>();
    const visit = (rex: RexNode): void => {
      if (rex.kind !== "Call" || agenda.has(this.#compilation.numberOf(rex))) return;
      agenda.add(this.#compilation.numberOf(rex));
      (this.#emitterOf(rex).lazy ? rex.operands.slice(0, 1) : rex.operands).forEach(visit);
    };
    expressions.forEach(visit);
    this.#agenda = agenda;
    this.#block = this;
    return this;
  }

  value(rex: RexNode): Value {
    if (rex.kind === "Literal") return literalValue(rex);
    if (rex.kind === "Call") return refine(this.#facts, this.#call(rex));
    const { code, type } = at(this.#compilation.inputs, rex.index);
    if (type.kind === "NULL" || sameCode(code, NULL_VALUE.code)) return NULL_VALUE;
    if (isReference(code)) return refine(this.#facts, { guards: type.nullable ? [code] : [], code, nullable: false });
    return refine(
      this.#facts,
      this.#once(rex, () => ({ guards: [], code, nullable: type.nullable })),
    );
  }

  guarded(rex: RexNode): Value {
    const value = this.value(rex);
    return value.nullable ? this.named(value, rex.type, hintFor(rex)) : value;
  }

  test(rex: RexNode, outcome: boolean): Test {
    const computed = rex.kind !== "Call" || this.#earlierResult(rex) !== undefined;
    const test = computed
      ? undefined
      : this.#emitterOf(rex).test?.(this, outcome, callOf(rex, this.#compilation.timeZone));
    return test ?? testValue(this, this.value(rex), outcome);
  }

  named(value: Value, type: DataType, hint: string): Value {
    if (value === NULL_VALUE) return value;
    if (isReference(value.code)) {
      return value.nullable ? { ...value, guards: [...value.guards, value.code], nullable: false } : value;
    }
    const variable = local(`${this.#compilation.column ?? ""} ${hint}`);
    const annotation = valueType(withNullability(type, mayBeNull(value)));
    if (this.#block === this) {
      this.statements.push(block`const ${variable}: ${annotation} = ${orNull(value)};`);
    } else {
      this.#compilation.declarations.push(block`let ${variable}: ${annotation};`);
      this.#assignments.push({ variable, value: orNull(value) });
    }
    return { guards: mayBeNull(value) ? [variable] : [], code: variable, nullable: false, among: value.among };
  }

  isSame(left: RexNode, right: RexNode): boolean {
    return this.#compilation.numberOf(left) === this.#compilation.numberOf(right);
  }

  get here(): Branch {
    return { ...this.branch(), value: (build) => build(this), test: (build) => build(this) };
  }

  branch(learned: readonly Fact[] = []): Branch {
    const facts = withFacts(this.#facts, learned);
    const enter = (): Place => new Place(this.#compilation, this, facts);
    return {
      facts,
      value(build) {
        const place = enter();
        const value = build(place);
        if (place.#assignments.length === 0) return value;
        const assigning = withAssignments(place.#assignments, orNull(value));
        return { guards: [], code: assigning, nullable: mayBeNull(value), among: value.among };
      },
      test(build) {
        const place = enter();
        const test = build(place);
        return { ...test, code: withAssignments(place.#assignments, test.code) };
      },
      block(expressions, names) {
        const place = enter().asBlock(expressions);
        const values = expressions.map((rex, index) => {
          place.#compilation.column = names[index];
          return orNull(place.value(rex));
        });
        return { setup: block`${place.statements}`, values };
      },
    };
  }

  #call(rex: RexCall): Value {
    const emitter = this.#emitterOf(rex);
    const compute = (place: Place): Value => emitter.value(place, callOf(rex, this.#compilation.timeZone));
    const isSimpleTest = emitter.test !== undefined && rex.operands.every(({ kind }) => kind !== "Call");
    return isSimpleTest ? compute(this) : this.#once(rex, compute);
  }

  /** What the enclosing block is going to compute anyway is computed there, for everything in it to share. */
  #once(rex: RexNode, compute: (place: Place) => Value): Value {
    const { results, reused, numberOf } = this.#compilation;
    const earlier = this.#earlierResult(rex);
    if (earlier !== undefined) {
      reused.add(earlier.id);
      return earlier.value;
    }
    const number = numberOf(rex);
    const place = this.#block !== undefined && this.#block.#agenda?.has(number) ? this.#block : this;
    const others = results.get(number) ?? [];
    const id = `${number}.${others.length}`;
    const computed = compute(place);
    const value =
      reused.has(id) || isReference(computed.code) ? place.named(computed, rex.type, hintFor(rex)) : computed;
    results.set(number, [{ id, place, value }, ...others]);
    return value;
  }

  #earlierResult(rex: RexNode): Result | undefined {
    const { results, numberOf } = this.#compilation;
    return results.get(numberOf(rex))?.find(({ place }) => Place.#leadsTo(place, this));
  }

  static #leadsTo(ancestor: Place, descendant: Place): boolean {
    let place: Place | undefined = descendant;
    while (place !== undefined && place.#depth > ancestor.#depth) place = place.#parent;
    return place === ancestor;
  }

  #emitterOf(rex: RexCall): Emitter {
    return emitterOf(entryOf(rex), callOf(rex, this.#compilation.timeZone));
  }
}

function literalValue({ value, type }: RexLiteral): Value {
  if (value === null) return NULL_VALUE;
  if (typeof value !== "object") return constantValue(value);
  const written = valueLiteral(value, type);
  return present(declare(`constant ${type.kind}`, (name) => block`const ${name}: ${valueType(type)} = ${written};`));
}
