// Which texts chess.js takes for a move. The engine reads more, so what it finds is held against these rules.

import type { Move } from "./move.js";

/** A piece, an origin, a target and a promotion, anywhere in the text. */
const WITH_WHOLE_ORIGIN = /([PNBRQKpnbrqk])?([a-h][1-8])x?-?([a-h][1-8])([NBRQnbrq])?/;
const WITH_PART_OF_ORIGIN = /([PNBRQKpnbrqk])?([a-h]?[1-8]?)x?-?([a-h][1-8])([NBRQnbrq])?/;

/** Without the `=` of a promotion, and the signs at the end. */
export function bare(text: string): string {
  return text.replace("=", "").replace(/[+#]?[!?]*$/, "");
}

/** The first legal move that a text can mean. With `strict`, it has to be SAN. */
export function findMove(text: string, moves: Move[], strict: boolean): Move | undefined {
  const word = strict
    ? bare(text)
    : bare(text).replace(/^0-0(-0)?$/, (castling) => castling.replaceAll("0", "O"));
  const possible = moves.filter((move) => mayBeNamed(word, move));
  const exact = possible.find((move) => bare(move.san) === word);
  const parts = WITH_WHOLE_ORIGIN.exec(word) ?? WITH_PART_OF_ORIGIN.exec(word);
  if (exact || strict || !parts) return exact;
  const [, piece, origin, target, promotion] = parts;
  const fits = (move: Move): boolean =>
    move.from.includes(origin) &&
    move.to === target &&
    (!piece || move.piece === piece.toLowerCase()) &&
    (!promotion || move.promotion === promotion.toLowerCase());
  return possible.find(origin === "" ? (move) => bare(move.san).replace("x", "") === word : fits);
}

/** The first letter tells the piece, unless the text has two squares. */
function mayBeNamed(word: string, move: Move): boolean {
  if (/^[a-h]/.test(word)) return move.piece === "p" || /[a-h]\d.*[a-h]\d/.test(word);
  return move.piece === word.charAt(0).toLowerCase().replace("o", "k");
}
