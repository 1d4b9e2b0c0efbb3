// The fewest moves between two arrangements of pieces.

import { allowOnly, count, text } from "./checks.js";
import { drawn, type Drawn } from "./pictures.js";
import * as engine from "./engine.js";

/** The limits of a search for a shuffle. */
export interface ShuffleOptions {
  /** A puzzle that needs more moves counts as one that cannot be done. */
  maxMoves?: number | undefined;
  /** The search throws a `SearchLimitError` on keeping so many arrangements: by default, as many as fit in 2 GiB. */
  maxStates?: number | undefined;
}

/** The solution of a shuffle. */
export interface Shuffle {
  /** The number of its steps. */
  moves: number;
  /** Each from one square to another. */
  steps: [from: string, to: string][];
}

/**
 * The fewest moves between two diagrams, with `#` for a hole, or null if it cannot be done. Any piece moves,
 * in any order, and nothing is taken.
 *
 * @example
 * shuffle("n1n/3/N1N", "N1N/3/n1n").moves; // 16
 */
export function shuffle(start: string, goal: string, options: ShuffleOptions = {}): (Shuffle & Drawn) | null {
  allowOnly(["maxMoves", "maxStates"], options);
  const limit = (name: keyof ShuffleOptions): number | undefined =>
    (options[name] ?? Infinity) === Infinity ? undefined : count(name, options[name]);
  const list = engine.shuffle(
    text("start", start),
    text("goal", goal),
    limit("maxMoves"),
    limit("maxStates"),
  );
  if (list === undefined) return null;
  const steps = Array.from(list.matchAll(/(\w+) (\w+)/g), ([, from, to]): [string, string] => [from, to]);
  return drawn({ moves: steps.length, steps }, (...style) => engine.shuffleSvg(start, goal, list, ...style));
}
