// The rules of movement, as options.

import { allowOnly, flag, optionalText, unexpected } from "./checks.js";
import { listed, squareText, type SquareLike } from "./squares.js";

/** A maze, top rank first: text with `#` for a wall, its lines, or rows with 1 or true for a wall. */
export type Grid = string | readonly (string | ArrayLike<number | boolean>)[];

/** How a piece may move. With none of these, it is a knight on the empty 8x8 board. */
export interface Rules {
  /** `"knight"`, `"king"`, `"bishop"`, `"rook"`, `"queen"`, `"pawn"`, `"horse"`, or a leaper such as `"camel"` or `[1, 4]`. */
  piece?: string | readonly [number, number] | undefined;
  /** `12`, `"12x5"`, `[12, 5]` or `"infinite"`. */
  board?: number | string | readonly [files: number, ranks: number] | undefined;
  /** Squares that the piece can neither land on nor slide through. Letters of a grid are not taken here. */
  block?: string | Iterable<SquareLike> | undefined;
  /** The board as a drawing. */
  grid?: Grid | undefined;
  /** The characters of the grid that are walls; all others are then free. */
  walls?: string | undefined;
  /** A position whose pieces are in the way. The piece on the start square moves. */
  fen?: string | undefined;
  /** Whether the route avoids the squares that the other side attacks. It needs `fen`. */
  safe?: boolean | undefined;
  /** The number of the first file and rank in coordinates: 0 by default. */
  origin?: 0 | 1 | undefined;
  /** Whether coordinates are the row and then the column, from the top left. */
  matrix?: boolean | undefined;
}

/** @internal The rules as the engine takes them. Unlike the user's object, they never change. */
export type PlainRules = readonly [
  piece: string | undefined,
  board: string | undefined,
  block: string,
  grid: string | undefined,
  walls: string | undefined,
  fen: string | undefined,
  safe: boolean,
  countsFromOne: boolean,
  isMatrix: boolean,
];

/** @internal */
export const RULE_NAMES: readonly string[] = [
  "piece",
  "board",
  "block",
  "grid",
  "walls",
  "fen",
  "safe",
  "origin",
  "matrix",
];

/** @internal `names` are all the options that the caller takes. */
export function plainRules(rules: Rules, names = RULE_NAMES): PlainRules {
  allowOnly(names, rules);
  const origin = rules.origin ?? 0;
  if (origin !== 0 && origin !== 1) throw unexpected("origin", "0 or 1", origin);
  const grid = rules.grid ?? undefined;
  const walls = optionalText("walls", rules.walls);
  if (walls !== undefined && grid === undefined) throw new TypeError("walls needs a grid");
  return [
    textOrPair("piece", rules.piece, ","),
    typeof rules.board === "number" ? String(rules.board) : textOrPair("board", rules.board, "x"),
    listed("block", rules.block ?? [])
      .map(squareText)
      .join("\n"),
    grid === undefined ? undefined : gridText(grid, walls),
    walls,
    optionalText("fen", rules.fen),
    flag("safe", rules.safe),
    origin === 1,
    flag("matrix", rules.matrix),
  ];
}

function textOrPair(name: string, value: unknown, between: string): string | undefined {
  const isPair = Array.isArray(value) && value.length === 2 && value.every(Number.isSafeInteger);
  return isPair ? value.join(between) : optionalText(name, value);
}

function gridText(grid: Grid, walls: string | undefined): string {
  if (typeof grid === "string") return grid;
  if (!Array.isArray(grid)) throw unexpected("grid", "a string or an array of rows", grid);
  return Array.from(grid, (row: unknown, index) => rowText(row, `grid, row ${index + 1}`, walls)).join("\n");
}

function rowText(row: unknown, name: string, walls: string | undefined): string {
  if (typeof row === "string") return row;
  if (walls !== undefined) throw new TypeError("walls is for a grid of text; in arrays, 1 or true is a wall");
  const cells = Array.isArray(row) || ArrayBuffer.isView(row) ? Array.from(row as ArrayLike<unknown>) : [];
  if (cells.length === 0) throw unexpected(name, "a string or an array of cells", row);
  const symbol = (cell: unknown): string => {
    if (cell === 1 || cell === true) return "#";
    if (cell === 0 || cell === false) return ".";
    throw unexpected(name, "0, 1, true or false in each cell", cell);
  };
  return cells.map(symbol).join("");
}
