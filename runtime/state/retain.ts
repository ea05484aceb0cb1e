import { hashText } from "../values/hash.ts";
import { SHORTEST_SHARED_SLICE } from "../values/slices.ts";

const RECENT_SLOTS = 1024;

/** Short text is mostly codes and categories. Rows that share one copy of each take less memory, and fewer reads of it. */
const recent = /* @__PURE__ */ Array.from({ length: RECENT_SLOTS }, () => "");

/** The same text, without its hold on the chunk of input that it may have been cut from. */
export function retainText(text: string): string {
  if (text.length < SHORTEST_SHARED_SLICE) return shared(text);
  // Joining makes one flat string. Slicing a concatenation would leave two objects, and a quarter more memory.
  return [text.slice(0, 1), text.slice(1)].join("");
}

function shared(text: string): string {
  const slot = hashText(text) & (RECENT_SLOTS - 1);
  const known = recent[slot];
  return known === text ? known : (recent[slot] = text);
}
