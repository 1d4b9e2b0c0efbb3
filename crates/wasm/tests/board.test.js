// The board, against chess.js.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as chessJs from "chess.js";
import * as knightmoves from "knightmoves";

import { seeded } from "./support.js";

const { Chess } = chessJs;
const { Board, SQUARES } = knightmoves;

const KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const STARTS = [
  undefined,
  KIWIPETE,
  "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
  "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
  "7k/8/8/8/8/2b5/1n6/KB6 w - - 0 1",
  "7k/8/5K2/8/8/8/8/6Q1 w - - 80 60",
];
const QUESTIONS = `fen turn moveNumber isCheck inCheck isCheckmate isStalemate isInsufficientMaterial
  isThreefoldRepetition isDrawByFiftyMoves isDraw isGameOver board`.split(/\s+/);
const KINDS = "isCapture isPromotion isEnPassant isKingsideCastle isQueensideCastle isBigPawn".split(" ");

const plain = (move) => move && { ...move, kinds: KINDS.filter((kind) => move[kind]()) };
const sorted = (moves) => moves.map(plain).sort((a, b) => a.lan.localeCompare(b.lan));

function assertAlike(board, chess, square) {
  for (const question of QUESTIONS) {
    assert.deepEqual(board[question](), chess[question](), `${question} in ${chess.fen()}`);
  }
  assert.deepEqual(board.moves().sort(), chess.moves().sort());
  assert.deepEqual(
    sorted(board.moves({ verbose: true, square })),
    sorted(chess.moves({ verbose: true, square })),
  );
  assert.deepEqual(board.moves({ piece: "k" }).sort(), chess.moves({ piece: "k" }).sort());
  assert.deepEqual(board.get(square), chess.get(square));
  for (const color of ["w", "b", undefined]) {
    assert.deepEqual(board.attackers(square, color), chess.attackers(square, color));
  }
  assert.equal(board.isAttacked(square, "b"), chess.isAttacked(square, "b"));
}

test("random games agree in every position, forwards and back", () => {
  const below = seeded(1);
  const seen = new Set();
  for (const fen of [...STARTS, ...STARTS, ...STARTS, ...STARTS]) {
    const board = new Board(fen);
    const chess = new Chess(fen);
    for (let plies = 0; plies < 80 && board.moves().length > 0; plies++) {
      const moves = board.moves({ verbose: true });
      const rare = moves.filter((move) => /[ekqp]/.test(move.flags) || move.san.endsWith("#"));
      const choices = rare.length > 0 && below(2) ? rare : moves;
      const { san, lan, from, to, promotion, flags } = choices[below(choices.length)];
      const request = [san, lan, { from, to, promotion: promotion ?? "q" }][below(3)];
      assert.deepEqual(plain(board.move(request)), plain(chess.move(san)));
      assertAlike(board, chess, SQUARES[below(64)]);
      seen.add(flags);
    }
    assert.deepEqual(board.history(), chess.history());
    assert.deepEqual(
      board.history({ verbose: true }).map(plain),
      chess.history({ verbose: true }).map(plain),
    );
    const loaded = new Board();
    loaded.loadPgn(chess.pgn());
    assert.deepEqual([loaded.fen(), loaded.history()], [chess.fen(), chess.history()]);
    for (let plies = board.history().length; plies >= 0; plies--) {
      assert.deepEqual(plain(loaded.undo()), plain(chess.undo()));
      assert.equal(loaded.fen(), chess.fen());
    }
  }
  assert.deepEqual([...seen].sort(), ["b", "c", "cp", "e", "k", "n", "np", "q"]);
});

test("a repetition comes and goes", () => {
  const board = new Board();
  for (const san of "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(" ")) board.move(san);
  assert.ok(board.isThreefoldRepetition() && board.isDraw() && board.isGameOver());
  board.undo();
  assert.ok(!board.isDraw());
});

test("the null move is that of chess.js", () => {
  assert.deepEqual(plain(new Board().move(null)), plain(new Chess().move(null)));
  const board = new Board();
  for (let plies = 0; plies < 4; plies++) board.move("--", { strict: true });
  assert.ok(board.isThreefoldRepetition());
  assert.throws(() => new Board("4k3/8/8/8/8/8/4r3/4K3 w").move(null), /Invalid move/);
});

test("boards that take turns keep their own games", () => {
  const boards = [new Board(), new Board(KIWIPETE), new Board(KIWIPETE, { chess960: true })];
  assert.deepEqual(
    boards.map((board, index) => board.move(index ? "O-O" : "e4").lan),
    ["e2e4", "e1g1", "e1h1"],
  );
  assert.deepEqual(
    boards.map((board) => board.moves().length),
    [20, 43, 43],
  );
});

test("the constants are those of chess.js", () => {
  const names = Object.keys(knightmoves).filter((name) => name === name.toUpperCase());
  assert.equal(names.length, 11);
  for (const name of names) assert.deepEqual(knightmoves[name], chessJs[name]);
});

test("a board works behind a proxy", () => {
  const board = new Proxy(new Board(), {});
  assert.deepEqual([board.move("e4").san, board.history(), board.get(null)], ["e4", ["e4"], undefined]);
});

test("the options of loading are those of chess.js", () => {
  const headers = [new Board(), new Chess()].map((game) => {
    game.loadPgn('[White "North"]<br><br>1. e4 e5', { newlineChar: "<br>" });
    game.load(KIWIPETE, { preserveHeaders: true });
    return game.getHeaders();
  });
  assert.deepEqual(...headers);
});

test("a picture marks the last move, and leaves the board alone", () => {
  const board = new Board();
  const { after } = board.move("e4");
  assert.ok(board.svg().length > new Board(after).svg().length);
  assert.match(board.svg({ legalMoves: true }), /<title>Black to move.*<polygon/s);
  assert.equal(board.move("e5").before, after);
});

test("changing a move does not change the game", () => {
  const board = new Board();
  Object.assign(board.move("e4"), { san: "d4", before: "" });
  assert.deepEqual([board.history(), board.undo().before], [["e4"], new Chess().fen()]);
});

test("moves of any length and spacing are read, and strict takes only SAN", () => {
  for (const text of ["Nf3", "g1f3", "Ng1-f3", "Ng1-f3!?", "Ng1-f3+!?", " Nf3\n", "Nf3        "]) {
    assert.equal(new Board().move(text).san, "Nf3");
  }
  assert.equal(new Board().move("Nf3!", { strict: true }).san, "Nf3");
  assert.throws(() => new Board().move("g1f3", { strict: true }), /strict SAN writes it Nf3/);
  for (const text of ["e4\0", "\u01654", ""]) assert.throws(() => new Board().move(text), /Invalid move/);
});

test("PGN is read as it is saved", () => {
  const pgn = '[White "Réti"]\n[constructor "x"]\n\n1. e4 {best} (1. d4 d5) 1... e5 $1 2. Nf3 1-0\n';
  for (const text of [pgn, `\ufeff${pgn.replaceAll("\n", "\r\n")}`]) {
    const board = new Board(KIWIPETE);
    board.loadPgn(text);
    assert.deepEqual(board.history(), ["e4", "e5", "Nf3"]);
    assert.deepEqual(board.getHeaders(), {
      ...new Chess().getHeaders(),
      White: "Réti",
      Result: "1-0",
      constructor: "x",
    });
  }
  assert.deepEqual(new Board(KIWIPETE).getHeaders(), new Chess(KIWIPETE).getHeaders());
});

test("a call that throws leaves the board as it was", () => {
  const board = new Board();
  board.move("e4");
  const before = board.fen();
  assert.throws(() => board.loadPgn("1. d4 d5\n2. Ke3"), /line 2: move 2. 'Ke3': illegal move/);
  assert.throws(() => board.loadPgn("1. d4 1-0\n\n1. c4 0-1"), /line 3: expected one game/);
  assert.throws(() => board.load("8/8/8/8/8/8/8/8 w - - 0 1"), /Invalid FEN.*king/);
  assert.throws(() => board.move("Nf3"), /Invalid move "Nf3": no such knight reaches f3/);
  assert.deepEqual([board.fen(), board.history(), board.move("e5").before], [before, ["e4"], before]);
});

test("perft gives the published counts, in both modes", () => {
  const counts = [
    [undefined, 5, 4865609],
    [KIWIPETE, 4, 4085603],
    [STARTS[2], 6, 11030083],
    [STARTS[3], 4, 422333],
    ["bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326672],
    [KIWIPETE, 0, 1],
  ];
  for (const [fen, depth, leaves] of counts) {
    for (const reuse of [true, false]) assert.equal(new Board(fen).perft(depth, { reuse }), leaves);
  }
});

test("a board is edited, and writes a game that reads again", () => {
  const board = new Board("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9");
  assert.ok(board.setCastlingRights("b", { q: false }));
  assert.deepEqual(
    [board.getCastlingRights("b"), board.getCastlingRights("w").q],
    [{ k: true, q: false }, true],
  );
  board.move("Nf3");
  board.setComment("out");
  const copy = new Board();
  copy.loadPgn(board.pgn(), { strict: true });
  assert.deepEqual([copy.hash(), copy.getComment()], [board.hash(), "out"]);
  assert.equal(new Board("8/8/8/3N4/8/8/8/8", { skipValidation: true }).move("Nf6").lan, "d5f6");
});
