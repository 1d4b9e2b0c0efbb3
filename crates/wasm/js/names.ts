// The names of chess.js for sides, pieces and squares.

/** White or Black. */
export type Color = "w" | "b";

/** Pawn, knight, bishop, rook, queen or king. */
export type PieceSymbol = "p" | "n" | "b" | "r" | "q" | "k";

/** A square of the chessboard. */
export type Square = `${"a" | "b" | "c" | "d" | "e" | "f" | "g" | "h"}${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;

/** A piece on the board. */
export interface Piece {
  type: PieceSymbol;
  color: Color;
}

/** The {@link Color} of White. */
export const WHITE = "w";
/** The {@link Color} of Black. */
export const BLACK = "b";
/** The {@link PieceSymbol} of a pawn. */
export const PAWN = "p";
/** The {@link PieceSymbol} of a knight. */
export const KNIGHT = "n";
/** The {@link PieceSymbol} of a bishop. */
export const BISHOP = "b";
/** The {@link PieceSymbol} of a rook. */
export const ROOK = "r";
/** The {@link PieceSymbol} of a queen. */
export const QUEEN = "q";
/** The {@link PieceSymbol} of a king. */
export const KING = "k";

/** The FEN of the usual start. */
export const DEFAULT_POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** Every square, from a8 to h1. */
export const SQUARES: Square[] = [..."87654321"].flatMap((rank) =>
  [..."abcdefgh"].map((file) => (file + rank) as Square),
);

/** @internal A copy of our own, since users turn theirs round to draw the board from Black's side. */
export const NAMES: readonly Square[] = [...SQUARES];

const SIDE = 8;
const FIRST_FILE = "a".charCodeAt(0);
const TOP_RANK = "8".charCodeAt(0);

/** @internal A square's place among the names; -1 if it is none. */
export function placeOf(square: unknown): number {
  if (typeof square !== "string" || square.length !== 2) return -1;
  const file = square.charCodeAt(0) - FIRST_FILE;
  const row = TOP_RANK - square.charCodeAt(1);
  return file >= 0 && file < SIDE && row >= 0 && row < SIDE ? row * SIDE + file : -1;
}
