/** @jest-environment jsdom */
/* global test, expect */

// eslint-disable-next-line @typescript-eslint/no-require-imports -- Jest takes no `import` without settings.
const { Chess, distance } = require("knightmoves");

test("it plays, and keeps text as it is", () => {
  const chess = new Chess();
  chess.loadPgn('[White "Réti ♞ 😀"] 1. Nf3');
  expect([chess.getHeaders().White, chess.move("d5").lan, distance("a1", "b2")]).toEqual([
    "Réti ♞ 😀",
    "d7d5",
    4,
  ]);
});
