// The puzzle. It lives in the address alone, so a reload, a shared link and Back all show what they should.

/**
 * @typedef {object} Puzzle
 * @property {string} piece
 * @property {number} files
 * @property {number} ranks
 * @property {string[]} blocked
 * @property {string} fen As it was typed.
 * @property {boolean} safe
 * @property {string | undefined} from
 * @property {string | undefined} to
 * @property {boolean} tour
 */

export const FILES = "abcdefghijklmnopqrstuvwxyz";
export const PIECES = ["knight", "king", "bishop", "rook", "queen", "horse", "camel", "zebra"];
const CHESSBOARD = { files: 8, ranks: 8 };
const FIRST_VISIT = "from=a1&to=h8";

/** @type {(text: string) => { files: number, ranks: number } | undefined} Such as "10x6" or "20". */
export function readSize(text) {
  const [, first, second = first] = /^\s*(\d+)\s*(?:[x×*]\s*(\d+)\s*)?$/i.exec(text) ?? [];
  const [files, ranks] = [Number(first), Number(second)];
  return [files, ranks].every((side) => side >= 1 && side <= FILES.length) ? { files, ranks } : undefined;
}

/** @type {(square: string | null | undefined, size: { files: number, ranks: number }) => string | undefined} */
export function nearestOnBoard(square, { files, ranks }) {
  const [, file, rank] = /^([a-z])([1-9]\d?)$/.exec(square ?? "") ?? [];
  return file && FILES[Math.min(FILES.indexOf(file), files - 1)] + Math.min(Number(rank), ranks);
}

/** @returns {Puzzle} What an address gets wrong has its default. */
export function current() {
  const values = new URLSearchParams(location.hash.slice(1) || FIRST_VISIT);
  const fen = values.get("fen") ?? "";
  const size = (fen.trim() === "" && readSize(values.get("board") ?? "")) || CHESSBOARD;
  const blocked = values.get("block")?.split(" ") ?? [];
  return {
    piece: PIECES.find((piece) => piece === values.get("piece")) ?? PIECES[0],
    ...size,
    blocked: blocked.filter((square) => nearestOnBoard(square, size) === square),
    fen,
    safe: values.has("safe"),
    from: nearestOnBoard(values.get("from"), size),
    to: nearestOnBoard(values.get("to"), size),
    tour: values.has("tour"),
  };
}

/** @type {(changes: Partial<Puzzle>, isNewStep: boolean) => void} Back undoes a whole step, such as a stroke. */
export function store(changes, isNewStep) {
  const { piece, files, ranks, blocked, fen, safe, from, to, tour } = { ...current(), ...changes };
  const values = { piece, board: `${files}x${ranks}`, from, to, block: blocked.join(" "), fen, safe, tour };
  const given = Object.entries(values).filter(([, value]) => value);
  const address = `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
  if (address === location.hash) return;
  if (isNewStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
