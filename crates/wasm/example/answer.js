// Shows a puzzle, asks the engine about it, and words the answer.

import { page, say } from "./elements.js";
import { Engine } from "./engine.js";
import { figure, readPosition } from "./pieces.js";

/** @import { BoardView, Scene } from "./board-view.js" */
/** @import { Rules } from "./knightmoves/index.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {Partial<Scene> & { message: string, svg?: string }} Answer */

const NO_FEN = "That is not a FEN yet. It lists eight ranks between slashes, as in 8/8/8/3q4/8/8/8/8.";
const engine = new Engine();

/** @type {(number: number | bigint, noun: string) => string} */
function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${Number(number) === 1 ? "" : "s"}`;
}

/** @type {(puzzle: Puzzle, view: BoardView) => Promise<void>} */
export async function answer(puzzle, view) {
  const { from, to, blocked } = puzzle;
  const position = readPosition(puzzle.fen);
  const pieces = new Map(position?.figures);
  const own = from === undefined ? undefined : pieces.get(from);
  if (from && !own) pieces.set(from, figure(puzzle.piece, position?.isWhiteToMove ?? true));
  /** @type {(answer: Answer, isFault?: boolean) => void} */
  const show = ({ message, svg, ...found }, isFault = false) => {
    view.show({ blocked: new Set(blocked), pieces, ends: [from, to], ...found });
    say(page.answer, message, isFault);
    URL.revokeObjectURL(page.save.href);
    page.save.hidden = svg === undefined;
    if (svg) page.save.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  };

  engine.stop();
  const isBadFen = !position && puzzle.fen.trim() !== "";
  const ownNote = own ? `The ${own.name} on ${from} moves, not the ${puzzle.piece} of the menu.` : "";
  say(page.fenNote, isBadFen ? NO_FEN : ownNote, isBadFen);
  if (isBadFen) return show({ message: "Mend the FEN, or empty its box, to get an answer." }, true);
  if (from === undefined) return show({ message: "Pick a square to start from." });
  if (blocked.includes(from)) return show({ message: `${from} is blocked. Start on a free square.` });
  show({ message: engine.hasStarted ? "Searching…" : "Loading the engine…" });
  const rules = {
    piece: own ? undefined : puzzle.piece,
    board: `${puzzle.files}x${puzzle.ranks}`,
    block: blocked.filter((square) => !pieces.has(square)),
    fen: position?.fen,
    safe: position !== undefined && puzzle.safe,
  };
  try {
    show(await (puzzle.tour ? tour(from, rules) : search(from, to, rules)));
  } catch (error) {
    show({ message: wordsFor(error) }, true);
  }
}

/** @type {(from: string, to: string | undefined, rules: Rules) => Promise<Answer>} */
async function search(from, to, rules) {
  const { heat, route, count, svg } = await engine.ask("search", from, to, rules);
  const found = route
    ? `${counted(route.length - 1, "move")}: ${route.join(" ")}. ${counted(count, "shortest route")} in all.`
    : `There is no route from ${from} to ${to}.`;
  return {
    message: to === undefined ? `From ${from}. Now pick the target.` : found,
    heat,
    route: route ?? [],
    svg,
  };
}

/** @type {(from: string, rules: Rules) => Promise<Answer>} */
async function tour(from, rules) {
  const found = await engine.ask("tour", from, rules);
  if (found === null) return { message: `No tour from ${from} lands on every free square once.` };
  const kind = found.route.at(-1) === from ? "A closed" : "No tour is closed. An open";
  return { message: `${kind} tour of ${counted(found.route.length - 1, "move")} from ${from}.`, ...found };
}

/** @type {(error: unknown) => string} The library's own messages are for programmers, and go to the console. */
function wordsFor(error) {
  if (error === "SearchLimitError")
    return "No tour was found in time. Try a smaller board, or fewer blockers.";
  if (error === "LoadError") return "The engine did not load. Check the connection, and reload the page.";
  return "That cannot be worked out for this piece on this board.";
}
