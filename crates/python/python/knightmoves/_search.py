"""Questions about routes. Each raises ValueError for bad input, and answers None where there is no route."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from . import _arrays, _native
from ._results import PLAIN, DistanceMap, Route, Shuffle, Tour
from ._rules import Rules, Square, listed, router

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


def distance(from_square: Square, to_square: Square, **rules: Unpack[Rules]) -> int | None:
    """The fewest moves between two squares.

    >>> distance((0, 0), (30, 50), board=100)
    28
    """
    return router(rules).distance(from_square, to_square)


def distances(
    from_squares: ArrayLike, to_squares: ArrayLike, *, coordinates: bool | None = None, **rules: Unpack[Rules]
) -> NDArray[np.signedinteger[Any]]:
    """The fewest moves for each pair of squares, with -1 for no route.

    On a board of up to 8x8 the arrays hold square numbers (a1 = 0), and the answer is int8. On a larger
    one, or with `coordinates=True`, their last axis holds a file and a rank, counted from `origin`, and
    the answer is int64. The shape never decides, since two square numbers look like one coordinate.

    The squares are broadcast against each other. If either array is a masked one, so is the answer.
    A column of Arrow or polars may hold numbers or names such as "e4", and the answer is masked at its nulls.
    An error names the first bad pair by its index in the flattened answer.

    >>> distances(0, [9, 17, 63]).tolist()
    [4, 1, 6]
    >>> distances((0, 0), [(1, 2), (30, 50)], board=100).tolist()
    [1, 28]
    >>> distances((1, 1), [(2, 2), (8, 8)], coordinates=True, origin=1).tolist()
    [4, 6]
    """
    native = router(rules)
    if coordinates is None:
        coordinates = not native.has_square_numbers
    return _arrays.distances(native, from_squares, to_squares, coordinates)


def route(from_square: Square, to_square: Square, **rules: Unpack[Rules]) -> Route | None:
    """One shortest route.

    >>> route("a1", "a8", fen="8/8/8/8/p7/8/8/R7")
    ['a1', 'b1', 'b8', 'a8']
    """
    native = router(rules)
    squares = native.route(from_square, to_square)
    return None if squares is None else _drawn_route(native, squares)


def route_each(pairs: Iterable[tuple[Square, Square]], **rules: Unpack[Rules]) -> list[Route | None]:
    """`route` for each pair. The grid is read once, and many routes to or from one square share a search.

    >>> route_each([("a1", "b3"), ("a1", "b2")], board=3)
    [['a1', 'b3'], None]
    """
    native = router(rules)
    found = (native.route(from_square, to_square) for from_square, to_square in pairs)
    return [None if squares is None else _drawn_route(native, squares) for squares in found]


def routes(from_square: Square, to_square: Square, **rules: Unpack[Rules]) -> Iterator[Route]:
    """Every shortest route, found one at a time.

    >>> list(routes("e2", "e4"))
    [['e2', 'c3', 'e4'], ['e2', 'g3', 'e4']]
    """
    native = router(rules)
    return (_drawn_route(native, squares) for squares in native.routes(from_square, to_square))


def _drawn_route(native: _native.Router, squares: list[Square]) -> Route:
    ends = [squares[0], squares[-1]]
    return Route(squares, lambda squares, style=PLAIN: _native.route_svg(native, ends, squares, style))


def count_routes(from_square: Square, to_square: Square, **rules: Unpack[Rules]) -> int:
    """The number of shortest routes; 0 if there is none.

    >>> count_routes("a1", "h8")
    108
    """
    return router(rules).count_routes(from_square, to_square)


def distance_map(from_square: Square, *others: Square, **rules: Unpack[Rules]) -> DistanceMap:
    """The distance to every square, from the nearest of those given.

    >>> distance_map("a1", board=3)
    [[2, 1, 4], [3, None, 1], [0, 3, 2]]
    """
    native = router(rules)
    starts = [from_square, *others]
    return DistanceMap(
        native.distance_map(starts), lambda _, style=PLAIN: _native.map_svg(native, starts, style)
    )


def tour(
    squares: str | Iterable[Square],
    *,
    open: bool = False,
    revisit: bool = False,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Tour | None:
    """A shortest closed route that starts on the first of up to 64 squares and lands on each once.

    `open` ends it on any of them, and `revisit` allows landing on them again. After `time_limit`
    seconds it returns the best tour so far, or raises SearchLimitError if it has found none.

    >>> found = tour(["a1", "h8", "d4"])
    >>> found.moves, found.optimal
    (12, True)
    """
    native = router(rules)
    return _tour(
        native, (listed(squares, "squares", native.is_matrix), False, bool(open), bool(revisit)), time_limit
    )


def whole_tour(
    start: Square = "a1",
    *,
    open: bool = False,
    revisit: bool = False,
    time_limit: float | None = None,
    **rules: Unpack[Rules],
) -> Tour | None:
    """A `tour` of every free square: the knight's tour.

    It is built at once for a knight on an empty rectangle of up to 10^6 squares. Other pieces and boards
    may have up to 64 free squares.

    >>> whole_tour(board=100).moves
    10000
    >>> whole_tour(board=5) is None
    True
    """
    return _tour(router(rules), ([start], True, bool(open), bool(revisit)), time_limit)


def _tour(
    native: _native.Router, task: tuple[str | list[Square], bool, bool, bool], time_limit: float | None
) -> Tour | None:
    """The task is the squares, `whole`, `open` and `revisit`."""
    found = native.tour(*task, time_limit)
    if found is None:
        return None
    landings, lower_bound = found
    result = Tour(landings, lambda squares, style=PLAIN: _native.tour_svg(native, task, squares, style))
    result.lower_bound = lower_bound
    return result


def shuffle(
    start: str, goal: str, *, max_moves: int | None = None, max_states: int | None = None
) -> Shuffle | None:
    """The fewest moves between two diagrams such as "n1n/3/N1N", with "#" for a hole.

    None if it cannot be done, or not within `max_moves`. Raises SearchLimitError on keeping
    `max_states` arrangements, by default as many as fit in 2 GiB.

    >>> shuffle("n1n/3/N1N", "N1N/3/n1n").moves
    16
    """
    steps = _native.shuffle(start, goal, max_moves, max_states)
    if steps is None:
        return None
    return Shuffle(steps, lambda steps, style=PLAIN: _native.shuffle_svg(start, goal, steps, style))
