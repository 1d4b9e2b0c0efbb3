// What the user has chosen, and the question that follows from it.

import { BoardView } from "./board-view.js";
import { page, say } from "./elements.js";
import { Engine } from "./engine.js";
import "./perft.js";

/** @import { Scene } from "./board-view.js" */
/** @import { Rules } from "./knightmoves/index.js" */

const CHESSBOARD = "8x8";
/** In milliseconds. A search for each square of a stroke would only stop the one before it. */
const PAINTING_PAUSE = 50;
/** Keeps a pawn from becoming an emoji. */
const AS_TEXT = "\ufe0e";
const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
const LETTERS = "kqrbnp";

const searcher = new Engine();
const fenReader = new Engine();
const view = new BoardView(page.board, page.line, { pick, press, drag });

/** @type {Set<string>} */
const blocked = new Set();
/** @type {Map<string, { glyph: string, name: string }>} Those of the FEN. */
const pieces = new Map();
/** @type {string | undefined} */
let fen;
/** @type {string | undefined} */
let from;
/** @type {string | undefined} */
let to;
/** Whether the stroke under way adds blockers or removes them. */
let isBlocking = true;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let nextSearch;

/** @type {(role: string, color: string) => string} Leapers that chess does not have look like the knight. */
function glyph(role, color) {
  const index = ROLES.indexOf(ROLES.includes(role) ? role : "knight");
  return (color === "w" ? "♔♕♖♗♘♙" : "♚♛♜♝♞♟")[index] + AS_TEXT;
}

/** @type {(number: number | bigint, noun: string) => string} */
function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${Number(number) === 1 ? "" : "s"}`;
}

/** @type {(start: string) => Rules} A piece of the FEN moves as itself. */
function rules(start) {
  const piece = pieces.has(start) ? undefined : page.piece.value;
  return {
    piece,
    board: page.size.value,
    block: [...blocked],
    fen,
    safe: fen !== undefined && page.safe.checked,
  };
}

/** @type {(message: unknown, answer?: Partial<Scene> & { svg?: string }) => void} */
function show(message, { svg, ...answer } = {}) {
  const shown = new Map(pieces);
  if (from && !pieces.has(from))
    shown.set(from, { glyph: glyph(page.piece.value, "b"), name: page.piece.value });
  view.show({ blocked, pieces: shown, ends: [from, to], ...answer });
  say(page.answer, message);
  URL.revokeObjectURL(page.save.href);
  page.save.hidden = svg === undefined;
  if (svg) page.save.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** @returns {Promise<void>} */
async function search() {
  if (from === undefined) {
    searcher.stop();
    return show("Pick a square to start from.");
  }
  try {
    const { heat, route, count, svg } = await searcher.ask("search", from, to, rules(from));
    const found = route
      ? `${counted(route.length - 1, "move")}: ${route.join(" ")}. ${counted(count, "shortest route")} in all.`
      : `There is no route from ${from} to ${to}.`;
    show(to === undefined ? `From ${from}. Now pick the target.` : found, { heat, route: route ?? [], svg });
  } catch (error) {
    show(error);
  }
}

/** @returns {Promise<void>} */
async function tour() {
  clearTimeout(nextSearch);
  from ??= view.squares().find((square) => !blocked.has(square) && !pieces.has(square));
  to = undefined;
  if (from === undefined) return show("No square is free.");
  show("Looking for a tour…");
  try {
    const found = await searcher.ask("tour", from, rules(from));
    if (found === null) return show(`No tour from ${from} lands on every free square once.`);
    const kind = found.route.at(-1) === from ? "A closed" : "No tour is closed. An open";
    show(`${kind} tour of ${counted(found.route.length - 1, "move")} from ${from}.`, found);
  } catch (error) {
    show(error);
  }
}

/** @type {(square: string) => void} */
function pick(square) {
  if (page.paint.checked) return;
  const isTarget = from !== undefined && to === undefined;
  if (!isTarget && blocked.has(square))
    return say(page.answer, `${square} is blocked. Start on a free square.`);
  [from, to] = isTarget ? [from, square] : [square, undefined];
  search();
}

/** @type {(square: string) => void} */
function press(square) {
  isBlocking = !blocked.has(square);
  drag(square);
}

/** @type {(square: string) => void} */
function drag(square) {
  if (!page.paint.checked || blocked.has(square) === isBlocking || square === from || pieces.has(square))
    return;
  if (isBlocking) blocked.add(square);
  else blocked.delete(square);
  view.setBlocked(square, isBlocking);
  clearTimeout(nextSearch);
  nextSearch = setTimeout(search, PAINTING_PAUSE);
}

/** @returns {void} Lays out the chosen board, with nothing on it. */
function empty() {
  const [files, ranks] = page.size.value.split("x").map(Number);
  view.resize(files, ranks);
  blocked.clear();
  pieces.clear();
  fen = undefined;
  from = undefined;
  to = undefined;
  page.safe.disabled = true;
  say(page.fenNote, "");
}

/** @returns {void} */
function clear() {
  fenReader.stop();
  page.fen.value = "";
  empty();
  search();
}

/** @returns {Promise<void>} */
async function readFen() {
  if (page.fen.value.trim() === "") return clear();
  try {
    const position = await fenReader.ask("position", page.fen.value);
    page.size.value = CHESSBOARD;
    empty();
    fen = position.fen;
    page.safe.disabled = false;
    for (const { square, type, color } of position.pieces) {
      const role = ROLES[LETTERS.indexOf(type)];
      pieces.set(square, { glyph: glyph(role, color), name: `${color === "w" ? "white" : "black"} ${role}` });
    }
    search();
  } catch (error) {
    say(page.fenNote, error);
  }
}

page.piece.onchange = search;
page.safe.onchange = search;
page.size.onchange = clear;
page.clear.onclick = clear;
page.tour.onclick = tour;
page.fen.oninput = readFen;

empty();
[from, to] = ["a1", view.squares().at(-1)];
search();
