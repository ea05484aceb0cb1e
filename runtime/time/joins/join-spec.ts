import type { Codec } from "../../checkpoint/codec.ts";

/** How a checkpoint stores the rows that a join holds. */
export interface JoinCodecs<Left, Right> {
  readonly leftCodec: Codec<Left>;
  readonly rightCodec: Codec<Right>;
}

/** The hash by which each input's rows find their copy of a join. One that never has several copies needs neither. */
export interface JoinSpread<Left, Right> {
  readonly leftSpread?: (left: Left) => number;
  readonly rightSpread?: (right: Right) => number;
}

/** What a join emits. Which of these it has says what kind of join it is. */
export interface JoinOutcomes<Left, Right> {
  /** The part of the condition that neither the key nor time settles. */
  matches?(left: Left, right: Right): boolean;
  pair?(left: Left, right: Right): void;
  /** For a semi join: a left row that has a match. */
  leftMatched?(left: Left): void;
  /** For an outer or anti join: a row that will never have a match. */
  leftAlone?(left: Left): void;
  rightAlone?(right: Right): void;
}
