// The Traveling Knight Problem, and tours of a whole board.

import { flag, unexpected } from "./checks.js";
import { drawn, type Drawn } from "./pictures.js";
import { routerFor } from "./router.js";
import { plainRules, RULE_NAMES, type Rules } from "./rules.js";
import { listed, readerLike, squareText, type SpelledLike, type SquareLike } from "./squares.js";

/** The rules of movement, and those of a tour. */
export interface TourOptions extends Rules {
  /** Whether it may end on any of its squares, rather than on the first. */
  open?: boolean | undefined;
  /** Whether it may land on its squares again. */
  revisit?: boolean | undefined;
  /** Seconds after which the best tour so far is given. If there is none yet, a `SearchLimitError` is thrown. */
  timeLimit?: number | undefined;
}

/** A tour, and what is known of the shortest. */
export interface Tour<S = string> {
  /** The number of its moves. */
  moves: number;
  /** Whether it is proved that no tour is shorter. */
  optimal: boolean;
  /** No tour has fewer moves. */
  lowerBound: number;
  /** Every landing, with the start. */
  route: S[];
}

const OPTION_NAMES = [...RULE_NAMES, "open", "revisit", "timeLimit"];

/**
 * A shortest closed route that starts on the first of up to 64 squares and lands on each once, or null if
 * there is none.
 *
 * @example
 * tour(["a1", "h8", "d4"]).moves; // 12
 */
export function tour<S extends SquareLike = string>(
  squares: (S & string) | Iterable<S>,
  options: TourOptions = {},
): (Tour<SpelledLike<S>> & Drawn) | null {
  return solve(listed<S>("squares", squares), "stops", options);
}

/**
 * A {@link tour} of every free square. It is built at once for a knight on an empty rectangle of up to 10^6
 * squares. Other pieces and boards may have up to 64 free squares.
 *
 * @example
 * wholeTour("a1", { board: 100 }).moves; // 10000
 */
export function wholeTour<S extends SquareLike = string>(
  start: S = "a1" as S,
  options: TourOptions = {},
): (Tour<SpelledLike<S>> & Drawn) | null {
  return solve([start], "whole", options);
}

function solve<S extends SquareLike>(
  squares: S[],
  kind: "stops" | "whole",
  options: TourOptions,
): (Tour<SpelledLike<S>> & Drawn) | null {
  const rules = plainRules(options, OPTION_NAMES);
  const stops = squares.map(squareText);
  const task = [
    stops,
    kind === "whole",
    flag("open", options.open),
    flag("revisit", options.revisit),
  ] as const;
  const seconds = options.timeLimit ?? Infinity;
  if (typeof seconds !== "number" || !(seconds >= 0))
    throw unexpected("timeLimit", "seconds, 0 or more", seconds);
  const found = routerFor(rules).tour(...task, seconds);
  if (found === undefined) return null;
  const { route: list, lowerBound } = found;
  found.free();
  const route = readerLike(squares[0])(list);
  const moves = route.length - 1;
  const answer = { moves, optimal: moves === lowerBound, lowerBound, route };
  return drawn(answer, (...style) => routerFor(rules).tourSvg(...task, list, ...style));
}
