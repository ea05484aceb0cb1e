export { concatBytes, joinPresent, padLeft, padRight, repeatText, replacedLength, replaceText } from "./building.ts";
export { cached, cachedPair } from "./cache.ts";
export { capitaliseWords, isNumberText, latinCharacter, reverseText, translator } from "./characters.ts";
export { charset } from "./charsets.ts";
export { charLength } from "./code-points.ts";
export { fromBase64, parseHex, toBase64, unsignedDigits, upperHex } from "./encodings.ts";
export { likeMatcher } from "./like.ts";
export { printableDecimal, printableInteger, printableReal, printer } from "./printf.ts";
export {
  regexpCount,
  regexpExtract,
  regexpExtractAll,
  regexpPosition,
  regexpReplace,
  regexpTest,
  renumberGroups,
} from "./regexp.ts";
export { bytesEndWith, bytesStartWith, locate, locateOccurrence } from "./search.ts";
export { leftOf, overlay, rightOf, substring, trimBoth, trimLeading, trimTrailing } from "./slices.ts";
export { splitIndex, splitText, textToMap } from "./split.ts";
export { urlDecode, urlEncode, urlParameter, urlPart } from "./url.ts";
