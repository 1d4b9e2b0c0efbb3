// Turns what the visitor does into a new address, and the address into what is shown.

import { answer } from "./answer.js";
import { BoardView } from "./board-view.js";
import { page, say } from "./elements.js";
import { setPerftPosition } from "./perft.js";
import { readPosition } from "./pieces.js";
import { current, FILES, nearestOnBoard, PIECES, readSize, store } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** In milliseconds. A search for each square of a stroke would only stop the one before it. */
const PAINTING_PAUSE = 50;

const view = new BoardView(page.frame, page.board, page.line, { pick, press, drag });

/** @type {{ squares: Set<string>, isBlocking: boolean, isStored: boolean } | undefined} The latest. */
let stroke;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let strokeTimer;
/** Whether the last change was typed into the box for a FEN. */
let isTypingFen = false;

/** @returns {void} */
function render() {
  const puzzle = current();
  page.piece.value = puzzle.piece;
  page.size.value = `${puzzle.files}x${puzzle.ranks}`;
  page.size.disabled = puzzle.fen.trim() !== "";
  say(page.sizeNote, page.size.disabled ? "With a FEN, the board is 8x8." : "");
  // Setting the same text would move the caret.
  if (page.fen.value !== puzzle.fen) page.fen.value = puzzle.fen;
  page.safe.checked = puzzle.safe;
  page.safe.disabled = !page.size.disabled;
  setPerftPosition(puzzle.fen.trim());
  view.resize(puzzle.files, puzzle.ranks);
  answer(puzzle, view);
}

/** @type {(changes: Partial<Puzzle>, isNewStep?: boolean) => void} */
function change(changes, isNewStep = true) {
  store(changes, isNewStep);
  isTypingFen = "fen" in changes;
  render();
}

/** @type {(square: string) => void} */
function pick(square) {
  if (page.paint.checked) return;
  const { from, to, tour, blocked } = current();
  if (from !== undefined && to === undefined && !tour) return change({ to: square });
  if (blocked.includes(square)) return say(page.answer, `${square} is blocked. Start on a free square.`);
  change({ from: square, to: undefined, tour: false });
}

/** @type {(square: string) => void} */
function press(square) {
  storeStroke();
  const squares = new Set(current().blocked);
  stroke = { squares, isBlocking: !squares.has(square), isStored: false };
  drag(square);
}

/** @type {(square: string) => void} */
function drag(square) {
  if (!page.paint.checked || !stroke || stroke.squares.has(square) === stroke.isBlocking) return;
  const { from, fen } = current();
  if (square === from || readPosition(fen)?.figures.has(square)) return;
  if (stroke.isBlocking) stroke.squares.add(square);
  else stroke.squares.delete(square);
  view.setBlocked(square, stroke.isBlocking);
  clearTimeout(strokeTimer);
  strokeTimer = setTimeout(storeStroke, PAINTING_PAUSE);
}

/** @returns {void} */
function storeStroke() {
  if (strokeTimer === undefined || !stroke) return;
  clearTimeout(strokeTimer);
  strokeTimer = undefined;
  change({ blocked: [...stroke.squares] }, !stroke.isStored);
  stroke.isStored = true;
}

page.piece.append(...PIECES.map((piece) => new Option(piece)));
page.piece.onchange = () => change({ piece: page.piece.value });
page.safe.onchange = () => change({ safe: page.safe.checked });
page.fen.oninput = () => change({ fen: page.fen.value }, !isTypingFen);

page.size.onchange = () => {
  const size = readSize(page.size.value);
  if (!size)
    return say(page.sizeNote, `Give a size such as 10x6, with sides from 1 to ${FILES.length}.`, true);
  const { from, to } = current();
  change({ ...size, from: nearestOnBoard(from, size), to: nearestOnBoard(to, size) });
};

page.clear.onclick = () => {
  storeStroke();
  page.paint.checked = false;
  change({ blocked: [] });
};

page.tour.onclick = () => {
  storeStroke();
  const { from, blocked } = current();
  change({
    from: from ?? view.squares().find((square) => !blocked.includes(square)),
    to: undefined,
    tour: true,
  });
};

// Some browsers fill in their old form only after the scripts have run.
for (const event of ["popstate", "pageshow"])
  addEventListener(event, () => {
    isTypingFen = false;
    render();
  });
render();
