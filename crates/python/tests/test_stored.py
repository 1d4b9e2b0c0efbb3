"""What a release has pickled opens in every later one."""

import pickle
from pathlib import Path

import knightmoves
import pytest
from knightmoves import Move, Outcome, Piece, SquareSet, Termination

# One object of each kind that can be pickled, as version 2 wrote it.
STORED = pickle.loads((Path(__file__).parent / "stored" / "version-2.pickle").read_bytes())


@pytest.mark.parametrize(
    ("name", "fen", "moves", "chess960"),
    [
        (
            "board",
            "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 3",
            "e2e4 a7a6 e4e5 d7d5",
            False,
        ),
        ("shredder", "1r2k1r1/8/8/8/8/8/8/R3K1R1 b Ggb - 1 1", "b1a1", True),
        ("chess960", "bbqnnrkr/pppppppp/8/8/8/6P1/PPPPPP1P/BBQNNRKR b KQkq - 0 1", "g2g3", True),
        ("edited", "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 1", "e2e4 d2d4", False),
        ("invalid", "8/8/8/8/3q4/8/8/8 w - - 0 1", "", False),
    ],
)
def test_boards_open(name, fen, moves, chess960):
    board = STORED[name]
    assert (board.fen(), [move.uci() for move in board.move_stack], board.chess960) == (
        fen,
        moves.split(),
        chess960,
    )


def test_values_open():
    assert (STORED["move"], STORED["null"]) == (Move.from_uci("a7a8q"), Move.null())
    assert (STORED["piece"], STORED["squares"]) == (Piece.from_symbol("n"), SquareSet([1, 63]))
    assert STORED["outcome"] == Outcome(Termination.CHECKMATE, knightmoves.BLACK)
    assert STORED["termination"] is Termination.STALEMATE


def test_answers_open():
    assert (STORED["route"], STORED["tour"], STORED["tour"].optimal) == (
        ["a1", "b3"],
        ["a1", "b3", "a1"],
        True,
    )
    assert (STORED["map"][1], STORED["shuffle"]) == ([3, None, 1], [("a1", "c2")])


def test_errors_open():
    kinds = [type(STORED[name]).__name__ for name in ["illegal", "invalid_move", "ambiguous", "limit"]]
    assert kinds == ["IllegalMoveError", "InvalidMoveError", "AmbiguousMoveError", "SearchLimitError"]
