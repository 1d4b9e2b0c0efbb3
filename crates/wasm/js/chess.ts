// The entry `knightmoves/chess`: all that chess.js exports, and no more.

export { validateFen } from "./fen.js";
export { Chess, type MovesOptions } from "./game.js";
export { Move, type MoveRequest } from "./move.js";
export { BISHOP, BLACK, DEFAULT_POSITION, KING, KNIGHT, PAWN, QUEEN, ROOK, SQUARES, WHITE } from "./names.js";
export type { Color, Piece, PieceSymbol, Square } from "./names.js";
export { SEVEN_TAG_ROSTER } from "./pgn.js";
export { xoroshiro128 } from "./random.js";
