// All that the page asks of the package. It runs in a worker, so answers are plain data.

import { Board, countRoutes, distanceMap, route, wholeTour } from "./knightmoves/browser.js";

/** @import { Rules } from "./knightmoves/index.js" */

const TOUR_SECONDS = 10;

export const jobs = {
  /** @type {(from: string, to: string | undefined, rules: Rules) => { heat: (number | null)[][], route: string[] | null, count: bigint, svg: string }} */
  search(from, to, rules) {
    const heat = distanceMap(from, rules);
    if (to === undefined) return { heat, route: null, count: 0n, svg: heat.svg() };
    const found = route(from, to, rules);
    return { heat, route: found, count: countRoutes(from, to, rules), svg: (found ?? heat).svg() };
  },

  /** @type {(start: string, rules: Rules) => { route: string[], svg: string } | null} A closed one, if there is any. */
  tour(start, rules) {
    const options = { ...rules, timeLimit: TOUR_SECONDS };
    const found = wholeTour(start, options) ?? wholeTour(start, { ...options, open: true });
    return found && { route: found.route, svg: found.svg() };
  },

  /** @type {(fen: string | undefined, depth: number) => { leaves: number, seconds: number }} */
  perft(fen, depth) {
    const board = new Board(fen);
    const start = performance.now();
    const leaves = board.perft(depth);
    return { leaves, seconds: (performance.now() - start) / 1000 };
  },
};
