// Bad input gives an error that names its cause, and never a trap.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as knightmoves from "knightmoves";

import { seeded } from "./support.js";

const { Board, countRoutes, distance, distanceMap, distances, route, routes, shuffle, tour, wholeTour } =
  knightmoves;

test("errors name their causes", () => {
  const infinite = { board: "infinite" };
  const cases = [
    [() => distance("a1", "z9"), /z9 is off the 8x8 board/],
    [() => routes("a1", "<b>"), /Invalid square "<b>"/],
    [() => distance(0, 63), /expected "e4" or \[x, y\], not 0/],
    [() => distance([0.5, 0], "a1"), /whole numbers/],
    [() => distance([0, 0], [2 ** 53, 0], infinite), /below 2\^53/],
    [() => distance("0,0", "1000000000000000000,0", infinite), /passes 2\^53/],
    [() => distance("a1", "b2", { blocks: ["c3"] }), /unknown option "blocks"/],
    [() => distance("a1", "b2", "rook"), /options: expected a plain object, not a string/],
    [() => distance("a1", "b2", new Map([["piece", "rook"]])), /TypeError: options: .* not a Map/],
    [() => distance("a1", "b2", { piece: "dragon" }), /Invalid piece "dragon"/],
    [() => distance("a1", "b2", { board: 0 }), /Invalid board "0"/],
    [() => distance("a1", "b2", { safe: true }), /safe needs a position/],
    [() => distance("a1", "b2", { block: "a1" }), /a1 is blocked/],
    [() => distance("a1", "b2", { grid: "..\n." }), /Invalid grid/],
    [() => distance("a1", "b2", { grid: [[0, 2]] }), /grid, row 1: expected 0, 1/],
    [() => distance("a1", "b2", { board: 100_000, block: "c3" }), /limited to 2\^30 squares/],
    [() => route([0, 0], [1e15, 0], infinite), /limited to 10\^6 moves/],
    [() => countRoutes([0, 0], [1e6, 0], infinite), /up to 5000 moves/],
    [() => distanceMap("a1", { board: 5000 }), /limited to 2\^24 squares/],
    [() => distanceMap("a1", { board: 600 }).svg(), /a picture is limited/],
    [() => distanceMap("a1", { board: [1, 2 ** 24] }), /and 2\^20 ranks/],
    [() => distanceMap([0, 0], infinite), /limited to 2\^24 squares/],
    [() => [...routes([2 ** 53 - 1, 0], [2 ** 53 - 1, 2], infinite)], /9007199254740993 passes/],
    [() => route("a1", "b3", { block: ["1", "2"] }), /Invalid square "1"/],
    [() => new Board().moves({ sqaure: "e2" }), /unknown option "sqaure"/],
    [() => new Board("4k3/8/8/8/8/8/8/4K2R w K").move({ from: "e1", to: "h1" }), /own side stands on h1/],
    [() => distanceMap([]), /at least one square/],
    [() => distances([1], [1, 2]), /expected as many/],
    [() => distances([1.5], [1]), /pair 0: expected square numbers/],
    [() => distances([null], [1]), /from\[0\]: expected a number, not null/],
    [() => distances([0], [1], { board: 9 }), /give coordinates: true/],
    [() => distances([0, 0], [0, 8], { coordinates: true }), /pair 0: 0,8 is off/],
    [() => tour("a1 h8", { timeLimit: NaN }), /timeLimit: expected seconds/],
    [() => wholeTour("a1", { board: 2000 }), /limited to 10\^6 squares/],
    [() => shuffle("N2", "N3"), /differ in shape/],
    [() => new Board("x".repeat(1e6)), /^Error: Invalid FEN "x{100}"\.\.\.: /],
    [() => new Board("7k/P7/8/8/8/8/8/K7 w").move({ from: "a7", to: "a8" }), /a promotion needs its piece/],
    [() => new Board().perft(2 ** 32), /limited to depth 64/],
    [() => new Board().perft(-1), /depth: expected a whole number/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
});

test("a grid with X needs its walls named", () => {
  assert.equal(distance("a1", "c1", { grid: ".X.", piece: "rook", walls: "X" }), null);
  assert.equal(distance("a1", "c1", { grid: ".X.", piece: "rook", walls: "#" }), 1);
  assert.throws(() => distance("a1", "c1", { grid: ".X.", piece: "rook" }), /as walls/);
});

test("no mix of odd arguments traps", () => {
  const below = seeded(5);
  const values = [
    ...[
      undefined,
      null,
      true,
      0,
      1,
      3,
      -1,
      0.5,
      NaN,
      Infinity,
      2 ** 32 + 1,
      1e18,
      5n,
      Symbol(),
      {},
      [],
      () => {},
    ],
    ...[
      "",
      " ",
      "a1",
      "h8",
      "e4",
      "S",
      "\ud800",
      "\0",
      "♞",
      "rook",
      "pawn",
      "0,0",
      "infinite",
      "1x4294967297",
    ],
    ...[
      "4294967296,1",
      "S.\n#.",
      "N1/2",
      "8/8/8/8/8/8/8/R7",
      "1. e4",
      [0, 0],
      [2 ** 32, 0],
      ["a1", "c3"],
      [[0]],
    ],
  ];
  const any = () => values[below(values.length)];
  const names =
    `piece board block grid walls fen safe origin open revisit timeLimit coordinates maxMoves maxStates
    verbose square from to promotion flip`.split(/\s+/);
  const argument = () => (below(4) ? any() : { [names[below(names.length)]]: any() });
  const board = new Board();
  const methods = Object.getOwnPropertyNames(Board.prototype).filter(
    (name) => !/^(_|constructor)/.test(name),
  );
  const calls = [
    ...Object.entries(knightmoves)
      .filter(([name]) => /^[a-z]/.test(name) && name !== "xoroshiro128")
      .map(([, call]) => call),
    ...methods.map((name) => board[name].bind(board)),
    (...args) => new Board(...args),
    ...[distance, route, countRoutes].map((call) => (to, a, b) => call("a1", to, { ...a, ...b })),
    ...[distanceMap, tour, wholeTour].map((call) => (from, a, b) => call(from, { ...a, ...b })),
  ];
  for (let round = 0; round < 60_000; round++) {
    try {
      calls[round % calls.length](argument(), argument(), argument())?.svg?.();
    } catch (error) {
      assert.ok([Error, TypeError, RangeError].includes(error.constructor), error);
      assert.doesNotMatch(error.message, /Cannot|is not (a function|iterable)|recursive use|null pointer/);
    }
  }
  // `Chess` leaves some wrong types to JavaScript's own errors, as chess.js does.
  const chess = new knightmoves.Chess();
  const ofChess = Object.getOwnPropertyNames(knightmoves.Chess.prototype).filter(
    (name) => !/^(_|constructor|perft)/.test(name),
  );
  for (let round = 0; round < 60_000; round++) {
    try {
      chess[ofChess[below(ofChess.length)]](argument(), argument());
    } catch (error) {
      assert.ok(!(error instanceof WebAssembly.RuntimeError), error);
    }
  }
  assert.equal(distance("a1", "b2"), 4);
});
