"""The import that stands in for python-chess. Each script runs in a process of its own."""

import os
import shutil
import subprocess
import sys

import pytest

LINE = "import knightmoves.as_chess\n"
# Hides python-chess, as if it were not installed.
WITHOUT_THEIRS = """
import importlib.machinery as machinery
find = machinery.PathFinder.find_spec
machinery.PathFinder.find_spec = lambda name, *rest: None if name == "chess" else find(name, *rest)
"""


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


def output(script):
    done = run("-c", script)
    assert done.returncode == 0, done.stderr
    return done.stdout


def error(script):
    return run("-c", script).stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "statement",
    [
        "import chess.pgn; game = chess.pgn.Game",
        "from chess import pgn; game = pgn.Game",
        "from chess.pgn import *; game = Game",
        "import chess.pgn as pgn, chess.polyglot, chess.variant; game = pgn.Game",
    ],
)
def test_every_way_to_import_gives_ours(statement):
    assert output(f"{LINE}{statement}\nprint(type(game().board()).__module__)").startswith("knightmoves")


def test_a_late_import_is_refused():
    assert "first import" in error(f"import chess\n{LINE}")


def test_nothing_slow_is_imported():
    script = f"{LINE}import sys; print({{'numpy', 'dataclasses', 'logging', 'json'}} & set(sys.modules))"
    assert output(script) == "set()\n"


def test_a_script_runs_with_no_edit(tmp_path):
    (tmp_path / "helper.py").write_text("import chess")
    (tmp_path / "main.py").write_text("import helper, sys; print(__name__, sys.argv[1:], helper.chess.Board)")
    done = run("-m", "knightmoves.as_chess", str(tmp_path / "main.py"), "-x", "1")
    assert done.stdout == "__main__ ['-x', '1'] <class 'knightmoves._chess.Board'>\n"
    assert "usage" in run("-m", "knightmoves.as_chess").stderr
    assert "no script" in run("-m", "knightmoves.as_chess", str(tmp_path / "none.py")).stderr


def test_without_python_chess_only_its_own_modules_are_missing():
    script = f"{WITHOUT_THEIRS}{LINE}import chess.pgn\n"
    assert (
        output(f"{script}print(chess.Board()._repr_svg_()[:4], chess.SquareSet()._repr_svg_())")
        == "<svg None\n"
    )
    for statement in [
        "import chess.engine",
        "from chess import svg",
        "chess.pgn.Comment.from_pgn('[%eval 1]')",
    ]:
        assert "pip install chess" in error(script + statement)


def test_other_variants_are_refused_by_name():
    script = f"{LINE}import chess.variant as variant\n"
    assert output(f"{script}print(variant.find_variant('standard').uci_variant)") == "chess\n"
    assert "Atomic" in error(f"{script}variant.find_variant('Atomic')")
    assert "Crazyhouse" in error(f"{script}variant.CrazyhouseBoard()")


def test_their_modules_run_on_our_boards():
    stockfish = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games") or pytest.skip(
        "no Stockfish"
    )
    script = f"""
import chess.pgn
from chess import svg, syzygy
board = chess.Board()
for san in ["f3", "e5", "g4"]:
    board.push_san(san)
with chess.engine.SimpleEngine.popen_uci({stockfish!r}) as engine:
    print(board.san(engine.play(board, chess.engine.Limit(depth=4)).move))
print(svg.board(board, lastmove=board.peek()), syzygy.calc_key(board))
"""
    assert output(LINE + script) == output(script)


def test_a_pool_takes_games_and_boards():
    script = """
import chess.pgn, io, multiprocessing
games = [chess.pgn.read_game(io.StringIO(text)) for text in ["1. e4 {best} (1. d4) *", "1. c4 e5 *"]]
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(str, games), pool.map(chess.pgn.Game.end, games)[1].board().move_stack)
"""
    assert output(LINE + script) == output(script)
