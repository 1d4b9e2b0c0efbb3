"""The boards of `knightmoves.as_chess`, beside those of python-chess."""

import copy
import pickle
import random

import chess
import chess.polyglot
import numpy as np
import pytest
from knightmoves import _chess as ours
from knightmoves._chess import polyglot

LIBRARIES = [(ours, polyglot), (chess, chess.polyglot)]

# `m` is the library, `p` its polyglot, `b` a board, `s` a square and `c` a color.
QUESTIONS = [
    "list(b.legal_moves), list(b.pseudo_legal_moves), b.legal_moves.count(), b.status(), b.outcome(claim_draw=True)",
    "list(b.generate_legal_captures()), list(b.generate_castling_moves()), list(b.generate_legal_ep())",
    "list(b.generate_legal_moves(m.BB_RANKS[s // 8], m.BB_LIGHT_SQUARES)), list(b.generate_pseudo_legal_ep())",
    "[(b.is_into_check(x), b.is_irreversible(x), b.xboard(x), b.uci(x, chess960=c)) for x in b.pseudo_legal_moves]",
    "[(b.san(x), b.lan(x), b.parse_san(b.san(x)), b.gives_checkmate(x)) for x in b.legal_moves]",
    "b.fen(en_passant='fen', promoted=True), b.shredder_fen(en_passant='xfen'), b.ep_square, b.castling_rights",
    "b.piece_map(), b.attackers(c, s, b.pawns), b.pin(c, s), b.king(c), b.has_chess960_castling_rights()",
    "b.unicode(borders=c, orientation=c), b.chess960_pos(), b.mirror(), b.transform(m.rotate_90).board_fen()",
    "p.zobrist_hash(b), p.ZobristHasher(p.POLYGLOT_RANDOM_ARRAY[::-1])(b), b._transposition_key()",
    "m.Board.from_epd(b.epd({'bm': list(b.legal_moves)[:2], 'id': 'a; \"b\"\\n', 'ce': -1.5}), chess960=b.chess960)",
]


def answers(question, boards, **names):
    pairs = zip(LIBRARIES, boards, strict=True)
    return [repr(eval(question, {"m": m, "p": p, "b": b, **names})) for (m, p), b in pairs]


def edited(board, square, kind):
    """With no king, with the other side to move, or with a piece added."""
    board = board.copy(stack=False)
    if kind == 0:
        board.remove_piece_at(board.king(square % 2 == 0))
    elif kind == 1:
        board.turn, board.ep_square = not board.turn, None
    elif board.piece_at(square) is None and square != board.ep_square:
        board.set_piece_at(square, chess.Piece(chess.KNIGHT, board.turn))
    return board


@pytest.mark.parametrize("start", [None, 518, 0, 333, 959])
def test_valid_and_invalid_boards_give_the_same_answers(start):
    rng = random.Random(str(start))
    boards = [m.Board() if start is None else m.Board.from_chess960_pos(start) for m, _ in LIBRARIES]
    while not boards[1].is_game_over() and boards[1].ply() < 160:
        names = {"s": rng.randrange(64), "c": rng.random() < 0.5}
        kind = rng.randrange(3)
        for asked in (boards, [edited(board, names["s"], kind) for board in boards]):
            for question in rng.sample(QUESTIONS, 3):
                got, want = answers(question, asked, **names)
                assert got == want, (question, asked[1].fen())
        move = rng.choice(list(boards[1].legal_moves))
        for board in boards:
            board.push(move)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/8/8/8/8/8 w - - 0 1",
        "P3k3/8/8/8/8/8/8/3KK3 w K e6 0 1",
        "4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w - - 0 1",
        "4k3/2N3N1/8/8/8/8/8/4K3 b - - 0 1",
        "R3k2R/8/8/8/8/8/8/4K3 b - - 0 1",
        "4k3/8/8/8/3Pp3/8/8/K3R2B w - - 0 1",
        "8/8/8/k6R/3P4/8/8/K7 b - d3 0 1",
        "8/8/7k/8/3P4/8/8/K1B5 b - d3 0 1",
    ],
)
def test_faults_have_their_names(fen):
    assert repr(ours.Board(fen).status()) == repr(chess.Board(fen).status())


@pytest.mark.parametrize(
    "text", ["Nf3", "nf3", "Ng1f3", "g1f3", "e2-e4", "e4!", "Pe4", "e5", "O-O", "--", "", "Nd2"]
)
def test_san_and_uci_are_as_strict(text):
    def outcome(read):
        try:
            return read(text).uci()
        except ValueError as error:
            return type(error).__name__

    got, want = ([outcome(m.Board().parse_san), outcome(m.Board().parse_uci)] for m, _ in LIBRARIES)
    assert got == want


def test_masks_and_squares_move_alike():
    rng = random.Random(1)
    for name in dir(chess):
        if name.startswith(("flip_", "rotate_", "shift_")):
            mask = rng.getrandbits(64)
            assert getattr(ours, name)(mask) == getattr(chess, name)(mask), name
        elif name.startswith(("square_flip", "square_rotate")):
            assert list(map(getattr(ours, name), range(64))) == list(map(getattr(chess, name), range(64))), (
                name
            )


def test_a_move_that_would_corrupt_the_board_is_refused():
    board = ours.Board()
    with pytest.raises(ours.IllegalMoveError):
        board.push(ours.Move.from_uci("a1a8"))
    assert board == ours.Board()


def test_moves_and_the_stack_are_live():
    board = ours.Board()
    moves, stack = board.legal_moves, board.move_stack
    move = board.push_san("e4")
    assert (stack, next(iter(moves)).uci(), move in moves) == ([move], "g8h6", False)
    board.pop()
    assert stack == [] and move in moves


def test_a_shared_move_cannot_be_changed_but_its_copy_can():
    move = next(iter(ours.Board().legal_moves))
    with pytest.raises(AttributeError, match="copy"):
        move.promotion = ours.QUEEN
    own = copy.copy(move)
    own.promotion = ours.QUEEN
    assert (move.uci(), own.uci()) == ("g1h3", "g1h3q")


def test_a_subclass_has_its_own_methods_called():
    def calls(library):
        seen = []

        class Watched(library.Board):
            def push(self, move):
                seen.append(move.uci())
                super().push(move)

            def generate_legal_moves(self, *masks):
                seen.append("generate")
                return (move for move in super().generate_legal_moves(*masks) if move.from_square > 7)

        board = Watched()
        board.push_uci("e2e4")
        return seen, len(list(board.copy().legal_moves)), board.san(library.Move(52, 36))

    assert calls(ours) == calls(chess)


def test_a_subclass_sets_its_own_start_and_end():
    def calls(library):
        seen = []

        class Race(library.Board):
            def reset(self):
                seen.append("reset")
                super().reset()

            def clear(self):
                seen.append("clear")
                super().clear()

            def outcome(self, *, claim_draw=False):
                return library.Outcome(library.Termination.VARIANT_WIN, True) if self.move_stack else None

        board = Race()
        before = board.is_game_over()
        board.push_san("e4")
        return before, board.is_game_over(), board.fen(), Race(None).fen(), seen

    assert calls(ours) == calls(chess)


def test_the_parts_of_squares_take_arrays_and_legal_moves_are_copied():
    squares = np.arange(64)
    assert ours.square_file(squares).tolist() == [chess.square_file(square) for square in range(64)]
    assert ours.square_rank(squares).tolist() == [chess.square_rank(square) for square in range(64)]
    board = ours.Board()
    assert list(copy.deepcopy(board.legal_moves)) == list(board.legal_moves)


def test_a_pickle_keeps_edits_and_what_no_fen_says():
    board = ours.Board("4k3/P7/8/8/8/8/4P3/4K2r w KQ - 0 1")
    for uci in ["a7a8q", "0000", "e2e4"]:
        board.push(ours.Move.from_uci(uci))
    board.turn = ours.WHITE
    board.push(ours.Move.from_uci("a8a1"))
    other = pickle.loads(pickle.dumps(board))
    while board.move_stack:
        assert other.pop() == board.pop()
        assert (other, other._written(), other.promoted) == (board, board._written(), board.promoted)


def test_a_book_gives_the_same_moves(tmp_path):
    board = chess.Board("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    key = chess.polyglot.zobrist_hash(board)
    # Castling, a rook's move, one that is illegal, and one that has been deleted.
    entries = [(1, 1, 1), (key, 4 << 6 | 7, 2), (key, 7 << 6 | 15, 5), (key, 63, 9), (key, 7 << 6 | 23, 0)]
    (tmp_path / "book").write_bytes(b"".join(polyglot.ENTRY_STRUCT.pack(*entry, 0) for entry in entries))

    def read(library, books):
        position = library.Board(board.fen())
        with books.open_reader(tmp_path / "book") as book:
            ways = (book.choice, book.weighted_choice)
            drawn = [way(position, random=random.Random(seed)) for way in ways for seed in range(9)]
            found = book.find(position), book.get(library.Board()), list(book.find_all(key, minimum_weight=0))
            return repr((list(book), drawn, found))

    assert read(*LIBRARIES[0]) == read(*LIBRARIES[1])
    (tmp_path / "book").write_bytes(b"short")
    with pytest.raises(OSError, match="16 bytes"):
        polyglot.open_reader(tmp_path / "book")


def test_fifty_moves_can_be_claimed_with_a_move_that_would_mate():
    # White's only move that is no capture is Nc7, which mates.
    fen = "kr6/pp6/N7/2p5/1p6/8/5q2/7K w - - 99 70"
    assert ours.Board(fen).can_claim_fifty_moves() and chess.Board(fen).can_claim_fifty_moves()
