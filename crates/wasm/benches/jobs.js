// The JavaScript column of benches/front_ends.py, which runs this in the folder of its inputs.

import { readFileSync } from "node:fs";

import * as km from "knightmoves";

const ROUNDS = 5;
const MILLISECONDS_A_ROUND = 20;
const PAIRS = 1_000_000;

const [fen, ...stops] = process.argv.slice(2);
const grid = readFileSync("maze.txt", "utf8");
const game = readFileSync("game.pgn", "utf8");
const games = readFileSync("games.pgn", "utf8").split(/(?=\[Event )/);
const [starts, targets] = [0, 1].map(() => Uint8Array.from({ length: PAIRS }, () => Math.random() * 64));
/** @type {[number, number][]} */
const [origin, near, far, corner] = [
  [0, 0],
  [3, 5],
  [900, 700],
  [499, 499],
];

/** @type {Record<string, () => unknown>} */
const jobs = {
  distance: () => km.distance("a1", "h8"),
  "distances, a million": () => km.distances(starts, targets),
  "route, 8x8": () => km.route("a1", "h8"),
  "route, 1000x1000": () => km.route(near, far, { board: 1000 }),
  "route, rook": () => km.route(near, far, { board: 1000, piece: "rook" }),
  "route, zebra": () => km.route(near, far, { board: 1000, piece: "zebra" }),
  "route, maze": () => km.route(origin, corner, { grid }),
  "count, 8x8": () => km.countRoutes("a1", "h8"),
  "count, 1000x1000": () => km.countRoutes(near, far, { board: 1000 }),
  "map, 8x8": () => km.distanceMap("a1"),
  "map, maze": () => km.distanceMap(origin, { grid }),
  "tour of 4": () => km.tour(stops.slice(0, 4)),
  "tour of 24": () => km.tour(stops),
  "whole tour, 8x8": () => km.wholeTour("a1"),
  "whole tour, 300x300": () => km.wholeTour("a1", { board: 300 }),
  shuffle: () => km.shuffle("n1n/3/N1N", "N1N/3/n1n"),
  "legal moves of a FEN": () => new km.Board(fen).moves(),
  "perft 2": () => new km.Board(fen).perft(2, { reuse: false }),
  "perft 5": () => new km.Board(fen).perft(5, { reuse: false }),
  "a game": () => new km.Board().loadPgn(game),
  "200 games": () => games.forEach((pgn) => new km.Board().loadPgn(pgn)),
};

for (const [name, job] of Object.entries(jobs)) {
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < MILLISECONDS_A_ROUND; calls++) job();
    best = Math.min(best, (performance.now() - start) / calls);
  }
  console.log(`${name}\t${best * 1000}`);
}
