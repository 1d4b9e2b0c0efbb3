// The class `Board`: `Chess` with checked arguments, Chess960, the cause of each refusal, and pictures.

import { allowOnly, count, flag, optionalText, text, unexpected } from "./checks.js";
import { pieceLetter, readPgn, squareName, validFen } from "./engine.js";
import { Chess, type MovesOptions } from "./game.js";
import { nativeBoard } from "./native.js";
import { advance } from "./line.js";
import { lanOf, lines, sanOf, type Move, type MoveRequest } from "./move.js";
import { DEFAULT_POSITION, type Color, type Piece, type PieceSymbol, type Square } from "./names.js";
import { readWritten, withLineEnds, writePgn } from "./pgn.js";
import { after, readFields, setUp, stateOf, type State } from "./state.js";

/** How a position is loaded. */
export interface LoadOptions {
  /** Whether castling follows Chess960. File letters among the rights of a FEN turn that on too. */
  chess960?: boolean | undefined;
  /** Keeps the tags of the game that was loaded before. */
  preserveHeaders?: boolean | undefined;
  /** Takes a position that is not valid, such as one with no king. */
  skipValidation?: boolean | undefined;
}

/** How a game is loaded. */
export interface PgnOptions {
  /** Whether castling follows Chess960, where the tags do not say so. */
  chess960?: boolean | undefined;
  /** A regular expression for what stands in place of line ends. */
  newlineChar?: string | undefined;
  /** Takes moves only in SAN as it should be written. */
  strict?: boolean | undefined;
}

const NULL_MOVE = "--";

/**
 * A {@link Chess} that reads more and checks more. A call that throws leaves it as it was.
 *
 * @example
 * const board = new Board();
 * board.move("♘f3").lan; // "g1f3"
 */
export class Board extends Chess {
  /** Starts from a FEN, or from the usual position. */
  constructor(fen: string = DEFAULT_POSITION, options: LoadOptions = {}) {
    super(fen, options);
  }

  /** Starts again from the FEN of a valid position. Fields may be left off its end. */
  override load(fen: string, options: LoadOptions = {}): void {
    allowOnly(["chess960", "preserveHeaders", "skipValidation"], options);
    const chess960 = flag("chess960", options.chess960);
    const preserveHeaders = flag("preserveHeaders", options.preserveHeaders);
    const start = flag("skipValidation", options.skipValidation)
      ? setUp(readFields(text("fen", fen)), chess960)
      : stateOf(validFen(text("fen", fen), chess960), chess960);
    this._begin(start, start.shown, preserveHeaders);
  }

  /** Starts again with the main line of one game, its tags and its comments. */
  override loadPgn(pgn: string, options: PgnOptions = {}): void {
    allowOnly(["chess960", "newlineChar", "strict"], options);
    const written = withLineEnds(pgn, optionalText("newlineChar", options.newlineChar));
    const game = readPgn(written, flag("chess960", options.chess960));
    const { fen, chess960, tags, result, comments } = game;
    const records = lines(game.records);
    game.free();
    if (flag("strict", options.strict)) {
      const words = readWritten(written).moves;
      records.forEach((record, ply) => checkStrictly(words[ply], record));
    }
    this._begin(stateOf(fen, chess960), fen, false);
    for (const record of records) advance(this._line, after(this._line.now, record));
    for (let name = 0; name < tags.length; name += 2) this._tags[tags[name]] = tags[name + 1];
    if (result !== undefined) this._tags.Result = result;
    this._addComments(comments.split("\0").map((comment) => comment || undefined));
  }

  /** The game as PGN. One of Chess960 says so in a tag. */
  override pgn(options: { newline?: string | undefined; maxWidth?: number | undefined } = {}): string {
    allowOnly(["newline", "maxWidth"], options);
    const start = this._line.past[0] ?? this._line.now;
    const isChess960 = start.chess960 || /^\S+ \S+ \S*[a-h]/i.test(start.fen);
    const tags = isChess960 && !this._tags.Variant ? { ...this._tags, Variant: "Chess960" } : this._tags;
    const newline = optionalText("newline", options.newline) ?? "\n";
    return writePgn(tags, this._line, this._comments, newline, count("maxWidth", options.maxWidth ?? 0));
  }

  /** The piece on a square, if there is one. */
  override get(square: string | null | undefined): Piece | undefined {
    return super.get(optionalText("square", square)?.toLowerCase() as Square);
  }

  /** The squares from which a side attacks a square, pinned pieces included. By default, the side to move. */
  override attackers(square: string, color: Color = this.turn()): Square[] {
    if (color !== "w" && color !== "b") throw unexpected("color", '"w" or "b"', color);
    return super.attackers(squareName(text("square", square)) as Square, color);
  }

  /** Whether the square has {@link attackers}. */
  override isAttacked(square: string, color: Color): boolean {
    return super.isAttacked(square as Square, color);
  }

  /** The legal moves, by their origins from a8 to h1. */
  override moves(options?: MovesOptions & { verbose?: false | undefined }): string[];
  override moves(options: MovesOptions & { verbose: true }): Move[];
  override moves(options?: MovesOptions): string[] | Move[];
  override moves(options: MovesOptions = {}): string[] | Move[] {
    allowOnly(["verbose", "square", "piece"], options);
    const square = optionalText("square", options.square);
    const piece = optionalText("piece", options.piece);
    return super.moves({
      verbose: flag("verbose", options.verbose),
      square: square && squareName(square),
      piece: piece === undefined ? undefined : (pieceLetter(piece) as PieceSymbol),
    });
  }

  /**
   * Plays a move in SAN or UCI, by its squares, or the null move. Throws if it is not legal, and says why. With
   * `strict`, text must be SAN as it should be written.
   */
  override move(move: string | MoveRequest | null, options?: { strict?: boolean | undefined }): Move {
    // `sloppy` is what older versions of chess.js call the default.
    if (options !== undefined) allowOnly(["strict", "sloppy"], options);
    const isText = typeof move === "string";
    const strict = isText && flag("strict", options?.strict);
    if (!isText && typeof move !== "object") throw unexpected("move", '"Nf3" or { from, to }', move);
    const next = this._afterAny(move ?? NULL_MOVE);
    if (next === undefined) return super.move(move, { strict });
    if (strict) checkStrictly(move, next.record);
    return this._push(next);
  }

  /** The moves so far, in SAN, or with `verbose` each as a {@link Move}. */
  override history(options?: { verbose?: false | undefined }): string[];
  override history(options: { verbose: true }): Move[];
  override history(options?: { verbose?: boolean | undefined }): string[] | Move[];
  override history(options: { verbose?: boolean | undefined } = {}): string[] | Move[] {
    allowOnly(["verbose"], options);
    return super.history({ verbose: flag("verbose", options.verbose) });
  }

  /**
   * The number of sequences of so many legal moves. Sibling moves that leave the same replies share a count,
   * unless `reuse` is false; that is the mode for timing move generation.
   */
  override perft(depth: number, options: { reuse?: boolean | undefined } = {}): number {
    allowOnly(["reuse"], options);
    const reuse = flag("reuse", options.reuse ?? true);
    return nativeBoard(this._line.now).perft(count("depth", depth), reuse);
  }

  /** A picture with the last move marked. `flip` shows it from Black's side, and `legalMoves` adds arrows. */
  svg(options: { flip?: boolean | undefined; legalMoves?: boolean | undefined } = {}): string {
    allowOnly(["flip", "legalMoves"], options);
    const { now } = this._line;
    const marked = now.record === "" || sanOf(now.record) === NULL_MOVE ? undefined : lanOf(now.record);
    return nativeBoard(now).svg(marked, flag("flip", options.flip), flag("legalMoves", options.legalMoves));
  }

  /** Throws the reason for a refusal. On a board that is not valid there is none, and `Chess` reads the move. */
  private _afterAny(move: string | MoveRequest): State | undefined {
    const { now } = this._line;
    if (typeof move !== "string") {
      const request = [
        text("from", move.from),
        text("to", move.to),
        optionalText("promotion", move.promotion),
      ] as const;
      return nativeBoard(now).isValid() ? this._afterAny(nativeBoard(now).uci(...request)) : undefined;
    }
    const next = this._after(move.trim());
    if (next === undefined) nativeBoard(now).explain(move);
    return next;
  }
}

function checkStrictly(word: string, record: string): void {
  const san = sanOf(record);
  if (word.replace(/[+#!?]+$/, "") !== san.replace(/[+#]$/, "")) {
    throw new Error(`Invalid move ${JSON.stringify(word)}: strict SAN writes it ${san}`);
  }
}
