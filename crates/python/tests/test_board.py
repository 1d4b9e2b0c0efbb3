import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import chess
import knightmoves
import pytest
from knightmoves import Board, Move


@pytest.mark.parametrize("chess960", [False, True])
def test_random_games_agree_with_python_chess(chess960):
    rng = random.Random(1)
    for _ in range(15):
        oracle = chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()
        board = Board(oracle.fen(), chess960=chess960)
        while not oracle.is_game_over() and oracle.ply() < 200:
            moves = {move.uci(): oracle.san(move) for move in oracle.legal_moves}
            assert {move.uci(): board.san(move) for move in board.legal_moves} == moves
            uci = rng.choice(sorted(moves))
            if rng.random() < 0.5:
                board.push_uci(uci)
            else:
                board.push(chess.Move.from_uci(uci))
            oracle.push_uci(uci)
            assert (board.fen(), board.turn) == (oracle.fen(), oracle.turn)
            for name in [
                "check",
                "checkmate",
                "stalemate",
                "insufficient_material",
                "repetition",
                "fifty_moves",
            ]:
                assert getattr(board, f"is_{name}")() == getattr(oracle, f"is_{name}")()
        while oracle.move_stack:
            assert (board.pop().uci(), board.fen()) == (oracle.pop().uci(), oracle.fen())


def test_a_refused_move_says_why_and_changes_nothing():
    board = Board("4k3/8/8/8/8/8/4K3/R6R w - - 0 1")
    for san, error in [
        ("Rd1", knightmoves.AmbiguousMoveError),
        ("Qd1", knightmoves.IllegalMoveError),
        ("??", knightmoves.InvalidMoveError),
    ]:
        with pytest.raises(error) as raised:
            board.push_san(san)
        assert isinstance(raised.value, ValueError) and san in str(raised.value)
    with pytest.raises(knightmoves.IllegalMoveError):
        board.push(Move(0, 63))
    with pytest.raises(TypeError, match="push_san"):
        board.push("Rad1")
    with pytest.raises(IndexError):
        board.pop()
    assert Move.from_uci("a1d1") in board.legal_moves and Move(0, 63) not in board.legal_moves


@pytest.mark.parametrize(
    ("call", "naming"),
    [
        (lambda: Board("8/8"), "8 ranks"),
        (lambda: Board("4k3/8/8/8/8/8/8/4KR2 w K -"), "chess960=True"),
        (lambda: Board().perft(65), "64"),
        (lambda: Board().perft(-1), "depth"),
        (lambda: Board().perft(1, threads=0), "threads"),
        (lambda: Board().perft(10**40), "64"),
        (lambda: Board().perft(1, hash_mb=-(10**40)), "hash_mb"),
        (lambda: Move(64, 0), "63"),
        (lambda: Move(10**40, 0), "63"),
        (lambda: Move.from_uci("e7e8x"), "invalid"),
    ],
)
def test_bad_input_names_its_cause(call, naming):
    with pytest.raises(ValueError, match=naming):
        call()


def test_wrong_types_are_not_misread():
    for call in [lambda: Board(None), lambda: "e2e4" in Board().legal_moves]:
        with pytest.raises(TypeError):
            call()


def test_equality_ignores_how_rights_were_spelled():
    board = Board("4k3/8/8/8/8/8/8/1R2K3 w B -")
    assert board == eval(repr(board)) == Board("4k3/8/8/8/8/8/8/1R2K3 w Q -", chess960=True)


def test_a_board_can_move_while_it_is_counted():
    board = Board()
    with ThreadPoolExecutor() as pool:
        counting = pool.submit(board.perft, 6)
        while not counting.done():
            board.push_san("e4")
            board.pop()
    assert counting.result() in (119060324, 309478263)


def test_perft():
    assert [Board().perft(depth) for depth in range(5)] == [1, 20, 400, 8902, 197281]
    assert Board().perft(5, threads=3, hash_mb=1) == 4865609


def test_copies_keep_their_moves():
    board = Board()
    move = board.push_san("e4")
    for other in [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]:
        assert other == board and other.pop() == pickle.loads(pickle.dumps(move)) and other == Board()
    assert board.move_stack == [move]


def test_a_stored_pickle_opens():
    stored = b"cknightmoves\n_replay\n(V4k3/8/8/8/8/8/8/4K2R w K - 0 1\nI01\n(lVe1h1\natR."
    assert pickle.loads(stored).fen() == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"


def test_moves_pickle_under_every_protocol():
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        for move in [Move.from_uci("b7b8q"), Move.null()]:
            assert pickle.loads(pickle.dumps(move, protocol)) == move
    stored = b"\x80\x02cknightmoves\nMove\nq\x00K\x0cK\x1cN\x87q\x01\x81q\x02."
    assert pickle.loads(stored) == Move.from_uci("e2e4")


def test_a_stored_pickle_of_an_edited_board_opens():
    stored = (
        b"cknightmoves\n_restore\n(cknightmoves\nBoard\nI00\n"
        b"(l(V4k3/8/8/8/8/8/8/4K2R w K - 0 1\nVe1g1\ntaV8/8/8/8/8/8/8/5RK1 b - - 1 1\ntR."
    )
    board = pickle.loads(stored)
    assert not board.is_valid() and board.pop().uci() == "e1g1" and board.is_valid()


class Annotated(Board):
    def __init__(self, note="none"):
        super().__init__()
        self.notes = [note]


def test_a_subclass_survives_copies_and_pickles():
    board = Annotated("sharp")
    board.push_san("e4")
    board.turn = knightmoves.WHITE
    board.push_san("d4")
    for other in [board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]:
        assert (type(other), other.notes, other.move_stack) == (Annotated, ["sharp"], board.move_stack)
        assert other == board and other.root() == Board()
    assert type(Annotated.empty()) is type(board.mirror()) is Annotated
    assert board.copy(stack=1).root().piece_at(knightmoves.E4)


@pytest.mark.parametrize("fen", ["4k3/8/8/8/8/8/8/1R2K3 w B -", "4k3/8/8/8/8/8/8/1R2K3 w Q -"])
def test_a_pickle_keeps_the_spelling_of_rights(fen):
    board = Board(fen, chess960="Q" in fen)
    board.push_san("O-O-O")
    other = pickle.loads(pickle.dumps(board))
    assert other == board and other.root().fen() == board.root().fen()


def test_an_invalid_board_has_pieces_but_no_moves():
    board = Board.empty()
    board.set_piece_at(knightmoves.A1, knightmoves.Piece.from_symbol("N"))
    assert list(board.attacks(knightmoves.A1)) == [knightmoves.C2, knightmoves.B3]
    assert (board.fen(), board.king(knightmoves.WHITE)) == ("8/8/8/8/8/8/8/N7 w - - 0 1", None)
    for call in [lambda: board.legal_moves, board.outcome, board.is_checkmate, lambda: board.push_san("Nb3")]:
        with pytest.raises(ValueError, match="one king"):
            call()


def test_turning_the_turn_over_and_back_loses_nothing():
    board = Board()
    for san in ["e4", "a6", "e5", "d5"]:
        board.push_san(san)
    before = board.copy()
    board.turn = not board.turn
    assert board.legal_moves.count() == 26
    board.turn = not board.turn
    assert (board, board.ep_square, board.move_stack) == (before, knightmoves.D6, before.move_stack)


def test_rights_follow_the_pieces():
    board = Board()
    board.remove_piece_at(knightmoves.H1)
    assert board.castling_xfen() == "Qkq" and board.is_valid()
    board.set_castling_fen("k")
    assert board.castling_rights == knightmoves.BB_H8


def test_a_null_move_passes_unless_in_check():
    board = Board()
    assert not board.push_san("--") and board.pop() == Move.from_uci("0000") == Move.null()
    board.push(chess.Move.null())
    assert board.turn == knightmoves.BLACK and not board.is_legal(Move.null())
    with pytest.raises(knightmoves.IllegalMoveError, match="in check"):
        Board("4k3/8/8/8/8/8/8/4K2r w").push(Move.null())
    with pytest.raises(knightmoves.IllegalMoveError, match="pinned"):
        Board("4k3/8/8/b7/8/8/3N4/4K3 w").push_san("Nf3")


# Each is asked of both boards: `b` is the board, `m` a legal move, `s` a square and `c` a color.
QUESTIONS = [
    "str(b), b.unicode(), b.epd(), b.ply(), b.castling_xfen(), b.castling_rights, b.mirror().fen()",
    "[(s, str(piece)) for s, piece in b.piece_map().items()], b.king(c), b.occupied_co[c], b.rooks",
    "int(b.attacks(s)), int(b.attackers(c, s)), int(b.pin(c, s)), b.is_pinned(c, s), int(b.checkers())",
    "b.has_kingside_castling_rights(c), b.has_queenside_castling_rights(c), b.has_insufficient_material(c)",
    "b.lan(m), b.uci(m), b.is_capture(m), b.is_kingside_castling(m), b.is_zeroing(m), b.gives_check(m)",
    "b.find_move(m.from_square, m.to_square).uci(), sorted(map(str, b.generate_legal_captures()))",
    "b.result(claim_draw=True), b.root().variation_san(b.move_stack), b.copy(stack=3).root().fen()",
]


def test_answers_agree_with_python_chess():
    rng = random.Random(2)
    for number in [518, 518, 0, 959]:
        fen = chess.Board.from_chess960_pos(number).fen()
        ours, theirs = (module.Board(fen, chess960=number != 518) for module in (knightmoves, chess))
        while not theirs.is_game_over() and theirs.ply() < 150:
            move = rng.choice(sorted(ours.legal_moves, key=str))
            names = {"m": move, "s": rng.randrange(64), "c": rng.random() < 0.5}
            for question in QUESTIONS:
                assert eval(question, {"b": ours, **names}) == eval(question, {"b": theirs, **names})
            ours.push(move)
            theirs.push(move)


def test_constants_and_sets_agree_with_python_chess():
    shared = [name for name in knightmoves.__all__ if name.isupper() and hasattr(chess, name)]
    assert len(shared) > 170
    for name in set(shared) - {"SAN_REGEX", "FEN_CASTLING_REGEX"}:
        ours, theirs = getattr(knightmoves, name), getattr(chess, name)
        assert list(ours) == list(theirs) if isinstance(ours, list) else ours == theirs, name
    rng = random.Random(3)
    for _ in range(100):
        names = {"a": rng.getrandbits(64), "b": rng.sample(range(64), 9), "s": rng.randrange(64)}
        question = (
            "[int(x) for x in (S(a) | b, S(a) & S(b), S(a) - b, S(a) ^ b, ~S(a), S(a) << 9, S(a).mirror())],"
            "list(reversed(S(b))), s in S(a), len(S(a)), S(b).issubset(a), str(S(a)), S(a).pop(),"
            "int(S.ray(s, b[0])), int(S.between(s, b[0])), repr(S(a)).lower(), S(b) == S(b).mask"
        )
        ours, theirs = (eval(question, {"S": module.SquareSet, **names}) for module in (knightmoves, chess))
        assert ours == theirs


def test_a_listed_move_is_checked_once_the_board_has_changed():
    board = Board()
    first = next(iter(board.legal_moves))
    board.remove_piece_at(first.from_square)
    with pytest.raises(knightmoves.IllegalMoveError):
        board.push(first)


def test_edits_lose_nothing():
    board = Board.empty()
    board.castling_rights = knightmoves.BB_H1
    board.set_board_fen("4k3/8/8/8/8/8/8/4K2R")
    assert board.castling_xfen() == "K"
    board = Board()
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"]:
        board.push_san(san)
    board.halfmove_clock = 0
    assert board.is_repetition(2)
    board.chess960 = True
    board.pop()
    assert board.chess960
