// Nothing needs `free`.

import assert from "node:assert/strict";
import { test } from "node:test";

// The package keeps its memory to itself, so it is caught on its way in.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = this.exports.memory;
  }
};
const { Board, distance, distanceMap, routes, tour } = await import("knightmoves");

/** Repeats a batch of work, which must fit in the memory that its first runs took. */
function assertSteady(batch) {
  batch();
  batch();
  const bytes = memory.buffer.byteLength;
  for (let round = 0; round < 10; round++) batch();
  assert.equal(memory.buffer.byteLength, bytes);
}

test("boards, answers and errors leak nothing, even if the collector never runs", () => {
  assertSteady(() => {
    for (let round = 0; round < 1000; round++) {
      const board = new Board();
      board.loadPgn('[White "North"]\n1. e4 e5');
      board.move("Nf3");
      assert.throws(() => board.move("Nf3"));
      assert.throws(() => distance("a1", "b2", { board: 100, block: "c3 ?" }));
      distance("a1", "b2", { board: 100, block: [[5, round % 50]] });
      tour("a1 h8 d4");
      routes("a1", "h8").next();
      const [first] = routes("a1", "h8");
      assert.equal(first.length, 7);
    }
  });
});

test("a board goes on after the memory has grown", () => {
  const board = new Board();
  board.move("e4");
  const bytes = memory.buffer.byteLength;
  distanceMap("a1", { board: 1000 });
  assert.ok(memory.buffer.byteLength > bytes);
  board.undo();
  assert.equal(board.move("e4").san, "e4");
});
