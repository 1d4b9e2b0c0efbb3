// FEN as chess.js reads it, with the messages that its pages match on.

import { text } from "./checks.js";
import { NAMES } from "./names.js";

const SIDE = 8;
const DEFAULT_FIELDS = ["", "w", "-", "-", "0", "1"];
const FEWEST_FIELDS = 2;

/** What stands on each of the `SQUARES`: a letter as in FEN, or "" for nothing. */
export type Letters = readonly string[];

/**
 * Whether a FEN has its six fields, one king a side, and no pawn on a back rank.
 *
 * @example
 * validateFen("8/8/8/8/8/8/8/K7 w - - 0 1").error; // "Invalid FEN: missing black king"
 */
export function validateFen(fen: string): { ok: boolean; error?: string } {
  const fields = text("fen", fen).split(/\s+/);
  const fault = faultOfFields(fields) ?? faultOfRanks(fields[0]) ?? faultOfPosition(fields);
  return fault === undefined ? { ok: true } : { ok: false, error: `Invalid FEN: ${fault}` };
}

function faultOfFields(fields: string[]): string | undefined {
  const [, turn, rights, crossed, clock, number] = fields;
  if (fields.length !== DEFAULT_FIELDS.length) return "must contain six space-delimited fields";
  if (!(parseInt(number, 10) > 0)) return "move number must be a positive integer";
  if (!(parseInt(clock, 10) >= 0)) return "half move counter number must be a non-negative integer";
  if (!/^(-|[a-h][36])$/.test(crossed)) return "en-passant square is invalid";
  if (!/^[KQkq-]*$/.test(rights)) return "castling availability is invalid";
  return turn === "w" || turn === "b" ? undefined : "side-to-move is invalid";
}

function faultOfRanks(placement: string): string | undefined {
  const ranks = placement.split("/");
  if (ranks.length !== SIDE) return "piece data does not contain 8 '/'-delimited rows";
  for (const rank of ranks) {
    const odd = /\d\d|[^\dpnbrqkPNBRQK]/.exec(rank)?.[0];
    if (odd) return `piece data is invalid (${odd.length > 1 ? "consecutive number" : "invalid piece"})`;
    if (cells(rank).length !== SIDE) return "piece data is invalid (too many squares in rank)";
  }
  return undefined;
}

function faultOfPosition([placement, turn, , crossed]: string[]): string | undefined {
  if (crossed[1] === (turn === "w" ? "3" : "6")) return "illegal en-passant square";
  for (const [king, side] of Object.entries({ K: "white", k: "black" })) {
    if (!placement.includes(king)) return `missing ${side} king`;
    if (placement.indexOf(king) !== placement.lastIndexOf(king)) return `too many ${side} kings`;
  }
  return /^[^/]*p|p[^/]*$/i.test(placement) ? "some pawns are on the edge rows" : undefined;
}

/** Adds the fields that were left off after the side to move. */
export function completed(fen: string): string {
  const fields = text("fen", fen).split(/\s+/);
  const isShort = fields.length >= FEWEST_FIELDS && fields.length < DEFAULT_FIELDS.length;
  return isShort ? [...fields, ...DEFAULT_FIELDS.slice(fields.length)].join(" ") : fen;
}

/** The letters of some ranks, in a row. */
export function cells(ranks: string): string[] {
  const letters: string[] = [];
  for (const sign of ranks) {
    if (sign >= "0" && sign <= "9") for (let left = Number(sign); left > 0; left--) letters.push("");
    else if (sign !== "/") letters.push(sign);
  }
  return letters;
}

/** The pieces of a first field that may be malformed. What is no piece is left out, and so is a second king. */
export function readPlacement(placement: string): Letters {
  const ranks = placement.split("/").map(cells);
  const letters = NAMES.map((_, place) => ranks[Math.floor(place / SIDE)]?.[place % SIDE] ?? "");
  const isKept = (letter: string, place: number): boolean =>
    /^[pnbrq]$/i.test(letter) || (/^k$/i.test(letter) && letters.indexOf(letter) === place);
  return letters.map((letter, place) => (isKept(letter, place) ? letter : ""));
}

export function writePlacement(letters: Letters): string {
  const signs = letters.map(
    (letter, place) => (place > 0 && place % SIDE === 0 ? "/" : "") + (letter || "1"),
  );
  return signs.join("").replace(/1{2,}/g, (ones) => String(ones.length));
}
