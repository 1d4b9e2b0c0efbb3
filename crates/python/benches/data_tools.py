"""Times Parquet and scans. It needs polars, and `cargo build --release`.

The two sides run in turn, and each keeps its best time.
"""

import random
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import knightmoves
import numpy as np
import polars
from knightmoves import pgn

COMMAND = Path(__file__).parents[3] / "target/release/knightmoves"
ROUNDS = 3
QUERIES = 20_000_000
GAMES = 200
COPIES = 1000
LONGEST_GAME = 80
FIELDS = "White,plies,uci,fen"


def run(*arguments: str | Path) -> None:
    subprocess.run([COMMAND, *arguments], stdout=subprocess.DEVNULL, check=True)


def megabytes(*arguments: str | Path) -> float:
    """The most memory that the command takes."""
    done = subprocess.run(["/usr/bin/time", "-f%M", COMMAND, *arguments], capture_output=True, check=True)
    return int(done.stderr) / 1000


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    rounds = [[timeit.timeit(side, number=1) for side in (ours, theirs)] for _ in range(ROUNDS)]
    our_best, their_best = map(min, zip(*rounds, strict=True))
    print(f"{name}: {our_best:.2f} s against {their_best:.2f} s, {our_best / their_best:.2f} times as long")


def write_queries(path: Path, count: int) -> None:
    rng = np.random.default_rng(1)
    names = polars.Series(knightmoves.SQUARE_NAMES)
    polars.DataFrame(
        {end: names.gather(rng.integers(64, size=count)) for end in ("from", "to")}
    ).write_parquet(path)


def game(rng: random.Random) -> str:
    board = knightmoves.Board()
    while board.legal_moves and len(board.move_stack) < LONGEST_GAME:
        board.push(rng.choice(list(board.legal_moves)))
    return f"{pgn.Game.from_board(board)}\n\n"


def main(folder: Path) -> None:
    queries = folder / "queries.parquet"
    answers = folder / "answers.parquet"
    for count in (QUERIES // 10, QUERIES):
        write_queries(queries, count)
        print(f"{count} queries: {megabytes(queries, '-o', answers):.0f} MB")
    for fields in ("from,to,moves", "*,moves"):
        compare(
            f"--fields {fields}, against polars copying the file",
            partial(run, queries, "--fields", fields, "-o", answers),
            lambda: polars.read_parquet(queries).write_parquet(answers),
        )
    games = folder / "games.pgn"
    rng = random.Random(1)
    games.write_text("".join(game(rng) for _ in range(GAMES)) * COPIES)
    for form in ("csv", "parquet"):
        compare(
            f"scan_games into polars, against the command's {form}",
            lambda: polars.DataFrame(knightmoves.scan_games(games, fields=FIELDS)),
            partial(run, "games", games, "--fields", FIELDS, "--format", form),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
