// Finding and cutting out parts of a text.
import { charLength } from "../../../runtime/functions/text/code-points.ts";
import { sql } from "../../../runtime/types/data-type.ts";
import { code, literal } from "../../../templates/code/index.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { keyword, rexLiteral } from "../../plan/rex.ts";
import { at } from "../../../runtime/types/at.ts";
import { literalText, scalar, shorthand, type Emitter, type ScalarFunction } from "../definition.ts";
import { partial, strict } from "../emitters.ts";
import { BOOLEAN, BYTES, INT, keywordOf, optional, STRING } from "../signature.ts";
import { calling } from "./calls.ts";
import { joinedLength, partOf } from "./lengths.ts";

/** The length of a REPLACE is how SQL counts occurrences, and needs no text to be built. */
function lengthOfReplaced(operand: RexNode): Emitter | undefined {
  if (operand.kind !== "Call" || operand.operator !== "REPLACE" || operand.user !== undefined) return undefined;
  const [text, ...literals] = operand.operands;
  const [sought, replacement] = literals.map(literalText);
  if (text === undefined || !sought || replacement === undefined) return undefined;
  const growth = charLength(replacement) - charLength(sought);
  const counting = strict(calling("replacedLength", literal(sought), literal(growth)));
  return { ...counting, value: (scope, call) => counting.value(scope, { ...call, operands: [text] }) };
}

function trimming(name: string, side: string, summary: string): ScalarFunction {
  return shorthand(name, {
    summary,
    signatures: [[STRING, optional(STRING)]],
    expand: (operands, call) =>
      call("TRIM", [keyword(side), operands[1] ?? rexLiteral(" ", sql.CHAR(1)), at(operands, 0)]),
  });
}

export const SLICE_FUNCTIONS: readonly ScalarFunction[] = [
  scalar("CHAR_LENGTH", {
    summary: "The number of characters, which are code points here and in every other function.",
    aliases: ["CHARACTER_LENGTH", "LENGTH"],
    signatures: [[STRING]],
    returns: INT,
    emit: ({ operands }) => lengthOfReplaced(at(operands, 0)) ?? strict(calling("charLength")),
  }),
  scalar("SUBSTRING", {
    summary:
      "The text from a position, counted from 1, or from the end if it is negative. A negative length gives NULL.",
    aliases: ["SUBSTR"],
    syntax: "SUBSTRING(text FROM position [FOR length])",
    signatures: [[STRING, INT, optional(INT)]],
    returns: partOf(0),
    emit: partial(calling("substring")),
  }),
  scalar("LEFT", {
    summary: "The first characters of the text.",
    signatures: [[STRING, INT]],
    returns: partOf(0),
    emit: strict(calling("leftOf")),
  }),
  scalar("RIGHT", {
    summary: "The last characters of the text.",
    signatures: [[STRING, INT]],
    returns: partOf(0),
    emit: strict(calling("rightOf")),
  }),
  scalar("OVERLAY", {
    summary:
      "Replaces characters from a position on: as many as are placed, unless a length is given. A length below 1 replaces all the rest.",
    syntax: "OVERLAY(text PLACING text FROM position [FOR length])",
    signatures: [[STRING, STRING, INT, optional(INT)]],
    returns: (operands) => sql.VARCHAR(joinedLength(operands)),
    emit: strict(calling("overlay")),
  }),
  scalar("TRIM", {
    summary: "Removes any of the given characters, or else spaces, from the ends of a text.",
    syntax: "TRIM([[BOTH | LEADING | TRAILING] [characters] FROM] text)",
    signatures: [[keywordOf("BOTH", "LEADING", "TRAILING"), STRING, STRING]],
    returns: partOf(2),
    emit: ({ operands }) => {
      const side = literalText(operands[0]);
      const trim = side === "BOTH" ? "trimBoth" : side === "LEADING" ? "trimLeading" : "trimTrailing";
      return strict((_, characters, text) => calling(trim)(text, characters));
    },
  }),
  trimming("BTRIM", "BOTH", "Removes spaces, or any of the characters of the second operand, from both ends."),
  trimming("LTRIM", "LEADING", "Removes spaces, or any of the characters of the second operand, from the start."),
  trimming("RTRIM", "TRAILING", "Removes spaces, or any of the characters of the second operand, from the end."),
  scalar("POSITION", {
    summary: "Where the first operand first occurs in the second, from 1, or 0 if it does not.",
    aliases: ["LOCATE"],
    syntax: "POSITION(sought IN text [FROM position])",
    signatures: [[STRING, STRING, optional(INT)]],
    returns: INT,
    emit: strict(calling("locate")),
  }),
  scalar("INSTR", {
    summary:
      "Where the second operand occurs in the first, or 0. The third says where to start, searching backward if it is negative, and the fourth which occurrence to find.",
    signatures: [[STRING, STRING, optional(INT), optional(INT)]],
    returns: INT,
    emit: strict(calling("locateOccurrence")),
  }),
  scalar("STARTSWITH", {
    summary: "Whether a text starts with another.",
    signatures: [[STRING, STRING]],
    returns: BOOLEAN,
    emit: strict((text, prefix) => code`${text}.startsWith(${prefix})`),
  }),
  scalar("STARTSWITH", {
    summary: "Whether a binary string starts with another.",
    signatures: [[BYTES, BYTES]],
    returns: BOOLEAN,
    emit: strict(calling("bytesStartWith")),
  }),
  scalar("ENDSWITH", {
    summary: "Whether a text ends with another.",
    signatures: [[STRING, STRING]],
    returns: BOOLEAN,
    emit: strict((text, suffix) => code`${text}.endsWith(${suffix})`),
  }),
  scalar("ENDSWITH", {
    summary: "Whether a binary string ends with another.",
    signatures: [[BYTES, BYTES]],
    returns: BOOLEAN,
    emit: strict(calling("bytesEndWith")),
  }),
  scalar("SPLIT", {
    summary: "The pieces between the separators, empty ones included. An empty separator gives the characters.",
    signatures: [[STRING, STRING]],
    returns: sql.ARRAY(STRING),
    emit: strict(calling("splitText")),
  }),
  scalar("SPLIT_INDEX", {
    summary: "One piece between the separators, counted from 0, or NULL. The separator may be a character's code.",
    signatures: [
      [STRING, STRING, INT],
      [STRING, INT, INT],
    ],
    returns: STRING,
    emit: ({ operands }) =>
      partial((text, separator, index) => {
        const asText = at(operands, 1).type.kind === "INT" ? code`String.fromCharCode(${separator})` : separator;
        return calling("splitIndex")(text, asText, index);
      }),
  }),
];
