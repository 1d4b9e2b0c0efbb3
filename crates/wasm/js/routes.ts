// Questions about the routes between two squares, or from some to all.

import { drawn, type Drawn } from "./pictures.js";
import { routerFor } from "./router.js";
import { plainRules, type PlainRules, type Rules } from "./rules.js";
import { listed, readerLike, squareText, type SpelledLike, type SquareLike } from "./squares.js";
import { walked } from "./walks.js";

/** Every landing of a route, with both its ends. */
export type Route<S = string> = S[] & Drawn;

/** Rows of distances, top rank first, with null where there is no route. */
export type DistanceMap = (number | null)[][] & Drawn;

/**
 * The fewest moves between two squares, or null if there is no route.
 *
 * @example
 * distance([0, 0], [30, 50], { board: 100 }); // 28
 */
export function distance(from: SquareLike, to: SquareLike, rules: Rules = {}): number | null {
  const ends = endTexts(from, to);
  return routerFor(plainRules(rules)).distance(...ends) ?? null;
}

/**
 * One shortest route, or null if there is none.
 *
 * @example
 * route("a1", "a8", { fen: "8/8/8/8/p7/8/8/R7" }); // ["a1", "b1", "b8", "a8"]
 */
export function route<S extends SquareLike>(
  from: S,
  to: SquareLike,
  rules: Rules = {},
): Route<SpelledLike<S>> | null {
  const ends = endTexts(from, to);
  const plain = plainRules(rules);
  const found = routerFor(plain).route(...ends);
  return found === undefined ? null : drawnRoute(found, from, plain);
}

/**
 * Every shortest route, found one at a time.
 *
 * @example
 * [...routes("e2", "e4")]; // [["e2", "c3", "e4"], ["e2", "g3", "e4"]]
 */
export function routes<S extends SquareLike>(
  from: S,
  to: SquareLike,
  rules: Rules = {},
): IterableIterator<Route<SpelledLike<S>>> {
  const ends = endTexts(from, to);
  const plain = plainRules(rules);
  return walked(
    () => routerFor(plain).routes(...ends),
    (list) => drawnRoute(list, from, plain),
  );
}

/**
 * The number of shortest routes, which is 0n if there is none.
 *
 * @example
 * countRoutes("a1", "h8"); // 108n
 */
export function countRoutes(from: SquareLike, to: SquareLike, rules: Rules = {}): bigint {
  const ends = endTexts(from, to);
  const bytes = routerFor(plainRules(rules)).countRoutes(...ends);
  return bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
}

/**
 * The distance to every square, from one or from the nearest of several. The board may have 2^24 squares.
 *
 * @example
 * distanceMap("a1", { board: 3 }); // [[2, 1, 4], [3, null, 1], [0, 3, 2]]
 */
export function distanceMap(from: SquareLike | Iterable<SquareLike>, rules: Rules = {}): DistanceMap {
  const isOnePair = Array.isArray(from) && typeof from[0] === "number";
  const starts = (isOnePair ? [from] : listed("from", from as Iterable<SquareLike>)).map(squareText);
  const plain = plainRules(rules);
  const router = routerFor(plain);
  const distances = router.distanceMap(starts);
  const files = router.files();
  const rows: (number | null)[][] = [];
  for (let first = 0; first < distances.length; first += files) {
    const row = [];
    for (const moves of distances.subarray(first, first + files)) row.push(moves < 0 ? null : moves);
    rows.push(row);
  }
  return drawn(rows, (...style) => routerFor(plain).mapSvg(starts, ...style));
}

function endTexts(from: SquareLike, to: SquareLike): [string, string] {
  return [squareText(from), squareText(to)];
}

function drawnRoute<S extends SquareLike>(list: string, from: S, rules: PlainRules): Route<SpelledLike<S>> {
  return drawn(readerLike(from)(list), (...style) => routerFor(rules).routeSvg(list, ...style));
}
