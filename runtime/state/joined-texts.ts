// A row's texts as one string, which is quicker to copy than several and is one object for the collector to move.
import { retainText } from "./retain.ts";

const NULL_LENGTH = -1;

/** The texts end to end, with no hold on the chunks of input that they may have been cut from. NULL adds nothing. */
export function joinTexts(texts: readonly (string | null)[]): string {
  const joined = texts.join("");
  // V8 makes no copy if all but one are empty.
  return texts.includes(joined) ? retainText(joined) : joined;
}

export function lengthOrNull(text: string | null): number {
  return text === null ? NULL_LENGTH : text.length;
}

/** Takes joined texts apart again, from the first. */
export class TextCutter {
  private readonly joined: string;
  private start = 0;

  constructor(joined: string) {
    this.joined = joined;
  }

  take(length: number): string {
    return this.joined.slice(this.start, (this.start += length));
  }

  /** `length` is from `lengthOrNull`. */
  takeOrNull(length: number): string | null {
    return length === NULL_LENGTH ? null : this.take(length);
  }
}
