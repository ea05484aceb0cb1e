import type { KeyType } from "../state/key-type.ts";
import { hashExact } from "../values/hash.ts";

export const TIME_KEY: KeyType<number> = {
  hash: hashExact,
  equal: (left, right) => left === right,
  retain: (time) => time,
};
