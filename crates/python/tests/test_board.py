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
        (lambda: Move.from_uci("e7e8k"), "invalid"),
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
    assert Board() != Board(chess960=True)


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
