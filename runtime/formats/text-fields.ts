import { Fields, type FieldSource } from "./fields.ts";
import { ENCODED, NULL } from "./slots.ts";
import type { Conventions } from "./values/conventions.ts";

/** Fields that are already strings: the parts of a CSV field, or the values in a partition's folder names. */
export class TextFields extends Fields {
  protected readonly blankIsNull = true;
  readonly #texts: readonly (string | null)[];
  readonly #conventions: Conventions;
  readonly nameOf: (slot: number) => string;

  constructor(
    source: FieldSource,
    texts: readonly (string | null)[],
    conventions: Conventions,
    nameOf: (slot: number) => string,
  ) {
    super(source, texts.length);
    this.#texts = texts;
    this.#conventions = conventions;
    this.nameOf = nameOf;
    texts.forEach((text, slot) => this.note(slot, text === null ? NULL : ENCODED, 0, 0));
  }

  protected decode(slot: number): string {
    return this.#texts[slot] ?? "";
  }

  protected conventionsOf(): Conventions {
    return this.#conventions;
  }
}
