"""Arrays, data frames and other collections are read as their user meant, or refused."""

import copy
import pickle
from collections import UserDict
from functools import partial

import chess
import numpy as np
import pandas as pd
import pytest
from knightmoves import distance, distance_map, distances, route, shuffle, tour


class Index:
    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


@pytest.mark.parametrize("origin", [0, 1])
@pytest.mark.parametrize(
    "rules",
    [
        {"piece": "bishop"},
        {"board": "infinite"},
        {"board": 20, "piece": "king"},
        {"board": 20, "piece": "camel"},
        {"board": 20, "block": [(9, 9), (9, 8), (8, 9)]},
    ],
)
def test_coordinates_agree_with_single_questions(rules, origin):
    random = np.random.default_rng(1)
    starts, targets = random.integers(8, size=(2, 12, 2)) + origin
    starts[:, 0] = np.minimum(starts[:, 0], 7)
    one = partial(distance, origin=origin, **rules)
    many = partial(distances, coordinates=True, origin=origin, **rules)
    expected = np.array([[-1 if one(a, b) is None else one(a, b) for b in targets] for a in starts])
    found = many(starts[:, None], targets)
    assert found.dtype == np.int64 and found.tolist() == expected.tolist()
    assert many(starts.astype(">u8"), np.asfortranarray(targets)).tolist() == expected.diagonal().tolist()
    assert many(starts, targets[0]).tolist() == expected[:, 0].tolist()
    assert many(starts[0], targets[0]).shape == () and many([], []).shape == (0,)
    # Enough for threads.
    assert (many(np.tile(starts, (300, 1))[:, None], targets) == np.tile(expected, (300, 1))).all()


def test_the_board_decides_what_the_numbers_are():
    numbers = distances([[0, 0]], [[1, 2]])
    assert numbers.dtype == np.int8 and numbers.tolist() == [[3, 2]]
    assert distances(np.uint64(0), 63).dtype == np.int8
    assert distances([[0, 0]], [[1, 2]], board=9).tolist() == [1]
    assert distances((0, 0), (2 * 10**17, 10**17), board="infinite") == 10**17
    assert distances((0, 0), [(1, 2), (2, 1)], board=9, block=[(1, 2)]).tolist() == [-1, 1]


@pytest.mark.parametrize("rules", [{}, {"block": [(5, 5)]}])
def test_the_first_bad_pair_is_named(rules):
    targets = np.ones((100_000, 2), int)
    targets[[70_000, 90_000]] = 0, 3
    with pytest.raises(ValueError, match=r"pair 70000, from \(1, 1\) to \(0, 3\): .*0,3.* off"):
        distances((1, 1), targets, board=20, origin=1, **rules)


def test_masks_are_kept():
    found = distances(np.ma.array([0, 99, 0], mask=[0, 1, 0]), np.ma.array([[9], [-5]], mask=[[0], [1]]))
    assert found.dtype == np.int8 and found.tolist() == [[4, None, 4], [None] * 3]
    targets = np.ma.masked_less([(1, 2), (-1, 2), (2, 4)], 0)
    assert distances((0, 0), targets, board=20, block=[(9, 9)]).tolist() == [1, None, 2]
    assert distances(np.ma.array(0, mask=True), 9).mask and distances(np.ma.array(0), 9) == 4
    assert route(np.ma.array([0, 0]), (1, 2)) == [(0, 0), (1, 2)]


def test_tables_are_read_by_row_and_series_by_position():
    stops = [(0, 0), (7, 7), (3, 3)]
    for table in [pd.DataFrame(stops), pd.DataFrame(stops, columns=["x", "y"], dtype="Int64")]:
        assert tour(table) == tour(stops)
        assert distance_map("b1", block=table) == distance_map("b1", block=stops)
        assert distances((0, 0), table, coordinates=True).tolist() == [0, 6, 2]
    assert tour(pd.DataFrame({"a1": ["c3", "h8"]})) == tour("c3 h8") == tour(pd.Series(["c3", "h8"], [1, 0]))
    for labels in [[1, 0], ["x", "y"], [7, 8]]:
        assert route(pd.Series([1, 2], labels), (0, 0)) == [(1, 2), (0, 0)]


def test_sets_and_mappings_pass_where_they_are_plain():
    assert tour({"a1", "h8", "d4"}).moves == 12 and tour(dict.fromkeys(["a1", "b3"]), open=True).moves == 1
    assert distance("a1", "b2", block={"b3", "c2"}) is None
    assert distance("d4", "e2", block=chess.Board().piece_map()) is None


def test_grids_from_arrays():
    walls = np.array([[0, 0, 1], [0, 0, 0]])
    drawn = np.where(walls, "#", ".")
    numbers = [walls, walls > 0, walls * 1.0, np.asfortranarray(walls), walls.tolist(), np.ma.array(walls)]
    characters = [drawn, drawn.astype("S"), np.array(["..#", "..."])]
    for grid in [*numbers, *characters, pd.DataFrame(walls), pd.DataFrame(drawn)]:
        assert distance_map("a1", grid=grid, piece="king") == [[1, 1, None], [0, 1, 2]]


def test_integers_are_taken_through_index():
    zero, one, two, nine = map(Index, [0, 1, 2, 9])
    assert distance(zero, nine) == distances([zero], [nine])[0] == 4
    assert distance((one, one), (two, two), board=nine, piece=(one, two), origin=one) == 4
    assert distance_map(zero, board=(two, one)) == distance_map(0, board=np.array([2, 1])) == [[0, None]]
    assert shuffle("3/N2", "2N/3", max_moves=one, max_states=Index(10**50)).moves == 1
    assert tour("a1 b3", time_limit=nine).moves == tour("a1 b3", time_limit=float("inf")).moves == 2


HIDDEN = np.ma.array([1, 2], mask=[0, 1])


@pytest.mark.parametrize(
    ("call", "naming"),
    [
        (lambda: distances([0, 1, 2], [3, 4, 5], board=9), "shape"),
        (lambda: distances(0, 1, board=9, coordinates=False), "8x8"),
        (lambda: distances((0, 0), [(0.5, 1)], board=9), "whole numbers"),
        (lambda: distances((0, 0), np.array([2**64 - 1, 0], np.uint64), board="infinite"), "10\\^18"),
        (lambda: distances((0, 0), [(0, 0), (-(10**30), 0)], board="infinite"), "pair 1.*10\\^18"),
        (lambda: distances([(0, 0), (1, 1)], (2, 2), board=9, block=[(1, 1)]), "pair 1.*blocked"),
        (lambda: distances(np.ma.array([99, 0, 64], mask=[1, 0, 0]), 0), "pair 2"),
        (lambda: distances([[HIDDEN]], 0), "masks"),
        (lambda: distances(pd.Series([1, None], dtype="Int64"), 0), "whole numbers"),
        (lambda: distances(pd.DataFrame({"y": [1], "x": [2]}), (0, 0), board=9), "rank first"),
        (lambda: distance(HIDDEN, 0), "masked"),
        (lambda: distance(np.ma.array(1, mask=True), 0), "masked"),
        (lambda: distance((0, np.ma.array(1, mask=True)), 0), "whole numbers"),
        (lambda: distance(0, 1, block=HIDDEN), "masked"),
        (lambda: distance(0, 1, board=np.ma.array(9, mask=True)), "board"),
        (lambda: distance(0, 1, grid=np.ma.array([[0, 0]], mask=[[0, 1]])), "masked"),
        (lambda: tour(np.ma.stack([HIDDEN, HIDDEN])), "masked"),
        (lambda: shuffle("3/N2", "2N/3", max_moves=np.ma.array(1, mask=True)), "masked"),
        (lambda: distance({0: 1, 1: 2}, 0), "mapping"),
        (lambda: distance(UserDict({0: 1, 1: 2}), 0), "mapping"),
        (lambda: distance({1, 2}, 0), "set"),
        (lambda: distance(pd.Series({"y": 1, "x": 2}), 0), "rank first"),
        (lambda: distance(pd.DataFrame([[3, 4], [5, 6]]), 0), "table"),
        (lambda: tour(pd.DataFrame(np.eye(3, dtype=int))), "column"),
        (lambda: tour(pd.DataFrame({"rank": [1], "file": [2]})), "rank first"),
        (lambda: tour({0: "a1", 1: "h8"}), "values"),
        (lambda: distance(0, 1, block={0: "c3"}), "keys"),
        (lambda: distance(0, 1, block=(Index(2), Index(1))), "for one square"),
        (lambda: distance(0, 1, grid=np.array([[0, 255]])), r"grid\[0, 1\] is 255"),
        (lambda: distance(0, 1, grid=np.array([[".", ""]])), "one character"),
        (lambda: distance(0, 1, grid=np.zeros(4)), "shape"),
        (lambda: tour("a1 h8", time_limit=10**400), "time_limit"),
        (lambda: tour("a1 h8", time_limit=-(10**400)), "time_limit"),
    ],
)
def test_what_could_be_misread_is_refused(call, naming):
    with pytest.raises(ValueError, match=naming):
        call()


def test_bytes_are_not_squares_and_a_set_is_not_rows():
    with pytest.raises(TypeError, match="bytes"):
        tour(b"12")
    with pytest.raises(TypeError, match="in order"):
        distance(0, 1, grid={"..", ".#"})


def test_svg():
    for answer in [route("a1", "h8"), tour("a1 h8"), distance_map("d4"), shuffle("3/N2", "2N/3")]:
        assert answer.svg() == answer._repr_svg_() and "<svg" in answer.svg()
        for twin in [copy.copy(answer), pickle.loads(pickle.dumps(answer))]:
            with pytest.raises(ValueError, match="unpickled"):
                twin.svg()
    with pytest.raises(ValueError, match="too large"):
        distance_map((0, 0), board=(5000, 5)).svg()
