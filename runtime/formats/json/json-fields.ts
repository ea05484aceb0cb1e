import { quoted } from "../../job/printable.ts";
import { Fields, type FieldSource } from "../fields.ts";
import { BadRecord } from "../input-report.ts";
import { ABSENT, ENCODED, NULL, NUMBER, PLAIN, SMALL_DIGITS } from "../slots.ts";
import type { Conventions } from "../values/conventions.ts";
import { canonicalJson } from "./canonical.ts";
import { CLOSE, KeyOrder } from "./key-order.ts";
import { CLOSE_BRACE, CLOSE_BRACKET, COMMA, OPEN_BRACE, OPEN_BRACKET, QUOTE, type JsonSyntax } from "./syntax.ts";

const ZERO = 0x30;
const NINE = 0x39;
const POINT = 0x2e;
const LETTER_E = 0x65;
const LETTER_N = 0x6e;
const LOWER_CASE = 0x20;

export interface JsonSource extends FieldSource {
  readonly syntax: JsonSyntax;
  readonly failOnMissingField: boolean;
  newConventions(column: string): Conventions;
  inRecord(path: readonly string[]): JsonFields;
  /** A key is no column's, but would be in another case. */
  miscased(key: string, column: string): void;
}

/** The keys to read, each with its slot. In a list, that is its position. */
export type JsonKeys = readonly string[] | Readonly<Record<string, number>>;

/** Reads the value in one slot. */
type ValueDecoder<Value> = (fields: JsonFields, slot: number) => Value;

/** The members of a JSON object or array. Each kind of object in a record has one of these, which is used again and again. */
export abstract class JsonFields extends Fields {
  protected readonly blankIsNull = false;
  declare protected readonly source: JsonSource;
  protected readonly syntax: JsonSyntax;
  readonly #objects: (JsonObject | undefined)[] = [];
  readonly #lists: (JsonList | undefined)[] = [];
  readonly #conventions: (Conventions | undefined)[] = [];
  /** The slot whose members are being read, for messages. */
  #entered = 0;

  constructor(source: JsonSource, slotCount: number) {
    super(source, slotCount);
    this.syntax = source.syntax;
  }

  /** The same number for all the slots that hold values of one column. */
  protected abstract columnOf(slot: number): number;

  row<Row>(slot: number, keys: readonly string[], decode: (fields: JsonFields) => Row): Row | null {
    const object = this.object(slot, keys);
    return object && decode(object.checked());
  }

  array<Element>(slot: number, element: ValueDecoder<Element>): Element[] | null {
    const list = this.list(slot);
    if (list === null) return null;
    const elements: Element[] = [];
    for (let index = 0; index < list.length; index++) elements.push(element(list, index));
    return elements;
  }

  map<Value>(slot: number, value: ValueDecoder<Value>): Map<string, Value> | null {
    const list = this.list(slot, true);
    return list && new Map(list.keys.map((key, index) => [key, value(list, index)]));
  }

  /** Fields whose slot 0 has what these keys lead to, from the top of the record that this object is part of. */
  inRecord(path: readonly string[]): JsonFields {
    return this.source.inRecord(path);
  }

  /** A count of seconds or milliseconds since 1970, in milliseconds. */
  epochTime(slot: number, unitMillis: number): number | null {
    const count = this.interval(slot);
    return count === null ? null : count * unitMillis;
  }

  /** The members of the object in a slot. They are good until those of another in its column are asked for. */
  object(slot: number, keys: JsonKeys): JsonObject | null {
    if (!this.#opens(slot, OPEN_BRACE, "an object")) return null;
    const object = (this.#objects[this.columnOf(slot)] ??= new JsonObject(this.source, keys, this.#enteredName));
    object.scan(this.startOf(slot));
    return object;
  }

  /** The same for an array's elements, or for the values of an object whose keys may be any. */
  list(slot: number, keyed = false): JsonList | null {
    if (!this.#opens(slot, keyed ? OPEN_BRACE : OPEN_BRACKET, keyed ? "an object" : "an array")) return null;
    const list = (this.#lists[this.columnOf(slot)] ??= new JsonList(this.source, this.#enteredName));
    list.scan(this.startOf(slot));
    return list;
  }

  readonly #enteredName = (): string => this.nameOf(this.#entered);

  #opens(slot: number, opener: number, expected: string): boolean {
    this.#entered = slot;
    if (this.#isContainer(slot) && this.window.bytes[this.startOf(slot)] === opener) return true;
    const text = this.string(slot);
    if (text !== null) this.reject(slot, text, new BadRecord(`is not ${expected}`));
    return false;
  }

  /** A string's slot starts inside its quotes, and no other value can follow a quote. */
  #isContainer(slot: number): boolean {
    return this.kindOf(slot) === ENCODED && this.window.bytes[this.startOf(slot) - 1] !== QUOTE;
  }

  protected decode(slot: number): string | BadRecord {
    const start = this.startOf(slot);
    return this.#isContainer(slot)
      ? canonicalJson(this.syntax, start)
      : this.syntax.decodeString(start, this.endOf(slot));
  }

  conventionsOf(slot: number): Conventions {
    return (this.#conventions[this.columnOf(slot)] ??= this.source.newConventions(this.nameOf(slot)));
  }

  /** Checks any value, and notes it in a slot. Returns the position after it. */
  protected scanValue(slot: number, from: number): number {
    const { syntax } = this;
    const start = syntax.skipSpace(from);
    const first = syntax.peek(start);
    const end = syntax.skipValue(start, 1);
    if (first === QUOTE) {
      const isEscaped = syntax.escapes && this.window.text.slice(start, end).includes("\\");
      this.note(slot, isEscaped ? ENCODED : PLAIN, start + 1, end - 1);
    } else {
      this.note(slot, unquotedKind(first), start, end);
    }
    return end;
  }
}

function unquotedKind(first: number): number {
  if (first === OPEN_BRACE || first === OPEN_BRACKET) return ENCODED;
  if (first <= NINE) return NUMBER;
  return first === LETTER_N ? NULL : PLAIN;
}

function isList(keys: JsonKeys): keys is readonly string[] {
  return Array.isArray(keys);
}

/** An object whose keys are known. All other keys share the slot after the last of theirs. */
export class JsonObject extends JsonFields {
  /** By slot. */
  readonly keys: ReadonlyMap<number, string>;
  readonly order: KeyOrder;
  readonly #owner: (() => string) | undefined;

  constructor(source: JsonSource, keys: JsonKeys, owner?: () => string) {
    const slots = new Map(isList(keys) ? keys.map((key, slot) => [key, slot]) : Object.entries(keys));
    const spare = [...slots.values()].reduce((last, slot) => Math.max(last, slot), -1) + 1;
    super(source, spare + 1);
    this.keys = new Map([...slots].map(([key, slot]) => [slot, key]));
    this.#owner = owner;
    const folded = new Map([...slots.keys()].map((key) => [key.toLowerCase(), key]));
    this.order = new KeyOrder(source.syntax, slots.size, (key) => {
      const column = slots.has(key) ? undefined : folded.get(key.toLowerCase());
      if (column !== undefined) source.miscased(key, column);
      return slots.get(key) ?? spare;
    });
  }

  nameOf(slot: number): string {
    return [this.#owner?.() ?? [], this.keys.get(slot) ?? []].flat().join(".");
  }

  protected columnOf(slot: number): number {
    return slot;
  }

  /**
   * Finds the members of the object at `start`, and returns the position after it. Most of the time that reading messages
   * takes is spent here, so plain strings and integers are scanned in line.
   */
  scan(start: number): number {
    const { bytes, view, text } = this.window;
    const { limit, escapes } = this.syntax;
    this.fill(ABSENT);
    let position = start;
    for (let step = this.order.start; ;) {
      const expected = step.next;
      step = expected !== undefined && expected.isAt(view, position) ? expected : this.order.learn(step, position);
      position += step.length;
      const { slot } = step;
      if (slot === CLOSE) return position;
      let byte = bytes[position] ?? 0;
      if (byte === QUOTE && !escapes) {
        const end = text.indexOf('"', position + 1);
        if (end >= 0 && end < limit) {
          this.note(slot, PLAIN, position + 1, end);
          position = end + 1;
          continue;
        }
      } else if (byte > ZERO && byte <= NINE) {
        let value = 0;
        let end = position;
        for (; byte >= ZERO && byte <= NINE; byte = bytes[++end] ?? 0) value = (value * 10 + (byte - ZERO)) | 0;
        if (byte !== POINT && (byte | LOWER_CASE) !== LETTER_E) {
          this.note(slot, end - position <= SMALL_DIGITS ? value : NUMBER, position, end);
          position = end;
          continue;
        }
      }
      position = this.scanValue(slot, position);
    }
  }

  /** Applies `json.fail-on-missing-field`. */
  checked(): this {
    if (this.source.failOnMissingField) this.#requireKeys();
    return this;
  }

  #requireKeys(): void {
    for (const slot of this.keys.keys()) {
      if (this.kindOf(slot) !== ABSENT) continue;
      throw new BadRecord(
        `column ${quoted(this.nameOf(slot))} is missing`,
        "without 'json.fail-on-missing-field' it would be NULL",
      );
    }
  }

  /** Takes the members that another object with the same keys has, in place of its own. */
  overlay(other: JsonObject): this {
    for (const slot of this.keys.keys()) if (other.kindOf(slot) !== ABSENT) this.copySlot(slot, other, slot);
    return this;
  }
}

/** The elements of an array, or the entries of a map, in their order. */
export class JsonList extends JsonFields {
  length = 0;
  keys: string[] = [];
  readonly #owner: () => string;

  constructor(source: JsonSource, owner: () => string) {
    super(source, 0);
    this.#owner = owner;
  }

  nameOf(slot: number): string {
    const key = this.keys[slot];
    return `${this.#owner()}[${key ?? slot + 1}]`;
  }

  protected columnOf(): number {
    return 0;
  }

  /** The array or object at `start` has been checked. */
  scan(start: number): void {
    const { syntax } = this;
    const keyed = syntax.peek(start) === OPEN_BRACE;
    if (keyed) this.keys = [];
    this.length = 0;
    let position = syntax.skipSpace(start + 1);
    if (syntax.peek(position) === (keyed ? CLOSE_BRACE : CLOSE_BRACKET)) return;
    do {
      if (this.length === this.slotCount) this.grow();
      if (keyed) position = this.#scanKey(syntax.skipSpace(position));
      position = syntax.skipSpace(this.scanValue(this.length++, position));
    } while (syntax.peek(position++) === COMMA);
  }

  #scanKey(start: number): number {
    const key = this.syntax.decodeString(start + 1, this.syntax.skipString(start) - 1);
    if (key instanceof BadRecord)
      throw new BadRecord(`column ${quoted(this.#owner())}: a key ${key.reason}`, key.remedy);
    this.keys.push(key);
    return this.syntax.skipKey(start);
  }
}
