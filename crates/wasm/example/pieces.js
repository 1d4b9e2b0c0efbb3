// The pieces that the page draws.

import { FILES } from "./puzzle.js";

/** @typedef {{ glyph: string, name: string }} Figure */
/** @typedef {{ fen: string, isWhiteToMove: boolean, figures: Map<string, Figure> }} Position */

const SIDE = 8;
const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const LETTERS = "kqrbnp";
/** Keeps a pawn from becoming an emoji. */
const AS_TEXT = "\ufe0e";

/** @type {(role: string, isWhite: boolean) => Figure} Leapers that chess does not have look like the knight. */
export function figure(role, isWhite) {
  const index = ROLES.indexOf(ROLES.includes(role) ? role : "knight");
  return {
    glyph: (isWhite ? "♔♕♖♗♘♙" : "♚♛♜♝♞♟")[index] + AS_TEXT,
    name: `${isWhite ? "white" : "black"} ${role}`,
  };
}

/** @type {(text: string) => Position | undefined} A route needs only the pieces and the side to move, and no kings. */
export function readPosition(text) {
  const [placement, turn = "w"] = text.trim().split(/\s+/);
  const ranks = placement
    .split("/")
    .map((rank) => rank.replace(/[1-8]/g, (count) => " ".repeat(Number(count))));
  const isRank = (/** @type {string} */ rank) => /^[ pnbrqk]{8}$/i.test(rank);
  if (ranks.length !== SIDE || !ranks.every(isRank) || /\d\d/.test(placement) || !/^[wb]$/.test(turn))
    return undefined;
  const figures = new Map();
  [...ranks.join("")].forEach((letter, place) => {
    const role = ROLES[LETTERS.indexOf(letter.toLowerCase())];
    const square = FILES[place % SIDE] + (SIDE - Math.floor(place / SIDE));
    if (role) figures.set(square, figure(role, letter !== letter.toLowerCase()));
  });
  return { fen: `${placement} ${turn}`, isWhiteToMove: turn === "w", figures };
}
