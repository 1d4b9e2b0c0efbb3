// Times the package beside chess.js and chessops. The sides run in turn, and each keeps its best time.
// Games are random, or the first of a PGN file: `npm run bench -- FILE`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { Chess } from "chess.js";
import * as chessops from "chessops";
import { perft } from "chessops/debug";
import { parseFen } from "chessops/fen";
import { parseSan } from "chessops/san";
import { Board, distance, distanceMap, distances, wholeTour } from "knightmoves";

const ROUNDS = 5;
const LEAST_MILLISECONDS = 100;
const GAMES = 40;
const LONGEST_GAME = 100;
/** @type {[fen: string, depth: number][]} The six usual positions, and the depth at which we count each. */
const POSITIONS = [
  ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5],
  ["r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4],
  ["8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5],
  ["r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4],
  ["rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4],
  ["r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4],
];

/** @typedef {Record<string, () => number>} Sides Each does its work, and tells how many units that was. */

let seed = 1;
/** @type {(limit: number) => number} Lehmer's generator. */
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** @type {(sides: Sides) => Record<string, number>} Nanoseconds a unit. */
function race(sides) {
  /** @type {Record<string, number>} */
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, work] of Object.entries(sides)) {
      const start = performance.now();
      let units = 0;
      while (performance.now() - start < LEAST_MILLISECONDS) units += work();
      best[name] = Math.min(best[name] ?? Infinity, ((performance.now() - start) * 1e6) / units);
    }
  }
  return best;
}

/** @type {(title: string, times: Record<string, number>) => void} */
function report(title, times) {
  console.log(title);
  for (const [name, time] of Object.entries(times)) {
    const ratio =
      "chess.js" in times ? `${(times["chess.js"] / time).toFixed(0).padStart(7)} times chess.js` : "";
    console.log(`  ${name.padEnd(36)}${time.toFixed(2).padStart(10)}${ratio}`);
  }
}

/** @type {() => void} The peers count one ply less, or they would take minutes. */
function timePerft() {
  const races = POSITIONS.map(([fen, depth]) => {
    const setup = parseFen(fen).unwrap();
    return race({
      knightmoves: () => new Board(fen).perft(depth),
      "knightmoves, reuse: false": () => new Board(fen).perft(depth, { reuse: false }),
      chessops: () => perft(chessops.Chess.fromSetup(setup).unwrap(), depth - 1),
      "chess.js": () => new Chess(fen).perft(depth - 1),
    });
  });
  /** @type {(name: string) => number} */
  const mean = (name) => races.reduce((product, times) => product * times[name], 1) ** (1 / races.length);
  const means = Object.fromEntries(Object.keys(races[0]).map((name) => [name, mean(name)]));
  report("perft, ns a leaf (geometric mean of six positions)", means);
}

/** @type {() => string[]} */
function randomGame() {
  const board = new Board();
  for (let plies = 0; plies < LONGEST_GAME && !board.isGameOver(); plies++) {
    const moves = board.moves();
    board.move(moves[below(moves.length)]);
  }
  return board.history();
}

/** @type {(file: string) => string[][]} */
function firstGames(file) {
  const board = new Board();
  return readFileSync(file, "utf8")
    .split(/\n(?=\[Event )/, GAMES)
    .map((pgn) => {
      board.loadPgn(pgn);
      return board.history();
    });
}

/** @type {() => void} */
function timeGames() {
  const file = process.argv[2];
  const games = file ? firstGames(file) : Array.from({ length: GAMES }, randomGame);
  const plies = games.flat().length;
  /** @type {<B>(start: () => B, play: (board: B, san: string) => unknown) => () => number} */
  const replay = (start, play) => () => {
    for (const game of games) {
      const board = start();
      for (const san of game) play(board, san);
    }
    return plies;
  };
  /** @type {(position: chessops.Chess, san: string) => void} */
  const playInChessops = (position, san) =>
    position.play(/** @type {chessops.Move} */ (parseSan(position, san)));
  const sides = {
    knightmoves: replay(
      () => new Board(),
      (board, san) => board.move(san),
    ),
    "chessops, with no SAN or FEN made": replay(() => chessops.Chess.default(), playInChessops),
    "chess.js": replay(
      () => new Chess(),
      (chess, san) => chess.move(san),
    ),
  };
  report("replaying SAN, ns a move", race(sides));
}

/** @type {() => void} */
function timeSearches() {
  const [from, to] = [0, 1].map(() => Uint8Array.from({ length: 1e6 }, () => below(64)));
  const side = 512;
  const row = () =>
    Array.from({ length: side }, (_, file) => (file > 0 && below(5) === 0 ? "#" : ".")).join("");
  const grid = Array.from({ length: side }, row).join("\n");
  const sides = {
    "distance, a call": () => (distance("a1", "h8") === null ? 0 : 1),
    "distances, a pair": () => distances(from, to).length,
    "distanceMap of a maze, a square": () => distanceMap("a1", { grid }).length * side,
    "wholeTour of 100x100, a square": () => wholeTour("a1", { board: 100 })?.moves ?? 0,
  };
  report("searches, ns", race(sides));
}

/** @type {() => void} */
function measureLoading() {
  const dist = new URL("../dist/", import.meta.url);
  const bytes = ["browser.js", "chess.js"].map((name) => gzipSync(readFileSync(new URL(name, dist))).length);
  const script = `const start = performance.now();
    const { distance, Board } = await import("knightmoves");
    distance("a1", "b2");
    new Board().move("e4");
    console.log(String(performance.now() - start));`;
  const load = () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: dist }));
  report("loading", {
    "kB that a page fetches, gzipped": bytes[0] / 1000,
    "the same for knightmoves/chess": bytes[1] / 1000,
    "ms from import to the first answers": Math.min(...Array.from({ length: ROUNDS }, load)),
  });
}

measureLoading();
timePerft();
timeGames();
timeSearches();
