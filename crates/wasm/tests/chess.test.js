// The class `Chess`, against chess.js: the same calls give the same values and the same errors.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as chessJs from "chess.js";
import * as whole from "knightmoves";
import * as small from "knightmoves/chess";

import { seeded } from "./support.js";

const BUSY = "r3k2r/1P6/8/3pP3/2Q2N2/5B2/P7/R3K2R w KQkq d6 0 1";
const KINGS = "4k3/8/8/8/8/8/8/4K3";
const { SQUARES } = chessJs;

function outcome(call) {
  try {
    return JSON.parse(JSON.stringify([call()]));
  } catch (error) {
    return error.message;
  }
}

/** `call` gets each module in turn. */
function assertAlike(call, what) {
  const expected = outcome(() => call(chessJs));
  for (const ours of [whole, small])
    assert.deepEqual(
      outcome(() => call(ours)),
      expected,
      what,
    );
}

test("a FEN is refused in the same words", () => {
  const ends = [
    "",
    "w",
    "w - - 0 0",
    "w - - x 1",
    "w - e4 0 1",
    "w - e3 0 1",
    "w A - 0 1",
    "x - - 0 1",
    "w KQkq - 3 9",
  ];
  const placements = ["8/8", "44/8/8/8/8/8/8/8", "x7/8/8/8/8/8/8/8", "7/8/8/8/8/8/8/8", "8/8/8/8/8/8/8/K7"];
  placements.push("k7/8/8/8/8/8/8/KK6", "kP6/8/8/8/8/8/8/K7", "k7/8/8/8/8/8/8/K6p");
  for (const fen of [
    ...ends.map((end) => `${KINGS} ${end}`),
    ...placements.map((first) => `${first} w - - 0 1`),
  ]) {
    assertAlike(({ validateFen }) => validateFen(fen), fen);
    assertAlike(({ Chess }) => new Chess(fen).move("Kd1"), fen);
  }
});

test("the same texts and squares are moves", () => {
  const texts =
    `O-O 0-0 o-o 0-0-0 O-O+ e1g1 Ke1g1 Kg1 e1h1 b8=Q b8Q b8q b8 b7b8 b7b8q bxa8=Q+ bxa8 exd6 ed6 e5d6 d6
    Nd5 Nxd5!? Nfxd5 N4d5 nf4d5 nd5 Nxe6 Rd1 Rad1 Ra1-d1 Bxd5 bxd5 a4+# Pa2a4 Pa4 A4 1.a4 ♘e6 Z0 0000 --`.split(
      /\s+/,
    );
  const requests = [
    { from: "b7", to: "b8" },
    { from: "b7", to: "a8", promotion: "r" },
    { from: "e1", to: "h1" },
  ];
  requests.push(
    { from: "a2", to: "a4", promotion: "q" },
    { from: "A2", to: "A4" },
    {},
    null,
    undefined,
    "",
    "exd6 e.p.",
  );
  for (const move of [...texts, ...requests]) {
    for (const strict of [false, true])
      assertAlike(({ Chess }) => new Chess(BUSY).move(move, { strict }), `${move} ${strict}`);
  }
  assertAlike(({ Chess }) => new Chess("4k3/8/8/8/8/8/4r3/4K3 w - - 0 1").setTurn("b"));
});

test("random games with edits, comments and tags agree", () => {
  for (let seed = 1; seed <= 6; seed++) {
    assertAlike(({ Chess }) => {
      const below = seeded(seed);
      const chess = new Chess(seed % 2 ? BUSY : undefined);
      const seen = [];
      for (let ply = 0; ply < 60 && !chess.isGameOver(); ply++) {
        const square = SQUARES[below(64)];
        const edited = new Chess(chess.fen());
        const piece = { type: "nbrqk"[below(5)], color: "wb"[below(2)] };
        seen.push(below(2) ? edited.put(piece, square) : edited.remove(square), edited.fen(), edited.moves());
        seen.push(
          edited.setCastlingRights(piece.color, { q: below(2) > 0 }),
          edited.findPiece(piece),
          edited.ascii(),
        );
        const moves = chess.moves();
        seen.push(moves, chess.move(moves[below(moves.length)]), chess.fen({ forceEnpassantSquare: true }));
        if (below(8) === 0) seen.push(chess.setComment(`see ${square}`), chess.setHeader("ECO", square));
        if (below(8) === 0) seen.push(chess.undo(), chess.getComments(), chess.attackers(square));
      }
      const copy = new Chess();
      copy.loadPgn(chess.pgn());
      return [seen, copy.pgn(), copy.getComments(), copy.header(), copy.history({ verbose: true })];
    }, `seed ${seed}`);
  }
});

test("PGN is read and written alike", () => {
  const games = [
    "",
    "{only}",
    '[Result "0-1"] 1. e4 e5 1-0',
    "1. e4 $1 { a } e5!? {} 2. Nf3 ; b\n",
    "1. e4 (1. Kd4) e5",
  ];
  games.push(
    "1. e2e4 e7-e5",
    "1. e4 e4",
    '[SetUp "1"] 1. e4',
    `[SetUp "1"] [FEN "${KINGS} b - - 0 7"] {c} 7... Kd8 8. Kd1`,
  );
  games.push("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 *");
  for (const pgn of games) {
    for (const strict of [false, true]) {
      assertAlike(({ Chess }) => {
        const chess = new Chess();
        chess.loadPgn(pgn, { strict });
        return [
          chess.pgn(),
          chess.pgn({ maxWidth: 2 }),
          pgn.includes("{") || chess.pgn({ maxWidth: 30, newline: "|" }),
        ];
      }, pgn);
    }
  }
});

test("what is written reads again, where that of chess.js does not", () => {
  const chess = new whole.Chess();
  chess.loadPgn("1. e4 e5 2. Nf3 {the usual move here} Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O {last words}");
  chess.setHeader("White", 'A "B" \\ C');
  chess.setComment("{a} {b}");
  for (let maxWidth = 0; maxWidth < 80; maxWidth++) {
    const copy = new whole.Chess();
    copy.loadPgn(chess.pgn({ maxWidth }));
    assert.equal(copy.pgn(), chess.pgn());
  }
  assert.equal(chess.getComment(), "[a] [b]");
});

test("an edit outlives the undoing of an earlier move", () => {
  assertAlike(({ Chess }) => {
    const chess = new Chess();
    chess.move("e4");
    chess.put({ type: "q", color: "w" }, "a4");
    chess.undo();
    return chess.fen();
  });
});

test("turning SQUARES round changes no answer", () => {
  small.SQUARES.reverse();
  assert.deepEqual(new small.Chess().board(), new chessJs.Chess().board());
  small.SQUARES.reverse();
});

test("the generator gives the same numbers", () => {
  assertAlike(({ xoroshiro128 }) => Array.from({ length: 9 }, xoroshiro128(3n ** 80n)).map(String));
});

test("a game can be cloned, subclassed, and played with no kings", () => {
  assertAlike(({ Chess }) => {
    const chess = new Chess();
    chess.move("e4");
    const copy = Object.assign(new Chess(), structuredClone(chess));
    return [copy.move("e5"), chess.history(), copy.isThreefoldRepetition()];
  });
  assertAlike(({ Chess }) => {
    class PawnsOnly extends Chess {
      moves(options) {
        return super.moves({ ...options, piece: "p" });
      }
    }
    return new PawnsOnly().move("Ng1f3");
  });
  assertAlike(({ Chess }) => new Chess("8/8/8/8/8/8/8/N7 w", { skipValidation: true }).isGameOver());
});
