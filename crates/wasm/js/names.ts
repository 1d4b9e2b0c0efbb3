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
export const SQUARES: readonly Square[] = Object.freeze(
  [..."87654321"].flatMap((rank) => [..."abcdefgh"].map((file) => (file + rank) as Square)),
);
