import doctest
import inspect
import pickle
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import chess
import knightmoves
import knightmoves._chess.pgn
import numpy as np
import pytest
from knightmoves import (
    _chess,
    count_routes,
    distance,
    distance_map,
    distances,
    pgn,
    polyglot,
    route,
    routes,
    shuffle,
    tour,
)


def test_distances_agree_with_python_chess():
    expected = [[chess.square_knight_distance(a, b) for b in range(64)] for a in range(64)]
    assert [[distance(a, chess.square_name(b)) for b in range(64)] for a in range(64)] == expected
    for dtype in [np.uint8, np.int32, np.uint64, ">i8"]:
        squares = np.arange(64).astype(dtype)
        assert distances(squares[:, None], squares).tolist() == expected
    assert distances(np.arange(128)[::2] // 2, np.arange(128)[:, None] % 64).tolist() == expected * 2
    assert distances([0, 0], [1, 9], piece="bishop").tolist() == [-1, 1]
    assert distances([], []).shape == (0,)


def test_squares_come_back_as_they_were_spelled():
    assert route("A1", (2, 1)) == ["a1", "c2"]
    assert route((1, 1), "c2", origin=1) == [(1, 1), (3, 2)]
    assert route(np.int64(0), 10) == [0, 10]
    assert route("a1", "-1,-2", board="infinite") == ["0,0", "-1,-2"]


@pytest.mark.parametrize(
    "text",
    ["c3,d4", "c3; D4", "(2, 2) (3,3)", "(2,2)(3,3)", "2,2,3,3", "2,\n2\v3,3\n", "002,002\u2003003,003"],
)
def test_one_text_is_a_list_of_squares(text):
    assert distance_map("a1", block=text) == distance_map("a1", block=[(2, 2), (3, 3)])
    assert tour(text).moves == 4 and tour(text)._repr_svg_()


def test_rules_as_keywords(tmp_path):
    assert distance("a1", "b2", block="b3,c2") is route("a1", "b2", block=[(1, 2), 10]) is None
    assert list(routes("a1", "b2", block="1,2 2,1")) == [] and distance("a1", "b2", block=None) == 4
    assert distance("a1", "b4", piece=(3, 1), board=(2, 4)) == 1
    assert distance("h8", "g8", fen="8/8/8/3q4/8/8/8/8", piece="knight", safe=True) is None
    assert count_routes((0, 0), (85, 85), board=86) == 42262219681415275696
    (tmp_path / "grid").write_text("..#\r\n...\r\n")
    for grid in ["..#\n...", ["..#", "..."], ["..#\n", "...\n"], tmp_path / "grid"]:
        assert distance_map("a1", grid=grid, piece="king") == [[1, 1, None], [0, 1, 2]]


def test_tours_and_shuffles():
    assert tour(range(64)).moves == 64 and tour("a1 h8 d4", open=True).moves == 6
    assert tour("a1 b2", board=3) is None and shuffle("n1n/3/N1N", "n1N/3/N1n") is None
    cut_short = tour([(x * 21, y * 100) for x in range(21) for y in range(3)], board=1000, time_limit=0)
    assert not cut_short.optimal and cut_short.lower_bound < cut_short.moves
    assert shuffle("3/N2", "2N/3") == [("a1", "c2")]
    with pytest.raises(knightmoves.SearchLimitError, match="50 states"):
        shuffle("nnn/3/3/NNN", "NNN/3/3/nnn", max_states=50)


@pytest.mark.parametrize(
    ("call", "naming"),
    [
        (lambda: distance("a1", "i9"), "i9 is off the 8x8 board"),
        (lambda: distance("a1", "x"), "'x'"),
        (lambda: distance("1,000", "a1"), "thousands"),
        (lambda: distance("a1", "b2", block="c3 1,000"), "'1,000'.*thousands"),
        (lambda: tour("1,1-3,3", board="infinite"), "ranges"),
        (lambda: distance("a1", "b2", board=3, grid="..\n.."), "size"),
        (lambda: distance(64, 0), "63"),
        (lambda: distance((0, 0), (10**30, 0), board="infinite"), "10\\^18"),
        (lambda: distance("a1", "b2", piece="dragon"), "dragon"),
        (lambda: distance("a1", "b2", board=0), "board"),
        (lambda: distance("a1", "b2", safe=True), "fen"),
        (lambda: routes("a1", "b2", block="a1"), "a1 is blocked"),
        (lambda: distance_map("a1", grid="..\n."), "line 2"),
        (lambda: distance("a1", "b2", block=(2, 1)), "for one square"),
        (lambda: distance("a1", "c1", grid="maze.txt"), "Path"),
        (lambda: distances([0, -1], 0), "pair 1"),
        (lambda: distances([0.5], 0), "whole numbers"),
        (lambda: distances([0], [1], block="a1"), "a1 is blocked"),
        (lambda: tour([]), "64"),
        (lambda: tour("a1 h8", time_limit=-1), "time_limit"),
        (lambda: shuffle("N1", "P1"), "pawns"),
    ],
)
def test_bad_input_names_its_cause(call, naming):
    with pytest.raises(ValueError, match=naming):
        call()


@pytest.mark.parametrize("square", [b"e2", bytearray(b"e2"), True, None, 1.0])
def test_other_types_are_not_squares(square):
    with pytest.raises(TypeError, match="a square is"):
        distance(square, (0, 0), board=200)


def test_a_stored_pickle_opens():
    assert pickle.dumps(route("a1", "b3"), 0).count(b"cknightmoves\nRoute\n") == 1
    stored = b"\x80\x02cknightmoves\nTour\n)\x81(Va1\nVb3\nVa1\ne}Vlower_bound\nK\x02sb."
    assert pickle.loads(stored) == ["a1", "b3", "a1"] and pickle.loads(stored).optimal


def test_an_unknown_rule_is_refused():
    with pytest.raises(TypeError, match="blocks"):
        distance("a1", "b2", blocks="c2")


def test_answers_draw_themselves_and_pickle():
    for answer in [
        route("a1", "h8"),
        tour("a1 h8"),
        distance_map("d4"),
        shuffle("3/N2", "2N/3"),
        knightmoves.Board(),
    ]:
        assert ElementTree.fromstring(answer._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
        assert pickle.loads(pickle.dumps(answer)) == answer


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize(
    "call",
    [
        "Board().perft(30)",
        "tour([(x * 2100, y * 14700) for x in range(21) for y in range(3)], board='infinite')",
        "shuffle('QRBNKBRQ/8/8/8/8/8/8/qrbnkbrq', 'qrbnkbrq/8/8/8/8/8/8/QRBNKBRQ')",
        "count_routes((0, 0), (5000, 0), piece='king', board='infinite')",
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(call):
    # The other thread can only speak once the call has let go of the GIL.
    program = f"""
import signal, threading
from knightmoves import *
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.1, print, ["running"], dict(flush=True)).start()
{call}
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        try:
            assert child.stdout.readline() == b"running\n"
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()


def examples_in(name, text, module=knightmoves):
    """The number of examples in a text, which must all pass."""
    examples = doctest.DocTestParser().get_doctest(
        text or "", vars(knightmoves) | vars(module), name, None, 0
    )
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.failed == 0, name
    return outcome.attempted


def test_the_examples_run():
    manual = Path(__file__).parents[3] / "docs/python.md"
    assert examples_in("manual", manual.read_text().replace("```", "")) > 0
    assert examples_in("package", knightmoves.__doc__) > 0
    names = [name for name in knightmoves.__all__ if callable(getattr(knightmoves, name))]
    counts = {name: examples_in(name, getattr(knightmoves, name).__doc__) for name in names}
    for holder in [pgn, polyglot, _chess.Board, _chess.pgn.Game, pgn.Headers, pgn.Comment, pgn.TimeControl]:
        assert examples_in(holder.__name__, holder.__doc__, inspect.getmodule(holder)) > 0
    entry_points = [
        "Board",
        "count_routes",
        "distance",
        "distance_map",
        "distances",
        "route",
        "routes",
        "shuffle",
        "tour",
    ]
    assert [name for name in entry_points if not counts[name]] == []


def test_a_grid_as_an_array_keeps_every_row():
    assert distance_map("a1", grid=np.array([["1"], ["0"]]), walls="1", piece="king") == [[None], [0]]


def test_a_matrix_counts_rows_from_the_top():
    rules = {"grid": ["..#", "..."], "piece": "wazir", "matrix": True}
    assert knightmoves.route((0, 1), (1, 2), **rules) == [(0, 1), (1, 1), (1, 2)]
    assert knightmoves.distances([(0, 0)], [(1, 2)], coordinates=True, **rules).tolist() == [3]
    pandas = pytest.importorskip("pandas")
    assert knightmoves.distance(pandas.Series({"row": 0, "col": 0}), "a1", **rules) == 1
    with pytest.raises(ValueError, match="the row comes first"):
        knightmoves.distance(pandas.Series({"x": 0, "y": 0}), "a1", **rules)
