// What stands on a board at one time.

import { cells, readPlacement, writePlacement, type Letters } from "./fen.js";
import { nativeBoard, type NativePosition } from "./native.js";
import { fenAfter, Move } from "./move.js";
import { placeOf, type Color } from "./names.js";

/** An edit or a move makes a new one. Only `letters` is filled in later. */
export interface State extends NativePosition {
  /** The FEN that users see. Unlike the engine's, it keeps castling rights that have no king or rook. */
  readonly shown: string;
  /** Those rights. */
  readonly idleRights: string;
  readonly turn: Color;
  /** The en passant field as it was given; "" after a move. See {@link crossedSquare}. */
  readonly crossed: string;
  /** The record of the move that led here; "" at the start. */
  readonly record: string;
  letters: Letters | undefined;
}

/** The fields of a FEN. */
export interface Fields {
  letters: Letters;
  turn: Color;
  rights: string;
  crossed: string;
  clock: number;
  number: number;
}

const RIGHTS = 2;
const CROSSED = 3;
const LARGEST_NUMBER = 2 ** 32 - 1;
const CORNERS: Record<string, string> = { K: "h1", Q: "a1", k: "h8", q: "a8" };

/** A FEN with one field replaced. */
function withField(fen: string, index: number, change: (field: string) => string): string {
  const fields = fen.split(" ");
  fields[index] = change(fields[index]);
  return fields.join(" ");
}

/** The letters `KQkq` that a text has, in that order. */
function usualRights(text: string): string {
  return Object.keys(CORNERS)
    .filter((right) => text.includes(right))
    .join("");
}

function withRights(fen: string, idleRights: string): string {
  return idleRights === "" ? fen : withField(fen, RIGHTS, (rights) => usualRights(rights + idleRights));
}

/** For a FEN that the engine wrote. */
export function stateOf(fen: string, chess960: boolean): State {
  const [, turn, , crossed] = fen.split(" ");
  return {
    fen,
    chess960,
    shown: fen,
    idleRights: "",
    turn: turn as Color,
    crossed,
    record: "",
    letters: undefined,
  };
}

/** Reads any text as a FEN, with a default for each field that is malformed. */
export function readFields(fen: string): Fields {
  const [placement, turn, rights = "", crossed = "", clock, number] = fen.trim().split(/\s+/);
  const atLeast = (least: number, text: string): number =>
    Math.min(Math.max(parseInt(text, 10) || least, least), LARGEST_NUMBER);
  return {
    letters: readPlacement(placement),
    turn: turn === "b" ? "b" : "w",
    rights: rights.replace(/[^KQkq]/g, ""),
    crossed: /^[a-h][36]$/.test(crossed) ? crossed : "-",
    clock: atLeast(0, clock),
    number: atLeast(1, number),
  };
}

export function fieldsOf(state: State): Fields {
  const [, , rights, , clock, number] = state.shown.split(" ");
  const { turn } = state;
  const crossed = crossedSquare(state);
  return {
    letters: lettersOf(state),
    turn,
    rights: rights.replace("-", ""),
    crossed,
    clock: +clock,
    number: +number,
  };
}

/** The engine says which of the rights, and whether the en passant square, can be used. */
export function setUp({ letters, turn, rights, crossed, clock, number }: Fields, chess960: boolean): State {
  const castling = [...new Set(rights)].join("") || "-";
  const written = [writePlacement(letters), turn, castling, crossed, clock, number].join(" ");
  const fen = nativeBoard({ fen: written, chess960 }).fen();
  const usable = fen.split(" ")[RIGHTS];
  const idleRights = chess960
    ? ""
    : [...usualRights(rights)].filter((right) => !usable.includes(right)).join("");
  return {
    fen,
    chess960,
    shown: withRights(fen, idleRights),
    idleRights,
    turn,
    crossed,
    record: "",
    letters,
  };
}

/** After an edit, castling rights that have no king or rook are gone. */
export function edited(state: State, change: Partial<Fields>): State {
  const changed = setUp({ ...fieldsOf(state), ...change }, state.chess960);
  return { ...changed, shown: changed.fen, idleRights: "", record: state.record };
}

/** What stands after the move of a record. */
export function after(before: State, record: string): State {
  const fen = fenAfter(record);
  const idleRights = before.idleRights && rightsLeft(before.idleRights, Move.of(record, ""));
  return {
    fen,
    chess960: before.chess960,
    shown: withRights(fen, idleRights),
    idleRights,
    turn: before.turn === "w" ? "b" : "w",
    crossed: "",
    record,
    letters: undefined,
  };
}

function rightsLeft(rights: string, { color, piece, from, to, flags }: Move): string {
  const isOwn = (right: string): boolean => right < "a" === (color === "w");
  const isLost = (right: string): boolean =>
    isOwn(right) ? piece === "k" || from === CORNERS[right] : to === CORNERS[right];
  return flags === "-" ? rights : [...rights].filter((right) => !isLost(right)).join("");
}

/** The move of a record, between the FENs that users see. */
export function moveFrom(before: State, record: string): Move {
  const move = Move.of(record, before.shown);
  if (before.idleRights !== "") move.after = after(before, record).shown;
  return move;
}

export function lettersOf(state: State): Letters {
  return (state.letters ??= cells(state.fen.slice(0, state.fen.indexOf(" "))));
}

/** The square that a pawn has crossed beside an enemy pawn, even if that may not take it; or "-". */
export function crossedSquare(state: State): string {
  if (state.crossed !== "") return state.crossed;
  const { flags, to, color } = Move.of(state.record, "");
  const place = placeOf(to);
  const beside = [to[0] !== "a" && place - 1, to[0] !== "h" && place + 1].filter((next) => next !== false);
  const hasTaker = beside.some((next) => lettersOf(state)[next] === (color === "w" ? "p" : "P"));
  return flags === "b" && hasTaker ? to[0] + (color === "w" ? "3" : "6") : "-";
}

/** The FEN with its {@link crossedSquare}. */
export function forcedFen(state: State): string {
  return withField(state.shown, CROSSED, () => crossedSquare(state));
}

/** What must be alike for a position to count as repeated: the FEN without its two numbers. */
export function repetitionKey({ fen }: State): string {
  return fen.slice(0, fen.lastIndexOf(" ", fen.lastIndexOf(" ") - 1));
}
