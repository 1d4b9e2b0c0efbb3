// PGN in the layout of chess.js.

import { text } from "./checks.js";
import { pgnItems } from "./engine.js";
import type { Line } from "./line.js";
import { sanOf } from "./move.js";
import { fieldsOf, type State } from "./state.js";

/** The tags that every game of PGN has, with their values where nothing is known. */
export const SEVEN_TAG_ROSTER: Record<string, string> = {
  Event: "?",
  Site: "?",
  Date: "????.??.??",
  Round: "?",
  White: "?",
  Black: "?",
  Result: "*",
};

/** The other tags of the standard, in the order in which they are written. */
const LATER_TAGS =
  `WhiteTitle BlackTitle WhiteElo BlackElo WhiteUSCF BlackUSCF WhiteNA BlackNA WhiteType BlackType
  EventDate EventSponsor Section Stage Board Opening Variation SubVariation ECO NIC Time UTCTime UTCDate TimeControl
  SetUp FEN Termination Annotator Mode PlyCount`.split(/\s+/);
const NO_TAGS = { ...SEVEN_TAG_ROSTER, ...Object.fromEntries(LATER_TAGS.map((name) => [name, null])) };

/** A tag that is not set has null. */
export type Tags = Record<string, string | null>;

export function noTags(): Tags {
  return { ...NO_TAGS };
}

/** The main line of a game, before its moves are played. */
export interface Written {
  tags: Record<string, string>;
  moves: string[];
  /** By the number of moves before each. */
  comments: (string | undefined)[];
  result: string | undefined;
}

/** `lineEnd` is a regular expression for what stands in place of line ends. */
export function withLineEnds(pgn: string, lineEnd: string | undefined): string {
  const written = text("pgn", pgn);
  return lineEnd ? written.replace(new RegExp(lineEnd, "g"), "\n") : written;
}

export function readWritten(pgn: string): Written {
  const game: Written = { tags: {}, moves: [], comments: [], result: undefined };
  let name = "";
  for (const item of pgnItems(pgn)
    .replace(/[\r\n]+/g, " ")
    .split("\0")) {
    const kind = item.charAt(0);
    const value = item.slice(1);
    if (kind === "m") game.moves.push(value);
    else if (kind === "n") name = value;
    else if (kind === "v") game.tags[name] = value;
    else if (kind === "r") game.result = value;
    else if (kind === "c") {
      const earlier = game.comments[game.moves.length];
      game.comments[game.moves.length] = (earlier ? `${earlier} ` : "") + value;
    }
  }
  return game;
}

/** A brace would end the comment, or start another. */
export function withoutBraces(comment: string): string {
  return /[{}]/.test(comment) ? comment.replaceAll("{", "[").replaceAll("}", "]") : comment;
}

/** @internal */
export function writePgn(
  tags: Tags,
  line: Line,
  comments: Map<string, string>,
  newline: string,
  maxWidth: number,
): string {
  let head = "";
  for (const name in tags) if (tags[name]) head += `[${name} "${escaped(String(tags[name]))}"]${newline}`;
  if (line.past.length > 0) head += newline;
  const phrases = [...fullMoves(line, comments), tags.Result || "*"];
  return head + (maxWidth === 0 ? phrases.join(" ") : wrapped(phrases, newline, maxWidth));
}

function escaped(value: string): string {
  return /["\\\r\n]/.test(value) ? value.replace(/["\\]/g, "\\$&").replace(/[\r\n]+/g, " ") : value;
}

/** Each number with its two moves and their comments. */
function fullMoves({ past, reached, now }: Line, comments: Map<string, string>): string[] {
  const commentOn = (position: State): string => {
    const comment = comments.size > 0 ? comments.get(position.shown) : undefined;
    return comment === undefined ? "" : ` {${withoutBraces(comment)}}`;
  };
  const start = past[0] ?? now;
  let number = fieldsOf(start).number;
  let phrase = commentOn(start).trimStart();
  if (start.turn === "b" && past.length > 0) phrase = `${phrase} ${number++}. ...`.trimStart();
  const phrases = [];
  for (let ply = 0; ply < past.length; ply++) {
    if (past[ply].turn === "w") {
      if (phrase !== "") phrases.push(phrase);
      phrase = `${number++}.`;
    }
    phrase += ` ${sanOf(reached[ply].record)}${commentOn(past[ply + 1] ?? now)}`;
  }
  return [...phrases, phrase];
}

/** A phrase stays on one line, unless it has a comment and does not fit. */
function wrapped(phrases: string[], newline: string, maxWidth: number): string {
  let lines = "";
  let width = 0;
  const add = (word: string, gap: string, gapWidth: number): void => {
    const fits = width + word.length <= maxWidth;
    lines += (fits ? gap : newline) + word;
    width = (fits ? width + gapWidth : 0) + word.length;
  };
  phrases.forEach((phrase, nth) => {
    const gap = nth === 0 ? "" : " ";
    if (width + phrase.length <= maxWidth || !phrase.includes("{")) {
      if (nth > 0) return add(phrase, gap, 1);
      lines = phrase;
      width = phrase.length;
      return;
    }
    const [first, ...rest] = phrase.split(" ").filter(Boolean);
    // chess.js drops this gap, and so writes `Nf65.`, which it cannot read. Only its lines' ends are followed.
    add(first, gap, 0);
    for (const word of rest) {
      width++;
      add(word, " ", 0);
    }
  });
  return lines;
}
