// A move, as chess.js describes one.

import { NAMES, type Color, type PieceSymbol, type Square } from "./names.js";

/** A move by its squares. The promotion counts only where one is due. */
export interface MoveRequest {
  from: string;
  to: string;
  promotion?: string | undefined;
}

// The places in a record, as `src/record.rs` writes it.
const COLOR = 0;
const PIECE = 1;
const CAPTURED = 2;
const PROMOTION = 3;
const FLAG = 4;
const FROM = 5;
const TO = 6;
const SAN_LENGTH = 7;
const SAN = 8;
const ZERO = "0".charCodeAt(0);

// What the numbers of a record stand for.
const COLORS = ["w", "b"] as const;
const PIECES = ["p", "n", "b", "r", "q", "k", undefined] as const;
const FLAGS = ["n", "b", "c", "e", "k", "q", "-"];
/** Such as "g1f3", for each two squares that a move has joined. */
const PATHS = Array.from<string | undefined>({ length: NAMES.length ** 2 });

function numberAt(record: string, place: number): number {
  return record.charCodeAt(place) - ZERO;
}

/** @internal */
export function sanOf(record: string): string {
  return record.slice(SAN, SAN + numberAt(record, SAN_LENGTH));
}

/** @internal */
export function lanOf(record: string): string {
  const from = numberAt(record, FROM);
  const to = numberAt(record, TO);
  const path = (PATHS[from * NAMES.length + to] ??= NAMES[from] + NAMES[to]);
  const promotion = PIECES[numberAt(record, PROMOTION)];
  return promotion === undefined ? path : path + promotion;
}

/** @internal The lines of a text in which each has its line end. */
export function lines(list: string): string[] {
  return list === "" ? [] : list.slice(0, -1).split("\n");
}

/** @internal */
export function fenAfter(record: string): string {
  return record.slice(SAN + numberAt(record, SAN_LENGTH));
}

/**
 * A move that was played, or that can be. Only a game makes one.
 *
 * @example
 * new Chess().move("e4") instanceof Move; // true
 */
export class Move {
  /** The side that moves. */
  color: Color;
  /** The square that the piece leaves. */
  from: Square;
  /** The square that it lands on. In Chess960, castling names the rook's square. */
  to: Square;
  /** The piece that moves. */
  piece: PieceSymbol;
  /** The piece that is taken. */
  captured?: PieceSymbol | undefined;
  /** What a pawn becomes. */
  promotion?: PieceSymbol | undefined;
  /** `n` plain, `b` double step, `c` capture, `e` en passant, `k` and `q` castling, `-` null; then `p` for a promotion. */
  flags: string;
  /** Such as `Nf3`. */
  san: string;
  /** Such as `g1f3`. */
  lan: string;
  /** The FEN before it. */
  before: string;
  /** The FEN after it. */
  after: string;

  /** @internal */
  static of(record: string, before: string): Move {
    return new Move(record, before);
  }

  private constructor(record: string, before: string) {
    const promotion = PIECES[numberAt(record, PROMOTION)];
    const flag = FLAGS[numberAt(record, FLAG)];
    this.color = COLORS[numberAt(record, COLOR)];
    this.from = NAMES[numberAt(record, FROM)];
    this.to = NAMES[numberAt(record, TO)];
    this.piece = PIECES[numberAt(record, PIECE)] as PieceSymbol;
    this.captured = PIECES[numberAt(record, CAPTURED)];
    this.promotion = promotion;
    this.flags = promotion === undefined ? flag : `${flag}p`;
    this.san = sanOf(record);
    this.lan = lanOf(record);
    this.before = before;
    this.after = fenAfter(record);
  }

  /** Whether it takes the piece that it lands on. As in chess.js, that leaves out en passant. */
  isCapture(): boolean {
    return this.flags.includes("c");
  }

  /** Whether a pawn reaches the last rank. */
  isPromotion(): boolean {
    return this.flags.includes("p");
  }

  /** Whether it takes en passant. */
  isEnPassant(): boolean {
    return this.flags.includes("e");
  }

  /** Whether it is O-O. */
  isKingsideCastle(): boolean {
    return this.flags.includes("k");
  }

  /** Whether it is O-O-O. */
  isQueensideCastle(): boolean {
    return this.flags.includes("q");
  }

  /** Whether a pawn takes a double step. */
  isBigPawn(): boolean {
    return this.flags.includes("b");
  }
}
