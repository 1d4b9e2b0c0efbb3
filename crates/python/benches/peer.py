"""Times the package beside python-chess, and bulletchess if that is installed.

The two sides run in turn, and each keeps its best time.
"""

import importlib
import importlib.util
import io
import random
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterable
from typing import Any

import chess
import chess.pgn
import knightmoves
import numpy as np

# The board of `knightmoves.as_chess`, beside python-chess in one process.
from knightmoves._chess import Board

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ROUNDS = 7
GAMES = 200
LONGEST_GAME = 80
CALLS = 100_000


def walk(board: Any, depth: int) -> int:
    """Counts the leaves of the move tree, making every move."""
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += walk(board, depth - 1)
        board.pop()
    return leaves


def bullet_walk(board: Any, depth: int) -> int:
    """The same under bulletchess's names."""
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves():
        board.apply(move)
        leaves += bullet_walk(board, depth - 1)
        board.undo()
    return leaves


def random_games() -> list[list[str]]:
    """Each game's moves in SAN."""
    rng = random.Random(1)
    games: list[list[str]] = [[] for _ in range(GAMES)]
    for game in games:
        board = knightmoves.Board()
        while board.legal_moves and len(game) < LONGEST_GAME:
            game.append(board.san_and_push(rng.choice(list(board.legal_moves))))
    return games


def replay(new_board: Callable[[], Any], games: list[list[str]]) -> int:
    for game in games:
        board = new_board()
        for san in game:
            board.push_san(san)
    return sum(map(len, games))


def bullet_replay(bullet: Any, games: list[list[str]]) -> int:
    from_san = bullet.Move.from_san
    for game in games:
        board = bullet.Board()
        for san in game:
            board.apply(from_san(san, board))
    return sum(map(len, games))


def repeated(call: Callable[..., object], *arguments: object) -> Callable[[], int]:
    def run() -> int:
        for _ in range(CALLS):
            call(*arguments)
        return CALLS

    return run


def import_time() -> float:
    """The milliseconds that the import takes in a new process."""
    script = (
        "import time; began = time.perf_counter(); import knightmoves; print(time.perf_counter() - began)"
    )
    return 1e3 * min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(ROUNDS))


def visit(games: Iterable[Any]) -> int:
    return sum(move.to_square for game in games for move in game.mainline_moves())


def their_planes(fens: list[str]) -> int:
    pieces = [(piece_type, color) for color in (chess.WHITE, chess.BLACK) for piece_type in chess.PIECE_TYPES]
    masks = np.array(
        [[board.pieces_mask(*piece) for piece in pieces] for board in map(chess.Board, fens)], np.uint64
    )
    return np.unpackbits(masks.view(np.uint8), bitorder="little").reshape(-1, 12, 8, 8).size


def compare(name: str, ours: Callable[[], int], theirs: Callable[[], int]) -> None:
    assert ours() == theirs()
    rounds = [[timeit.timeit(run, number=1) for run in (ours, theirs)] for _ in range(ROUNDS)]
    our_best, their_best = (min(times) * 1e3 for times in zip(*rounds, strict=True))
    print(f"{name}: {our_best:.1f} ms against {their_best:.1f} ms, {their_best / our_best:.2f} times as fast")


def main() -> None:
    print(f"import: {import_time():.1f} ms")
    games = random_games()

    def our_walk() -> int:
        return walk(Board(KIWIPETE), 3)

    def our_replay() -> int:
        return replay(Board, games)

    compare("push and pop, python-chess", our_walk, lambda: walk(chess.Board(KIWIPETE), 3))
    compare("SAN, python-chess", our_replay, lambda: replay(chess.Board, games))
    if importlib.util.find_spec("bulletchess"):
        bullet = importlib.import_module("bulletchess")
        compare(
            "push and pop, bulletchess", our_walk, lambda: bullet_walk(bullet.Board.from_fen(KIWIPETE), 3)
        )
        compare("SAN, bulletchess", our_replay, lambda: bullet_replay(bullet, games))
        compare(
            "copy, bulletchess",
            repeated(Board(KIWIPETE).copy),
            repeated(bullet.Board.from_fen(KIWIPETE).copy),
        )
        compare("FEN, bulletchess", repeated(Board, KIWIPETE), repeated(bullet.Board.from_fen, KIWIPETE))

    text = "".join(f'[Event "?"]\n\n{" ".join(game)} *\n\n' for game in games)

    def their_games() -> int:
        handle = io.StringIO(text)
        return visit(iter(lambda: chess.pgn.read_game(handle), None))

    compare("games, python-chess", lambda: visit(knightmoves.pgn.read_games(io.StringIO(text))), their_games)
    fens = [fen for batch in knightmoves.pgn.read_positions(io.StringIO(text)) for fen in batch.fens()]
    compare(
        "planes, python-chess", lambda: knightmoves.Positions(fens).planes().size, lambda: their_planes(fens)
    )

    starts, targets = np.random.default_rng(1).integers(64, size=(2, 10**6))
    lists = starts.tolist(), targets.tolist()
    compare(
        "a million distances, python-chess",
        lambda: int(knightmoves.distances(starts, targets).sum()),
        lambda: sum(map(chess.square_knight_distance, *lists)),
    )


if __name__ == "__main__":
    main()
