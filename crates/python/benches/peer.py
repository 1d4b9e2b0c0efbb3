"""Times the package beside python-chess. The two run in turn, and each keeps its best time."""

import timeit
from collections.abc import Callable
from typing import Any

import chess
import knightmoves
import numpy as np

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def walk(board: Any, depth: int) -> int:  # noqa: ANN401 - either library's board
    """Counts the leaves of the move tree, making every move."""
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += walk(board, depth - 1)
        board.pop()
    return leaves


def compare(name: str, ours: Callable[[], int], theirs: Callable[[], int]) -> None:
    assert ours() == theirs()
    rounds = [[timeit.timeit(run, number=1) for run in (ours, theirs)] for _ in range(5)]
    our_best, their_best = (min(times) * 1e3 for times in zip(*rounds, strict=True))
    print(f"{name}: {our_best:.1f} ms against {their_best:.0f} ms, {their_best / our_best:.1f} times as fast")


def main() -> None:
    compare(
        "push and pop, 97862 leaves",
        lambda: walk(knightmoves.Board(KIWIPETE), 3),
        lambda: walk(chess.Board(KIWIPETE), 3),
    )
    starts, targets = np.random.default_rng(1).integers(64, size=(2, 10**6))
    lists = starts.tolist(), targets.tolist()
    compare(
        "a million distances",
        lambda: int(knightmoves.distances(starts, targets).sum()),
        lambda: sum(map(chess.square_knight_distance, *lists)),
    )


if __name__ == "__main__":
    main()
