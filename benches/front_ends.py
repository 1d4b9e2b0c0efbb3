"""Times each job through the command, Python, JavaScript and C, on a small and a large input.

    cargo build --release && pip install ./crates/python && (cd crates/wasm && npm run build)
    python benches/front_ends.py

It prints the best time of a call in microseconds. The command's include the start of its process. The same jobs are in
`crates/wasm/benches/jobs.js` and `crates/ffi/benches/jobs.c`, under the same names.
"""

import random
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import knightmoves as km
import numpy as np
from knightmoves import pgn

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target/release"
ROUNDS = 5
SECONDS_A_ROUND = 0.02
MAZE_SIDE = 500
PAIRS = 1_000_000
GAMES = 200
LONGEST_GAME = 100
FEN = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 4 8"
STOPS = [
    "b2",
    "g7",
    "d1",
    "h3",
    "a6",
    "e8",
    "c4",
    "f5",
    "a1",
    "h8",
    "d6",
    "e3",
    "b7",
    "g2",
    "c8",
    "f1",
    "a4",
    "h6",
    "d3",
    "e5",
    "b5",
    "g4",
    "c1",
    "f8",
]

Times = dict[str, float]


def maze(rng: random.Random) -> str:
    """A fifth is blocked, but not the two ranks at either end."""
    inner = ["".join(rng.choices("#....", k=MAZE_SIDE)) for _ in range(MAZE_SIDE - 4)]
    return "\n".join(["." * MAZE_SIDE] * 2 + inner + ["." * MAZE_SIDE] * 2)


def game(rng: random.Random) -> str:
    board = km.Board()
    while board.legal_moves and len(board.move_stack) < LONGEST_GAME:
        board.push(rng.choice(list(board.legal_moves)))
    return f"{pgn.Game.from_board(board)}\n\n"


def write_inputs(folder: Path) -> None:
    rng = random.Random(1)
    names = rng.choices(km.SQUARE_NAMES, k=2 * PAIRS)
    (folder / "pairs.txt").write_text("".join(map("{} {}\n".format, names[::2], names[1::2])))
    (folder / "maze.txt").write_text(maze(rng))
    (folder / "game.pgn").write_text(game(rng))
    (folder / "games.pgn").write_text("".join(game(rng) for _ in range(GAMES)))


def jobs(folder: Path) -> list[tuple[str, str, Callable[[], object]]]:
    """Each job's name, its arguments for the command, and its call in Python."""
    starts, targets = np.random.default_rng(1).integers(64, size=(2, PAIRS))
    grid = (folder / "maze.txt").read_text()
    near = (3, 5)
    far = (900, 700)
    corner = (MAZE_SIDE - 1, MAZE_SIDE - 1)
    far_route = "route 3,5 900,700 --board 1000"
    maze_route = "route 0,0 499,499 --grid maze.txt"
    return [
        ("distance", "route a1 h8", lambda: km.distance("a1", "h8")),
        ("distances, a million", "pairs.txt", lambda: km.distances(starts, targets)),
        ("route, 8x8", "route a1 h8", lambda: km.route("a1", "h8")),
        ("route, 1000x1000", far_route, lambda: km.route(near, far, board=1000)),
        ("route, rook", f"{far_route} --piece rook", lambda: km.route(near, far, board=1000, piece="rook")),
        (
            "route, zebra",
            f"{far_route} --piece zebra",
            lambda: km.route(near, far, board=1000, piece="zebra"),
        ),
        ("route, maze", maze_route, lambda: km.route((0, 0), corner, grid=grid)),
        ("count, 8x8", "route a1 h8 --count", lambda: km.count_routes("a1", "h8")),
        ("count, 1000x1000", f"{far_route} --count", lambda: km.count_routes(near, far, board=1000)),
        ("map, 8x8", "map a1", lambda: km.distance_map("a1")),
        ("map, maze", "map 0,0 --grid maze.txt", lambda: km.distance_map((0, 0), grid=grid)),
        ("tour of 4", "tour " + " ".join(STOPS[:4]), lambda: km.tour(STOPS[:4])),
        ("tour of 24", "tour " + " ".join(STOPS), lambda: km.tour(STOPS)),
        ("whole tour, 8x8", "tour --whole", km.whole_tour),
        ("whole tour, 300x300", "tour --whole --board 300", lambda: km.whole_tour(board=300)),
        ("shuffle", "shuffle n1n/3/N1N N1N/3/n1n", lambda: km.shuffle("n1n/3/N1N", "N1N/3/n1n")),
        ("legal moves of a FEN", "moves --fen FEN", lambda: list(km.Board(FEN).legal_moves)),
        ("perft 2", "perft 2 --fen FEN", lambda: km.Board(FEN).perft(2)),
        ("perft 5", "perft 5 --fen FEN --threads 1", lambda: km.Board(FEN).perft(5, threads=1)),
        ("a game", "games game.pgn", lambda: list(pgn.read_games(folder / "game.pgn"))),
        ("200 games", "games games.pgn", lambda: list(pgn.read_games(folder / "games.pgn"))),
    ]


def microseconds(call: Callable[[], object]) -> float:
    calls = max(1, round(SECONDS_A_ROUND / timeit.timeit(call, number=1)))
    return min(timeit.repeat(call, number=calls, repeat=ROUNDS)) / calls * 1e6


def run_command(arguments: str, folder: Path) -> None:
    words = [FEN if word == "FEN" else word for word in arguments.split()]
    command = [f"{RELEASE}/knightmoves", *words, "--format", "plain"]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def times_of(folder: Path, *program: str | Path) -> Times:
    """From a program that prints a name, a tab and a time on each line."""
    lines = subprocess.check_output([*program, FEN, *STOPS], cwd=folder, text=True).splitlines()
    return {name: float(time) for name, time in (line.split("\t") for line in lines)}


def build_c(program: Path) -> Path:
    ffi = ROOT / "crates/ffi"
    libraries = [f"{RELEASE}/libknightmoves.a", "-lpthread", "-ldl", "-lm"]
    flags = ["-O2", "-Wall", "-Wextra", "-Werror", f"-I{ffi}/include"]
    subprocess.run(["cc", *flags, ffi / "benches/jobs.c", *libraries, "-o", program], check=True)
    return program


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        table = jobs(folder)
        columns = {
            "command": {job: microseconds(partial(run_command, words, folder)) for job, words, _ in table},
            "Python": {job: microseconds(call) for job, _, call in table},
            "JavaScript": times_of(folder, "node", ROOT / "crates/wasm/benches/jobs.js"),
            "C": times_of(folder, build_c(folder / "jobs")),
        }
    print(f"{'microseconds':24}", *(f"{front_end:>11}" for front_end in columns))
    for job, _, _ in table:
        print(
            f"{job:24}", *(f"{times[job]:11.2f}" if job in times else " " * 11 for times in columns.values())
        )


if __name__ == "__main__":
    main()
