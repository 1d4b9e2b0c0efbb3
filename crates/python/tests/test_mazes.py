"""Grids, marks, whole tours and the styles of pictures."""

import knightmoves as km
import numpy as np
import pytest

MARKED = "E.......S\n.........\n....E....\n.........\nS........\n"


def test_walls_that_are_in_doubt_must_be_named():
    grid = "KOO\nOOX\nFOO"
    with pytest.raises(ValueError, match="name the blocked characters as walls"):
        km.distance("K", "F", grid=grid)
    assert km.distance("K", "F", grid=grid, walls="#") == 2
    assert km.distance("K", "F", grid=grid, walls="X") == 6
    assert km.distance("a3", "a1", grid="3 3\n0 0 0\n0 0 1\n0 0 0", walls="1") == 6
    assert km.distance("a3", "a1", grid=np.array([list(row) for row in grid.split()]), walls="X") == 6


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"walls": "X"}, "needs a grid"),
        ({"grid": np.zeros((3, 3)), "walls": "1"}, "for characters"),
        ({"grid": "..*\n..."}, "as walls"),
        ({"grid": MARKED}, "marked 'Z'"),
    ],
)
def test_faults_are_named(rules, message):
    with pytest.raises(ValueError, match=message):
        km.distance("a1", "Z", **rules)


def test_marks_stand_for_their_nearest_squares():
    rules = {"grid": MARKED, "piece": "rook"}
    assert km.route("S", "E", **rules) == ["a1", "a5"]
    assert km.route((4, 0), "E", **rules) == [(4, 0), (4, 2)]
    assert km.count_routes("S", "E", **rules) == 1
    assert km.distance_map("S", **rules) == km.distance_map("a1", "i5", **rules)
    assert km.tour(["a1", "E"], open=True, **rules).moves == 3
    assert km.route("S", "E", **rules).svg().startswith("<svg")


def test_sliders_and_horses_on_large_boards():
    assert km.distance((0, 0), (999, 500), board=1000, piece="Q") == 2
    ends = np.array([(0, 0), (2, 1)])
    assert km.distances(ends, ends[::-1], board=20, piece="horse", block="a2,b1").tolist() == [-1, 1]


def test_each_route_is_the_one_that_route_gives():
    rules = {"grid": np.random.default_rng(1).random((120, 120)) < 0.2}
    free = [(int(x), 119 - int(y)) for y, x in np.argwhere(~rules["grid"])[::200]]
    pairs = [(square, free[0]) for square in free]
    assert km.route_each(pairs, **rules) == [km.route(*pair, **rules) for pair in pairs]


def test_whole_tours():
    tour = km.whole_tour((3, 4), board=(30, 11))
    assert (tour[0], tour[-1], len(set(tour)), tour.optimal) == ((3, 4), (3, 4), 330, True)
    assert km.whole_tour("b1", board=5, open=True) is None
    assert km.tour("h8 h6", fen="8/8/8/3q4/8/8/8/8", piece="N", safe=True, open=True).moves == 6
    with pytest.raises(ValueError, match="10\\^6 squares"):
        km.whole_tour(board=1001)


def test_questions_and_flips():
    shuffle = km.shuffle("n1n/3/N1N", "N1N/3/n1n")
    for answer in km.route("a1", "h8"), km.distance_map("d4"), km.tour("a1 h8"), km.whole_tour(), shuffle:
        assert answer.svg(flip=True) != answer.svg()
        assert "<polygon" not in answer.svg(question=True)
        assert len(answer.svg(question=True)) < len(answer.svg())
    assert km.Board().svg(flip=True, legal_moves=True).count("<polygon") == 20
