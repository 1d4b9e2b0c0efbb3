// A game of chess, under the names of chess.js.

import { allowOnly, count, flag, optionalText, text, unexpected } from "./checks.js";
import { fenAfter, Move, sanOf, type MoveRequest } from "./move.js";
import { DEFAULT_POSITION, SQUARES, type Color, type Piece, type PieceSymbol, type Square } from "./names.js";
import { hold, holds, newVersion, play, shared } from "./shared.js";
import { readPgn, type SharedBoard } from "./wasm/engine.js";

/** How a position is loaded. */
export interface LoadOptions {
  /** Whether castling follows Chess960. File letters among the rights of a FEN turn that on too. */
  chess960?: boolean | undefined;
  /** Keeps the tags of the game that was loaded before. */
  preserveHeaders?: boolean | undefined;
}

/** How a game is loaded. */
export interface PgnOptions {
  /** Whether castling follows Chess960, where the tags do not say so. */
  chess960?: boolean | undefined;
  /** A regular expression for what stands in place of line ends. */
  newlineChar?: string | undefined;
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

const NULL_MOVE = "--";
const SIDE = 8;
const PLIES_OF_FIFTY_MOVES = 100;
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
  // Not `#` fields, which a Proxy such as Vue's cannot reach.
  private _start = DEFAULT_POSITION;
  private _version = newVersion(DEFAULT_POSITION);
  private _chess960 = false;
  /** A record for each move so far. */
  private _records: string[] = [];
  private _tags: [name: string, value: string][] = [];

  /** Starts from a FEN, or from the usual position. */
  constructor(fen: string = DEFAULT_POSITION, options: LoadOptions = {}) {
    this.load(fen, options);
  }

  /** Starts again from a FEN. Fields may be left off its end. */
  load(fen: string, options: LoadOptions = {}): void {
    allowOnly(["chess960", "preserveHeaders"], options);
    const chess960 = flag("chess960", options.chess960);
    const tags = flag("preserveHeaders", options.preserveHeaders) ? this._tags : [];
    shared().load(text("fen", fen), chess960, "");
    this._begin(shared().fen(), chess960);
    hold(this._version);
    this._tags = tags.filter(([name]) => name !== "FEN" && name !== "SetUp");
  }

  /** Starts again from the usual position. */
  reset(): void {
    this._begin(DEFAULT_POSITION, false);
  }

  /** Starts again with the main line of one game. */
  loadPgn(pgn: string, options: PgnOptions = {}): void {
    allowOnly(["chess960", "newlineChar"], options);
    const lineEnd = new RegExp(optionalText("newlineChar", options.newlineChar) ?? "\n", "g");
    const game = readPgn(text("pgn", pgn).replace(lineEnd, "\n"), flag("chess960", options.chess960));
    const { fen, chess960, records, tags, result } = game;
    game.free();
    this._begin(fen, chess960);
    this._records = lines(records);
    this._version = newVersion(this._fenAt(this._records.length));
    for (let name = 0; name < tags.length; name += 2) this._tags.push([tags[name], tags[name + 1]]);
    if (result !== undefined) this._tags.push(["Result", result]);
  }

  /** The tags of the game that was loaded. The seven that PGN requires are always there. */
  getHeaders(): Record<string, string> {
    const setUp = { SetUp: "1", FEN: this._start };
    return { ...ROSTER, ...(this._start !== DEFAULT_POSITION && setUp), ...Object.fromEntries(this._tags) };
  }

  /** The position now. */
  fen(): string {
    return this._version.fen;
  }

  /** The side to move. */
  turn(): Color {
    return this._shared().isWhiteToMove() ? "w" : "b";
  }

  /** The number of the move that is due, from 1. */
  moveNumber(): number {
    return this._shared().moveNumber();
  }

  /** The piece on a square, if there is one. */
  get(square: string | null | undefined): Piece | undefined {
    const letter = this._shared().pieceAt(optionalText("square", square) ?? "");
    if (letter === undefined) return undefined;
    const type = letter.toLowerCase() as PieceSymbol;
    return { type, color: type === letter ? "b" : "w" };
  }

  /** The ranks from the eighth down, with null for an empty square. */
  board(): ((Piece & { square: Square }) | null)[][] {
    const cells = SQUARES.map((square) => {
      const piece = this.get(square);
      return piece ? { square, ...piece } : null;
    });
    return Array.from({ length: SIDE }, (_, row) => cells.slice(row * SIDE, (row + 1) * SIDE));
  }

  /** The squares from which a side attacks a square, pinned pieces included. By default, the side to move. */
  attackers(square: string, color: Color = this.turn()): Square[] {
    if (color !== "w" && color !== "b") throw unexpected("color", '"w" or "b"', color);
    return lines(this._shared().attackers(text("square", square), color === "w")) as Square[];
  }

  /** Whether the square has {@link attackers}. */
  isAttacked(square: string, color: Color): boolean {
    return this.attackers(square, color).length > 0;
  }

  /** The legal moves, in another order than that of chess.js. */
  moves(options?: MovesOptions & { verbose?: false | undefined }): string[];
  moves(options: MovesOptions & { verbose: true }): Move[];
  moves(options?: MovesOptions): string[] | Move[];
  moves(options: MovesOptions = {}): string[] | Move[] {
    allowOnly(["verbose", "square", "piece"], options);
    const square = optionalText("square", options.square) || undefined;
    const piece = optionalText("piece", options.piece);
    const verbose = flag("verbose", options.verbose);
    const moves = lines(this._shared().moves(square, piece, verbose));
    return verbose ? moves.map((record) => Move.of(record, this._version.fen)) : moves;
  }

  /**
   * Plays a move in SAN or UCI, by its squares, or the null move. Throws if it is not legal. With `strict`,
   * text must be SAN as it should be written.
   */
  move(move: string | MoveRequest | null, options?: { strict?: boolean | undefined }): Move {
    // `sloppy` is what older versions of chess.js call the default.
    if (options !== undefined) allowOnly(["strict", "sloppy"], options);
    const isText = typeof move === "string";
    const strict = isText && flag("strict", options?.strict);
    const notation = isText ? move : this._notation(move);
    this._shared();
    const record = play(notation, strict);
    const played = Move.of(record, this._version.fen);
    this._records.push(record);
    this._version = hold(newVersion(played.after));
    return played;
  }

  /** Takes back the last move and gives it, or null at the start. */
  undo(): Move | null {
    const record = this._records.pop();
    if (record === undefined) return null;
    const isTakenBack = holds(this._version) && shared().pop();
    this._version = newVersion(this._fenAt(this._records.length));
    if (isTakenBack) hold(this._version);
    return Move.of(record, this._version.fen);
  }

  /** The moves so far, in SAN, or with `verbose` each as a {@link Move}. */
  history(options?: { verbose?: false | undefined }): string[];
  history(options: { verbose: true }): Move[];
  history(options?: { verbose?: boolean | undefined }): string[] | Move[];
  history(options: { verbose?: boolean | undefined } = {}): string[] | Move[] {
    allowOnly(["verbose"], options);
    if (!flag("verbose", options.verbose)) return this._records.map(sanOf);
    return this._records.map((record, plies) => Move.of(record, this._fenAt(plies)));
  }

  /** Whether the side to move is in check. */
  isCheck(): boolean {
    return this._shared().isCheck();
  }

  /** The same as {@link isCheck}. */
  inCheck(): boolean {
    return this.isCheck();
  }

  /** Whether the side to move is in check, and has no move. */
  isCheckmate(): boolean {
    return this._shared().isCheckmate();
  }

  /** Whether the side to move is not in check, and has no move. */
  isStalemate(): boolean {
    return this._shared().isStalemate();
  }

  /** Whether neither side has the pieces to mate. */
  isInsufficientMaterial(): boolean {
    return this._shared().isInsufficientMaterial();
  }

  /** Whether the position has stood three times. */
  isThreefoldRepetition(): boolean {
    return this._sharedForRepetition().isThreefoldRepetition();
  }

  /** Whether each side has made fifty moves since the last capture or pawn move. */
  isDrawByFiftyMoves(): boolean {
    return this._shared().halfmoveClock() >= PLIES_OF_FIFTY_MOVES;
  }

  /** Whether it is a draw, or one that can be claimed. */
  isDraw(): boolean {
    return this.isDrawByFiftyMoves() || (this.isGameOver() && !this.isCheckmate());
  }

  /** Whether it is checkmate, or {@link isDraw}. */
  isGameOver(): boolean {
    return this._sharedForRepetition().isGameOver();
  }

  /**
   * The number of sequences of so many legal moves. Sibling moves that leave the same replies share a count,
   * unless `reuse` is false; that is the mode for timing move generation.
   */
  perft(depth: number, options: { reuse?: boolean | undefined } = {}): number {
    allowOnly(["reuse"], options);
    const reuse = flag("reuse", options.reuse ?? true);
    return this._shared().perft(count("depth", depth), reuse);
  }

  /** A picture with the last move marked. `flip` shows it from Black's side, and `legalMoves` adds arrows. */
  svg(options: { flip?: boolean | undefined; legalMoves?: boolean | undefined } = {}): string {
    allowOnly(["flip", "legalMoves"], options);
    const flip = flag("flip", options.flip);
    const legalMoves = flag("legalMoves", options.legalMoves);
    return this._shared(1).svg(flip, legalMoves);
  }

  /** The shared board with this position on it, and at least so many of the last moves. */
  private _shared(plies = 0): SharedBoard {
    const board = shared();
    const needed = Math.min(plies, this._records.length);
    if (!holds(this._version) || (needed > 0 && board.plies() < needed)) {
      const first = this._records.length - needed;
      board.load(this._fenAt(first), this._chess960, this._records.slice(first).map(sanOf).join(" "));
      hold(this._version);
    }
    return board;
  }

  /** No position from before the last capture or pawn move can come again. */
  private _sharedForRepetition(): SharedBoard {
    return this._shared(this._shared().halfmoveClock());
  }

  private _begin(fen: string, chess960: boolean): void {
    this._start = fen;
    this._version = newVersion(fen);
    this._chess960 = chess960;
    this._records = [];
    this._tags = [];
  }

  /** The position after so many of the moves. */
  private _fenAt(plies: number): string {
    return plies === 0 ? this._start : fenAfter(this._records[plies - 1]);
  }

  private _notation(move: MoveRequest | null): string {
    if (move === null) return NULL_MOVE;
    if (typeof move !== "object") throw unexpected("move", '"Nf3" or { from, to }', move);
    const from = text("from", move.from);
    const to = text("to", move.to);
    const promotion = optionalText("promotion", move.promotion);
    return this._shared().uci(from, to, promotion);
  }
}
