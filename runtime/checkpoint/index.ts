export {
  convertedCodec,
  groupCodec,
  listCodec,
  omittedCodec,
  optionalCodec,
  pairCodec,
  plainCodec,
  recordCodec,
  unstoredCodec,
  type Codec,
} from "./codec.ts";
export { marksCodec, orderedBagCodec, sortedCountsCodec, sortedListCodec, tableCodec } from "./container-codecs.ts";
export { operatorState } from "./operator-state.ts";
