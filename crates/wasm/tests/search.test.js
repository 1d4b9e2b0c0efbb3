// Routes, tours and shuffles, against a queue.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  countRoutes,
  distance,
  distanceMap,
  distances,
  route,
  routes,
  shuffle,
  tour,
  wholeTour,
} from "knightmoves";

import { seeded } from "./support.js";

const LEAPS = {
  knight: [[1, 2]],
  camel: [[1, 3]],
  king: [
    [0, 1],
    [1, 1],
  ],
  rook: [[0, 1]],
  bishop: [[1, 1]],
};
const SLIDERS = ["rook", "bishop"];

/** The squares one move from a square, by their names. A grid's rows start at the top. */
function neighbours(piece, grid, [x, y]) {
  const isFree = (file, rank) => grid[grid.length - 1 - rank]?.[file] === 0;
  const found = new Map();
  for (const [a, b] of LEAPS[piece].flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ])) {
    for (const [files, ranks] of [
      [a, b],
      [-a, b],
      [a, -b],
      [-a, -b],
    ]) {
      for (let steps = 1; isFree(x + steps * files, y + steps * ranks); steps++) {
        const next = [x + steps * files, y + steps * ranks];
        found.set(String(next), next);
        if (!SLIDERS.includes(piece)) break;
      }
    }
  }
  return found;
}

function queueSearch(piece, grid, start) {
  const reached = new Map([[String(start), { at: start, moves: 0, count: 1n }]]);
  for (const { at, moves, count } of reached.values()) {
    for (const [name, next] of neighbours(piece, grid, at)) {
      if (!reached.has(name)) reached.set(name, { at: next, moves: moves + 1, count: 0n });
      if (reached.get(name).moves === moves + 1) reached.get(name).count += count;
    }
  }
  return reached;
}

function assertWalks(piece, grid, squares) {
  squares
    .slice(1)
    .forEach((next, index) => assert.ok(neighbours(piece, grid, squares[index]).has(String(next))));
}

const emptyGrid = (files, ranks) => Array.from({ length: ranks }, () => Array(files).fill(0));

test("random mazes agree with a queue", () => {
  const below = seeded(2);
  for (let round = 0; round < 150; round++) {
    const piece = Object.keys(LEAPS)[round % 5];
    const [files, ranks] = [0, 1].map(() => 1 + below(round % 2 ? 8 : 50));
    const grid = emptyGrid(files, ranks).map((row) => row.map(() => Number(below(4) === 0)));
    const [from, to] = [0, 1].map(() => [below(files), below(ranks)]);
    grid[ranks - 1 - from[1]][from[0]] = 0;
    const rules = { piece, grid };
    const reached = queueSearch(piece, grid, from);
    const { moves = null, count = 0n } = reached.get(String(to)) ?? {};
    const rows = grid.map((row, top) =>
      row.map((_, x) => reached.get(`${x},${ranks - 1 - top}`)?.moves ?? null),
    );

    assert.equal(distance(from, to, rules), moves);
    assert.equal(countRoutes(from, to, rules), count);
    assert.deepEqual(distanceMap(from, rules), rows);
    assert.deepEqual(distances(from, to, { ...rules, coordinates: true }), Float64Array.of(moves ?? -1));
    const found = route(from, to, rules);
    assert.deepEqual(
      found && [found[0], found.at(-1), found.length - 1],
      moves === null ? null : [from, to, moves],
    );
    assertWalks(piece, grid, found ?? []);
    if (count < 200n) assert.equal(new Set(Array.from(routes(from, to, rules), String)).size, Number(count));
  }
});

test("a count of routes passes 2^64", () => {
  const { count } = queueSearch("king", emptyGrid(90, 90), [0, 45]).get("89,45");
  assert.ok(count > 2n ** 64n);
  assert.equal(countRoutes([0, 45], [89, 45], { piece: "king", board: 90 }), count);
});

test("arrays of every kind agree with single questions, past the end of a part", () => {
  const below = seeded(3);
  const [from, to] = [0, 1].map(() => Array.from({ length: 140_000 }, () => below(64)));
  const pair = (square) => [square % 8, square >> 3];
  const rules = { piece: "bishop" };
  const expected = Int8Array.from(
    from,
    (start, index) => distance(pair(start), pair(to[index]), rules) ?? -1,
  );
  for (const Kind of [Array, Uint8Array, Int32Array, Float32Array]) {
    assert.deepEqual(distances(Kind.from(from), Kind.from(to), rules), expected);
  }
  assert.deepEqual(distances(BigInt64Array.from(from, BigInt), to, rules), expected);
  const coordinates = distances(from.flatMap(pair), to.flatMap(pair), { ...rules, coordinates: true });
  assert.deepEqual(coordinates, Float64Array.from(expected));
  assert.throws(() => distances(from, to.with(139_999, 64)), /pair 139999: expected square numbers/);
});

test("answers are spelled like the first square", () => {
  assert.deepEqual(route("a1", [1, 2]), ["a1", "b3"]);
  assert.deepEqual(route("1,1", "b3", { origin: 1 }), ["1,1", "2,3"]);
  assert.deepEqual(route([0, 0], [-1, -2], { board: "infinite" }), [
    [0, 0],
    [-1, -2],
  ]);
  assert.deepEqual(route("S", "E", { grid: ["S#E", "..#", "E.."], piece: "rook" }), ["a3", "a1"]);
  assert.deepEqual(
    tour(
      new Set([
        [0, 0],
        [1, 2],
      ]),
      { open: true },
    ).route,
    [
      [0, 0],
      [1, 2],
    ],
  );
  assert.deepEqual(tour("a1 b3", { open: true }).route, ["a1", "b3"]);
});

test("an answer keeps its rules, whatever is asked or changed later", () => {
  const rules = { block: ["c3"] };
  const found = route("e2", "e4", rules);
  const picture = found.svg();
  const all = routes("a1", "h8");
  rules.block.push("g3");
  assert.equal(distance("e2", "e4", rules), 4);
  assert.equal(found.svg(), picture);
  assert.equal([...all].length, 108);
});

test("many walks can take turns", () => {
  const walks = Array.from({ length: 20 }, () => routes("a1", "h8"));
  for (const expected of [...routes("a1", "h8"), undefined]) {
    for (const walk of walks) assert.deepEqual(walk.next().value, expected);
  }
});

test("tours land on each square once, by legal moves", () => {
  const whole = wholeTour([3, 3], { board: [30, 11], piece: [1, 2] });
  assertWalks("knight", emptyGrid(30, 11), whole.route);
  assert.deepEqual([whole.moves, new Set(whole.route.map(String)).size, whole.optimal], [330, 330, true]);
  assert.equal(wholeTour("a1", { board: 5 }), null);
  assert.equal(wholeTour("a1", { board: 5, open: true }).moves, 24);

  const below = seeded(4);
  const stops = Array.from({ length: 6 }, (_, index) => [5 * index + below(5), below(30)]);
  const shortest = (at, rest) =>
    rest.length === 0
      ? distance(at, stops[0], { board: 30 })
      : Math.min(
          ...rest.map(
            (next, index) => distance(at, next, { board: 30 }) + shortest(next, rest.toSpliced(index, 1)),
          ),
        );
  assert.equal(tour(stops, { board: 30, revisit: true }).moves, shortest(stops[0], stops.slice(1)));
});

test("a time limit ends a hard tour with the best so far", () => {
  const rows = [0, 400, 800].flatMap((y) => Array.from({ length: 21 }, (_, index) => [47 * index, y]));
  const found = tour(rows, { board: 1000, timeLimit: 0.5 });
  assert.ok(!found.optimal && found.lowerBound < found.moves);
});

test("shuffles keep to their limits", () => {
  const guarini = ["n1n/3/N1N", "N1N/3/n1n"];
  assert.equal(shuffle(...guarini, { maxMoves: 15 }), null);
  assert.throws(() => shuffle(...guarini, { maxStates: 10 }), /limit of 10 states/);
  assert.deepEqual(shuffle("N2/3/3", "3/2N/3"), { moves: 1, steps: [["a3", "c2"]] });
  assert.deepEqual(shuffle("N2/3/3", "N2/3/3"), { moves: 0, steps: [] });
});

test("each answer draws itself, or its question", () => {
  const answers = [
    [route("a1", "h8"), "6 moves", "Get from a1 to h8"],
    [distanceMap(["a1", "h8"]), "Fewest moves from the nearest start", "How many knight moves"],
    [tour("a1 h8 d4"), "12 moves", "Land on each star"],
    [wholeTour(), "64 moves", "Land on every square"],
    [shuffle("n1n/3/N1N", "N1N/3/n1n"), "16 moves", "Get from the start"],
  ];
  for (const [answer, title, task] of answers) {
    assert.ok(answer.svg().includes(`<title>${title}</title>`));
    assert.ok(answer.svg({ question: true }).includes(`<title>${task}`));
    assert.notEqual(answer.svg({ flip: true }), answer.svg());
  }
});

test("a matrix counts rows from the top", () => {
  const rules = { grid: "..#\n...", piece: "wazir", matrix: true };
  assert.deepEqual(route([0, 1], [1, 2], rules).flat(), [0, 1, 1, 1, 1, 2]);
});

test("many iterators that are advanced in turn each give every route", () => {
  const walks = Array.from({ length: 12 }, () => ({ walk: routes("a1", "h8"), seen: [] }));
  for (let nth = 0; nth < 108; nth++) for (const { walk, seen } of walks) seen.push(walk.next().value);
  for (const { walk, seen } of walks)
    assert.deepEqual([seen, walk.next().done], [[...routes("a1", "h8")], true]);
});
