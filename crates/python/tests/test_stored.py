"""What a release has pickled opens in every later one."""

import pickle
from pathlib import Path

import knightmoves
import pytest
from knightmoves import Move, Outcome, Piece, SquareSet, Termination, _chess


def stored(version):
    return pickle.loads((Path(__file__).parent / "stored" / f"version-{version}.pickle").read_bytes())


# One object of each kind that could be pickled then.
STORED = stored(2)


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


def test_version_3_opens():
    kept = stored(3)
    for name, kind in [("board", knightmoves.Board), ("lenient", _chess.Board)]:
        assert (type(kept[name]), kept[name].root().variation_san(kept[name].move_stack)) == (kind, "1. e4")
    assert (kept["lenient"].ep_square, kept["base"]) == (knightmoves.E3, _chess.BaseBoard())
    for game in (kept["game"], kept["node"].game()):
        assert str(game).endswith('[A "b"]\n\n1. e4 $1 { c } ( { d } 1. d4 ) 1... e5 *')
    assert (type(kept["game"]), kept["node"].san()) == (knightmoves.pgn.Game, "d4")
    assert kept["positions"].moves().tolist() == [[12, 28, 0], [52, 36, 0], [-1, -1, -1]]
    assert (len(kept["parts"]), kept["parts"].left()) == (20, 10)
    assert kept["values"] == [
        Move.from_uci("a7a8q"),
        Piece.from_symbol("n"),
        SquareSet([1, 63]),
        knightmoves.STATUS_MISSING_KING,
        knightmoves.pgn.Arrow(0, 9),
        knightmoves.pgn.Comment("a", clock=1),
        knightmoves.pgn.TimeControl.from_pgn("60+1"),
    ]


def test_squares_of_version_2_open_in_the_oldest_protocol():
    kept = b"ccopy_reg\n_reconstructor\n(cknightmoves\nSquareSet\nc__builtin__\nobject\nNtR(dVmask\nI6\nsb."
    assert (type(pickle.loads(kept)), pickle.loads(kept)) == (SquareSet, SquareSet([1, 2]))
