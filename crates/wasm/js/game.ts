// The class `Chess`: the names and meanings of chess.js 1.4.

import { count, text } from "./checks.js";
import { completed, validateFen } from "./fen.js";
import { nativeBoard, play } from "./native.js";
import { advance, lineFrom, repetitions, replaceNow, takeBack } from "./line.js";
import { lanOf, lines, sanOf, type Move, type MoveRequest } from "./move.js";
import {
  DEFAULT_POSITION,
  NAMES,
  placeOf,
  type Color,
  type Piece,
  type PieceSymbol,
  type Square,
} from "./names.js";
import { noTags, readWritten, withLineEnds, SEVEN_TAG_ROSTER, withoutBraces, writePgn } from "./pgn.js";
import { bare, findMove } from "./spelling.js";
import {
  after,
  edited,
  fieldsOf,
  forcedFen,
  lettersOf,
  moveFrom,
  readFields,
  setUp,
  stateOf,
  type Fields,
  type State,
} from "./state.js";

/** Which legal moves are listed, and how. */
export interface MovesOptions {
  /** Lists each as a {@link Move}, rather than in SAN. */
  verbose?: boolean | undefined;
  /** Only those from this square. */
  square?: string | undefined;
  /** Only those of this kind of piece. */
  piece?: PieceSymbol | undefined;
}

/** A comment, and the position that it is on. */
export interface Comment {
  fen: string;
  comment: string;
}

const SIDE = 8;
const HALF_OF_THE_SQUARES = 32;
const PLIES_OF_FIFTY_MOVES = 100;
const NULL_MOVE = "--";
const EMPTY_POSITION = "8/8/8/8/8/8/8/8 w - - 0 1";
const START = stateOf(DEFAULT_POSITION, false);
/** In the engine's order. */
const ROLES = ["p", "n", "b", "r", "q", "k"];

/** By the code of a piece's letter. */
const PIECES: Piece[] = [];
for (const type of ROLES as PieceSymbol[]) {
  PIECES[type.charCodeAt(0)] = { type, color: "b" };
  PIECES[type.toUpperCase().charCodeAt(0)] = { type, color: "w" };
}

function letterOf({ type, color }: Piece): string {
  return color === "w" ? type.toUpperCase() : type.toLowerCase();
}

/**
 * A game of chess: a position, the moves that led to it, its tags and its comments.
 *
 * @example
 * const chess = new Chess();
 * chess.move("e4").lan; // "e2e4"
 * chess.moves({ square: "e7" }); // ["e6", "e5"]
 */
export class Chess {
  // Not `#` fields, which a Proxy such as Vue's cannot reach.
  /** @internal */
  protected _line = lineFrom(START);
  /** @internal */
  protected _tags = noTags();
  /** @internal By the FEN that each is on. */
  protected _comments = new Map<string, string>();

  /** Starts from a FEN, or from the usual position. */
  constructor(fen: string = DEFAULT_POSITION, options: { skipValidation?: boolean | undefined } = {}) {
    this.load(fen, options);
  }

  /** Starts again from a FEN. Unless `skipValidation` is given, it must pass {@link validateFen}. */
  load(
    fen: string,
    options: { skipValidation?: boolean | undefined; preserveHeaders?: boolean | undefined } = {},
  ): void {
    if (fen === DEFAULT_POSITION) return this._begin(START, fen, options.preserveHeaders);
    const whole = completed(fen);
    const error = options.skipValidation ? undefined : validateFen(whole).error;
    if (error !== undefined) throw new Error(error);
    this._begin(setUp(readFields(whole), false), whole, options.preserveHeaders);
  }

  /** Starts again from the usual position. */
  reset(): void {
    this._begin(START, DEFAULT_POSITION, false);
  }

  /** Starts again from an empty board. */
  clear({ preserveHeaders }: { preserveHeaders?: boolean | undefined } = {}): void {
    this._begin(stateOf(EMPTY_POSITION, false), DEFAULT_POSITION, preserveHeaders);
  }

  /** The position now. It names an en passant square only if the capture is legal, unless that is forced. */
  fen(options?: { forceEnpassantSquare?: boolean | undefined }): string {
    return options?.forceEnpassantSquare ? forcedFen(this._line.now) : this._line.now.shown;
  }

  /** The side to move. */
  turn(): Color {
    return this._line.now.turn;
  }

  /** The number of the move that is due, from 1. */
  moveNumber(): number {
    const { fen } = this._line.now;
    return Number(fen.slice(fen.lastIndexOf(" ")));
  }

  /** The position's key in Polyglot opening books, in hexadecimal. chess.js has other values. */
  hash(): string {
    return nativeBoard(this._line.now).hash().toString(16);
  }

  /** The piece on a square, if there is one. */
  get(square: Square): Piece | undefined {
    const place = placeOf(square);
    const letter = place < 0 ? "" : lettersOf(this._line.now)[place];
    if (letter === "") return undefined;
    const { type, color } = PIECES[letter.charCodeAt(0)];
    return { type, color };
  }

  /** The ranks from the eighth down, with null for an empty square. */
  board(): ((Piece & { square: Square }) | null)[][] {
    const letters = lettersOf(this._line.now);
    const ranks = [];
    for (let first = 0; first < letters.length; first += SIDE) {
      const rank = new Array<(Piece & { square: Square }) | null>(SIDE);
      for (let file = 0; file < SIDE; file++) {
        const letter = letters[first + file];
        const piece = letter === "" ? null : PIECES[letter.charCodeAt(0)];
        rank[file] = piece && { square: NAMES[first + file], type: piece.type, color: piece.color };
      }
      ranks.push(rank);
    }
    return ranks;
  }

  /** The squares on which such a piece stands. */
  findPiece(piece: Piece): Square[] {
    const letters = lettersOf(this._line.now);
    return NAMES.filter((_, place) => {
      const found = PIECES[letters[place].charCodeAt(0)] as Piece | undefined;
      return found !== undefined && found.type === piece.type && found.color === piece.color;
    });
  }

  /** The colour of a square, or null if it is none. */
  squareColor(square: Square): "light" | "dark" | null {
    const place = placeOf(square);
    if (place < 0) return null;
    return (place + Math.floor(place / SIDE)) % 2 === 0 ? "light" : "dark";
  }

  /** The board as text. */
  ascii(): string {
    const cells = lettersOf(this._line.now).map((letter) => ` ${letter || "."} `);
    const rule = `   +${"---".repeat(SIDE)}+`;
    const rank = (row: number): string =>
      ` ${SIDE - row} |${cells.slice(row * SIDE, (row + 1) * SIDE).join("")}|`;
    const ranks = Array.from({ length: SIDE }, (_, row) => rank(row));
    return [rule, ...ranks, rule, `     ${[..."abcdefgh"].join("  ")}`].join("\n");
  }

  /** The squares from which a side attacks a square, pinned pieces included. By default, the side to move. */
  attackers(square: Square, attackedBy?: Color): Square[] {
    const place = placeOf(square);
    const isWhite = (attackedBy || this.turn()) === "w";
    const board = nativeBoard(this._line.now);
    const squares: Square[] = [];
    for (let half = 0; half < 2 && place >= 0; half++) {
      for (let bits = board.attackers(place, isWhite, half === 1); bits !== 0; bits &= bits - 1) {
        squares.push(NAMES[(half + 1) * HALF_OF_THE_SQUARES - 1 - Math.clz32(bits & -bits)]);
      }
    }
    return squares;
  }

  /** Whether the square has {@link attackers}. */
  isAttacked(square: Square, attackedBy: Color): boolean {
    return this.attackers(square, attackedBy).length > 0;
  }

  /**
   * Puts a piece on a square. False if either is unknown, or the piece would be its side's second king.
   * Like {@link remove}, it ends any right to take en passant.
   */
  put(piece: Piece, square: Square): boolean {
    const place = placeOf(square);
    const letter = letterOf(piece);
    const letters = [...lettersOf(this._line.now)];
    const isSecondKing = letter.toLowerCase() === "k" && ![-1, place].includes(letters.indexOf(letter));
    const isPiece = ROLES.includes(letter.toLowerCase()) && (piece.color === "w" || piece.color === "b");
    if (place < 0 || !isPiece || isSecondKing) return false;
    letters[place] = letter;
    this._edit({ letters, crossed: "-" });
    return true;
  }

  /** Takes the piece off a square, and gives it. */
  remove(square: Square): Piece | undefined {
    const piece = this.get(square);
    const emptied = placeOf(square);
    this._edit({
      letters: lettersOf(this._line.now).map((letter, place) => (place === emptied ? "" : letter)),
      crossed: "-",
    });
    return piece;
  }

  /** Whether a side may still castle on the king's side, and on the queen's. */
  getCastlingRights(color: Color): { k: boolean; q: boolean } {
    const own = this._rightsOf(color);
    return { k: own.k !== "", q: own.q !== "" };
  }

  /** Gives or takes rights. False if one is asked for whose king or rook is not at home. */
  setCastlingRights(color: Color, rights: Partial<Record<"k" | "q", boolean>>): boolean {
    const sides = (["k", "q"] as const).filter((side) => rights[side] !== undefined);
    const own = this._rightsOf(color);
    let letters = fieldsOf(this._line.now).rights;
    for (const side of sides) {
      letters =
        letters.replace(own[side], "") + (rights[side] ? own[side] || letterOf({ type: side, color }) : "");
    }
    this._edit({ rights: letters });
    return sides.every((side) => this.getCastlingRights(color)[side] === rights[side]);
  }

  /** Plays the null move if it is the other side's turn, and tells whether it did. */
  setTurn(color: Color): boolean {
    if (color === this.turn()) return false;
    this.move(NULL_MOVE);
    return true;
  }

  /** The legal moves, by their origins from a8 to h1. */
  moves(options?: MovesOptions & { verbose?: false | undefined }): string[];
  moves(options: MovesOptions & { verbose: true }): Move[];
  moves(options?: MovesOptions): string[] | Move[];
  moves({ verbose, square, piece }: MovesOptions = {}): string[] | Move[] {
    const { now } = this._line;
    const place = square ? placeOf(square.toLowerCase()) : NAMES.length;
    const role = piece ? ROLES.indexOf(piece.toLowerCase()) : ROLES.length;
    if (place < 0 || role < 0) return [];
    const moves = lines(nativeBoard(now).moves(place, role, Boolean(verbose)));
    return verbose ? moves.map((record) => moveFrom(now, record)) : moves;
  }

  /**
   * Plays a move in SAN or UCI, by its squares, or the null move. Throws if it is not legal. With `strict`,
   * text must be SAN.
   */
  move(move: string | MoveRequest | null, { strict }: { strict?: boolean | undefined } = {}): Move {
    const isRequest = typeof move === "object" && move !== null;
    const word = move === null ? NULL_MOVE : move;
    const next = isRequest ? this._afterRequest(move) : this._afterText(String(word), Boolean(strict));
    if (next !== undefined) return this._push(next);
    const quoted = isRequest ? JSON.stringify(move) : String(word);
    throw new Error(quoted === NULL_MOVE ? "Null move not allowed when in check" : `Invalid move: ${quoted}`);
  }

  /** Takes back the last move and gives it, or null at the start. */
  undo(): Move | null {
    const record = takeBack(this._line);
    return record === undefined ? null : moveFrom(this._line.now, record);
  }

  /** The moves so far, in SAN, or with `verbose` each as a {@link Move}. */
  history(options?: { verbose?: false | undefined }): string[];
  history(options: { verbose: true }): Move[];
  history(options?: { verbose?: boolean | undefined }): string[] | Move[];
  history({ verbose }: { verbose?: boolean | undefined } = {}): string[] | Move[] {
    const { past, reached } = this._line;
    return verbose
      ? reached.map(({ record }, ply) => moveFrom(past[ply], record))
      : reached.map(({ record }) => sanOf(record));
  }

  /** Whether the side to move is in check. */
  isCheck(): boolean {
    return nativeBoard(this._line.now).isCheck();
  }

  /** The same as {@link isCheck}. */
  inCheck(): boolean {
    return this.isCheck();
  }

  /** Whether the side to move is in check, and has no move. */
  isCheckmate(): boolean {
    return this.isCheck() && !nativeBoard(this._line.now).hasMoves();
  }

  /** Whether the side to move is not in check, and has no move. */
  isStalemate(): boolean {
    return !this.isCheck() && !nativeBoard(this._line.now).hasMoves();
  }

  /** Whether neither side has the pieces to mate. */
  isInsufficientMaterial(): boolean {
    return nativeBoard(this._line.now).isInsufficientMaterial();
  }

  /** Whether the position has stood three times. */
  isThreefoldRepetition(): boolean {
    return repetitions(this._line) >= 3;
  }

  /** Whether each side has made fifty moves since the last capture or pawn move. */
  isDrawByFiftyMoves(): boolean {
    const { fen } = this._line.now;
    const end = fen.lastIndexOf(" ");
    return Number(fen.slice(fen.lastIndexOf(" ", end - 1), end)) >= PLIES_OF_FIFTY_MOVES;
  }

  /** Whether it is a draw, or one that can be claimed. */
  isDraw(): boolean {
    return this.isStalemate() || this._isDrawWithMovesLeft();
  }

  /** Whether it is checkmate, or {@link isDraw}. */
  isGameOver(): boolean {
    return !nativeBoard(this._line.now).hasMoves() || this._isDrawWithMovesLeft();
  }

  /** The number of sequences of so many legal moves. */
  perft(depth: number): number {
    return nativeBoard(this._line.now).perft(count("depth", depth), true);
  }

  /** The game as PGN. With a `maxWidth`, its moves are wrapped in lines of about that length. */
  pgn({
    newline = "\n",
    maxWidth = 0,
  }: { newline?: string | undefined; maxWidth?: number | undefined } = {}): string {
    return writePgn(this._tags, this._line, this._comments, newline, maxWidth);
  }

  /**
   * Starts again with the main line of one game, its tags and its comments. `newlineChar` is a regular expression
   * for what stands in place of line ends. With `strict`, moves must be SAN, and a `FEN` tag needs a `SetUp` tag.
   */
  loadPgn(
    pgn: string,
    { strict, newlineChar }: { strict?: boolean | undefined; newlineChar?: string | undefined } = {},
  ): void {
    const { tags, moves, comments, result } = readWritten(withLineEnds(pgn, newlineChar));
    const fen = strict ? tags.FEN : Object.entries(tags).findLast(([name]) => /^fen$/i.test(name))?.[1];
    const isSetUp = strict ? tags.SetUp === "1" : Boolean(fen);
    this.reset();
    Object.assign(this._tags, tags);
    if (isSetUp && !fen) throw new Error("Invalid PGN: FEN tag must be supplied with SetUp tag");
    if (isSetUp && fen) this.load(fen, { preserveHeaders: true });
    for (const word of moves) {
      const next = this._afterText(word, Boolean(strict));
      if (next === undefined) throw new Error(`Invalid move in PGN: ${word}`);
      advance(this._line, next);
    }
    this._addComments(comments);
    if (result !== undefined) this._tags.Result = result;
  }

  /** The tags that are set. The seven that PGN requires always are. */
  getHeaders(): Record<string, string> {
    return Object.fromEntries(
      Object.entries(this._tags).filter((tag): tag is [string, string] => tag[1] !== null),
    );
  }

  /** Sets a tag, and gives all. */
  setHeader(key: string, value: string): Record<string, string> {
    this._tags[key] = value ?? rosterValue(key);
    return this.getHeaders();
  }

  /** Unsets a tag, and tells whether its name was known. */
  removeHeader(key: string): boolean {
    const isKnown = Object.hasOwn(this._tags, key);
    if (isKnown) this._tags[key] = rosterValue(key);
    return isKnown;
  }

  /** Sets tags from names and values in turn. Gives all tags, with null for those that are not set. */
  header(...args: string[]): Record<string, string | null> {
    for (let name = 0; name < args.length; name += 2) {
      if (typeof args[name] === "string" && typeof args[name + 1] === "string")
        this._tags[args[name]] = args[name + 1];
    }
    return this._tags;
  }

  /** The comment on the position now. As in chess.js, its type does not say that there may be none. */
  getComment(): string {
    return this._comments.get(this._line.now.shown) as string;
  }

  /** Comments on the position now. Braces turn into brackets. */
  setComment(comment: string): void {
    this._comments.set(this._line.now.shown, withoutBraces(text("comment", comment)));
  }

  /** Removes the comment on the position now, and gives it. */
  removeComment(): string {
    const comment = this.getComment();
    this._comments.delete(this._line.now.shown);
    return comment;
  }

  /** The comments on the positions of the game so far. Those on positions that were taken back are dropped. */
  getComments(): Comment[] {
    const { past, now } = this._line;
    const kept = new Map<string, string>();
    for (const { shown } of [...past, now]) {
      const comment = this._comments.get(shown);
      if (comment !== undefined) kept.set(shown, comment);
    }
    this._comments = kept;
    return Array.from(kept, ([fen, comment]) => ({ fen, comment }));
  }

  /** Removes all comments, and gives them. */
  removeComments(): Comment[] {
    const comments = this.getComments();
    this._comments.clear();
    return comments;
  }

  /** The same as {@link removeComment}. */
  deleteComment(): string {
    return this.removeComment();
  }

  /** The same as {@link removeComments}. */
  deleteComments(): Comment[] {
    return this.removeComments();
  }

  /** @internal `fen` is for the tag of that name. */
  protected _begin(start: State, fen: string, preserveHeaders: boolean | undefined): void {
    this._line = lineFrom(start);
    this._comments = new Map();
    if (!preserveHeaders) this._tags = noTags();
    this._describeStart(fen);
  }

  /** @internal */
  protected _push(next: State): Move {
    const move = moveFrom(this._line.now, next.record);
    advance(this._line, next);
    return move;
  }

  /** @internal What stands after a move in any spelling that the engine reads, if it is legal. */
  protected _after(word: string): State | undefined {
    const { now } = this._line;
    return play(now, word, (record) => after(now, record));
  }

  /** @internal By the number of moves before each. */
  protected _addComments(comments: (string | undefined)[]): void {
    const { past, now } = this._line;
    comments.forEach(
      (comment, ply) => comment !== undefined && this._comments.set((past[ply] ?? now).shown, comment),
    );
  }

  /** @internal */
  protected _afterText(word: string, strict: boolean): State | undefined {
    const next = this._after(word);
    if (next && (sanOf(next.record) === word || (!strict && lanOf(next.record) === word))) return next;
    if (bare(word) === NULL_MOVE) return this._after(NULL_MOVE);
    // A subclass's own `moves` may leave some out.
    const found = findMove(word, Chess.prototype.moves.call(this, { verbose: true }) as Move[], strict);
    return found && this._after(found.lan);
  }

  /** @internal */
  protected _afterRequest({ from, to, promotion }: MoveRequest): State | undefined {
    if (placeOf(from) < 0 || placeOf(to) < 0) return undefined;
    const promotes = this.get(from as Square)?.type === "p" && /[18]/.test(to);
    const lan = from + to + (promotes ? promotion : "");
    const next = this._after(lan);
    return next && lanOf(next.record) === lan ? next : undefined;
  }

  private _isDrawWithMovesLeft(): boolean {
    return this.isDrawByFiftyMoves() || this.isInsufficientMaterial() || this.isThreefoldRepetition();
  }

  /** The letter in the FEN of each right of a side, or "". In Chess960 it may be the rook's file. */
  private _rightsOf(color: Color): { k: string; q: string } {
    const [king] = this.findPiece({ type: "k", color });
    const own = [...fieldsOf(this._line.now).rights].filter((right) => right < "a" === (color === "w"));
    const isKingside = (right: string): boolean => right !== "q" && (right === "k" || right > king[0]);
    const onSide = (wanted: boolean): string =>
      own.find((right) => isKingside(right.toLowerCase()) === wanted) ?? "";
    return { k: onSide(true), q: onSide(false) };
  }

  private _edit(change: Partial<Fields>): void {
    replaceNow(this._line, edited(this._line.now, change));
    if (this._line.past.length === 0) this._describeStart(this._line.now.shown);
  }

  private _describeStart(fen: string): void {
    this._tags.SetUp = fen === DEFAULT_POSITION ? null : "1";
    this._tags.FEN = fen === DEFAULT_POSITION ? null : fen;
  }
}

function rosterValue(name: string): string | null {
  return Object.hasOwn(SEVEN_TAG_ROSTER, name) ? SEVEN_TAG_ROSTER[name] : null;
}
