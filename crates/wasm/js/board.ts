// A game of chess, under the names of chess.js.

import { count, flag, optionalText, text, unexpected } from "./checks.js";
import { deskWith, play } from "./desk.js";
import { fenAfter, Move, sanOf, SQUARES, type Color, type MoveRequest, type PieceSymbol } from "./move.js";
import { readPgn, repetitions, type Desk } from "./wasm/engine.js";

/** A piece on the board. */
export interface Piece {
  type: PieceSymbol;
  color: Color;
}

/** How a position is read. */
export interface BoardOptions {
  /** Whether castling follows Chess960. File letters among the rights of a FEN turn that on too. */
  chess960?: boolean | undefined;
}

/** Which legal moves are listed, and how. */
export interface MovesOptions {
  /** Lists each as a {@link Move}, rather than in SAN. */
  verbose?: boolean | undefined;
  /** Only those from this square. */
  square?: string | undefined;
  /** Only those of this kind of piece. */
  piece?: PieceSymbol | undefined;
}

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const NULL_MOVE = "--";
const SIDE = 8;
const PLIES_OF_FIFTY_MOVES = 100;
const REPETITIONS_TO_DRAW = 3;
/** The tags that every game of PGN has, with their values where nothing is known. */
const ROSTER = { Event: "?", Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" };

/** The lines of a text in which each has its line end. */
function lines(list: string): string[] {
  return list === "" ? [] : list.slice(0, -1).split("\n");
}

/**
 * A position, and the moves that led to it. A call that throws leaves it as it was.
 *
 * @example
 * const board = new Board();
 * board.move("e4").lan; // "e2e4"
 * board.moves({ square: "e7" }); // ["e6", "e5"]
 */
export class Board {
  #start = START;
  #fen = START;
  #chess960 = false;
  /** A record for each move so far. */
  #records: string[] = [];
  #tags: [name: string, value: string][] = [];

  /** Starts from a FEN, or from the usual position. */
  constructor(fen: string = START, options?: BoardOptions) {
    this.load(fen, options);
  }

  /** Starts again from a FEN. Fields may be left off its end. */
  load(fen: string, options?: BoardOptions): void {
    const chess960 = flag("chess960", options?.chess960);
    this.#begin(deskWith(text("fen", fen), chess960).fen(), chess960);
  }

  /** Starts again from the usual position. */
  reset(): void {
    this.#begin(START, false);
  }

  /** Starts again with the main line of one game. */
  loadPgn(pgn: string, options?: BoardOptions): void {
    const game = readPgn(text("pgn", pgn), flag("chess960", options?.chess960));
    const { fen, chess960, records, tags, result } = game;
    game.free();
    this.#begin(fen, chess960);
    this.#records = lines(records);
    this.#fen = this.#fenAt(this.#records.length);
    for (let name = 0; name < tags.length; name += 2) this.#tags.push([tags[name], tags[name + 1]]);
    if (result !== undefined) this.#tags.push(["Result", result]);
  }

  /** The tags of the game that was loaded. The seven that PGN requires are always there. */
  getHeaders(): Record<string, string> {
    const setUp = { SetUp: "1", FEN: this.#start };
    return { ...ROSTER, ...(this.#start !== START && setUp), ...Object.fromEntries(this.#tags) };
  }

  /** The position now. */
  fen(): string {
    return this.#fen;
  }

  /** The side to move. */
  turn(): Color {
    return this.#desk().isWhiteToMove() ? "w" : "b";
  }

  /** The number of the move that is due, from 1. */
  moveNumber(): number {
    return this.#desk().moveNumber();
  }

  /** The piece on a square, if there is one. */
  get(square: string): Piece | undefined {
    const letter = this.#desk().pieceAt(text("square", square));
    if (letter === undefined) return undefined;
    const type = letter.toLowerCase() as PieceSymbol;
    return { type, color: type === letter ? "b" : "w" };
  }

  /** The ranks from the eighth down, with null for an empty square. */
  board(): ((Piece & { square: string }) | null)[][] {
    const cells = SQUARES.map((square) => {
      const piece = this.get(square);
      return piece ? { square, ...piece } : null;
    });
    return Array.from({ length: SIDE }, (_, rank) => cells.slice(rank * SIDE, (rank + 1) * SIDE)).reverse();
  }

  /** The squares from which a side attacks a square, pinned pieces included. By default, the side to move. */
  attackers(square: string, color: Color = this.turn()): string[] {
    if (color !== "w" && color !== "b") throw unexpected("color", '"w" or "b"', color);
    return lines(this.#desk().attackers(text("square", square), color === "w"));
  }

  /** Whether the square has {@link attackers}. */
  isAttacked(square: string, color: Color): boolean {
    return this.attackers(square, color).length > 0;
  }

  /** The legal moves, in another order than that of chess.js. */
  moves(options?: MovesOptions & { verbose?: false | undefined }): string[];
  moves(options: MovesOptions & { verbose: true }): Move[];
  moves(options?: MovesOptions): string[] | Move[];
  moves(options?: MovesOptions): string[] | Move[] {
    const square = optionalText("square", options?.square);
    const piece = optionalText("piece", options?.piece);
    const verbose = flag("verbose", options?.verbose);
    const moves = lines(this.#desk().moves(square, piece, verbose));
    return verbose ? moves.map((record) => new Move(record, this.#fen)) : moves;
  }

  /**
   * Plays a move in SAN or UCI, by its squares, or the null move. Throws if it is not legal. With `strict`,
   * text must be SAN as it should be written.
   */
  move(move: string | MoveRequest | null, options?: { strict?: boolean | undefined }): Move {
    const isText = typeof move === "string";
    const strict = isText && flag("strict", options?.strict);
    const notation = isText ? move : this.#notation(move);
    const { record, fen } = play(this.#desk(), notation, strict);
    const played = new Move(record, this.#fen, fen);
    this.#records.push(record);
    this.#fen = fen;
    return played;
  }

  /** Takes back the last move and gives it, or null at the start. */
  undo(): Move | null {
    const record = this.#records.pop();
    if (record === undefined) return null;
    this.#fen = this.#fenAt(this.#records.length);
    return new Move(record, this.#fen);
  }

  /** The moves so far, in SAN, or with `verbose` each as a {@link Move}. */
  history(options?: { verbose?: false | undefined }): string[];
  history(options: { verbose: true }): Move[];
  history(options?: { verbose?: boolean | undefined }): string[] | Move[];
  history(options?: { verbose?: boolean | undefined }): string[] | Move[] {
    if (!flag("verbose", options?.verbose)) return this.#records.map(sanOf);
    return this.#records.map((record, plies) => new Move(record, this.#fenAt(plies)));
  }

  /** Whether the side to move is in check. */
  isCheck(): boolean {
    return this.#desk().isCheck();
  }

  /** The same as {@link isCheck}. */
  inCheck(): boolean {
    return this.isCheck();
  }

  /** Whether the side to move is in check, and has no move. */
  isCheckmate(): boolean {
    return this.#desk().isCheckmate();
  }

  /** Whether the side to move is not in check, and has no move. */
  isStalemate(): boolean {
    return this.#desk().isStalemate();
  }

  /** Whether neither side has the pieces to mate. */
  isInsufficientMaterial(): boolean {
    return this.#desk().isInsufficientMaterial();
  }

  /** Whether the position has stood three times. */
  isThreefoldRepetition(): boolean {
    const sinceIrreversible = Math.max(0, this.#records.length - this.#desk().halfmoveClock());
    const sans = this.#records.slice(sinceIrreversible).map(sanOf).join(" ");
    return repetitions(this.#fenAt(sinceIrreversible), this.#chess960, sans) >= REPETITIONS_TO_DRAW;
  }

  /** Whether each side has made fifty moves since the last capture or pawn move. */
  isDrawByFiftyMoves(): boolean {
    return this.#desk().halfmoveClock() >= PLIES_OF_FIFTY_MOVES;
  }

  /** Whether it is a draw, or one that can be claimed. */
  isDraw(): boolean {
    return (
      this.isDrawByFiftyMoves() ||
      this.isStalemate() ||
      this.isInsufficientMaterial() ||
      this.isThreefoldRepetition()
    );
  }

  /** Whether it is checkmate, or {@link isDraw}. */
  isGameOver(): boolean {
    return this.isCheckmate() || this.isDraw();
  }

  /**
   * The number of sequences of so many legal moves. Sibling moves that leave the same replies share a count,
   * unless `reuse` is false; that is the mode for timing move generation.
   */
  perft(depth: number, options?: { reuse?: boolean | undefined }): number {
    const reuse = flag("reuse", options?.reuse ?? true);
    return this.#desk().perft(count("depth", depth), reuse);
  }

  /** A picture with the last move marked. `flip` shows it from Black's side, and `legalMoves` adds arrows. */
  svg(options?: { flip?: boolean | undefined; legalMoves?: boolean | undefined }): string {
    const flip = flag("flip", options?.flip);
    const legalMoves = flag("legalMoves", options?.legalMoves);
    const last = this.#records.at(-1);
    return this.#desk().svg(last && new Move(last, "").lan, flip, legalMoves);
  }

  #desk(): Desk {
    return deskWith(this.#fen, this.#chess960);
  }

  #begin(fen: string, chess960: boolean): void {
    this.#start = fen;
    this.#fen = fen;
    this.#chess960 = chess960;
    this.#records = [];
    this.#tags = [];
  }

  /** The position after so many of the moves. */
  #fenAt(plies: number): string {
    return plies === 0 ? this.#start : fenAfter(this.#records[plies - 1]);
  }

  #notation(move: MoveRequest | null): string {
    if (move === null) return NULL_MOVE;
    if (typeof move !== "object") throw unexpected("move", '"Nf3" or { from, to }', move);
    const from = text("from", move.from);
    const to = text("to", move.to);
    const promotion = optionalText("promotion", move.promotion);
    return this.#desk().uci(from, to, promotion);
  }
}
