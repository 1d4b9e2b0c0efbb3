"""Scans, Arrow columns and the command's Parquet, against pandas, polars, DuckDB and pyarrow."""

import datetime
import decimal
import doctest
import io
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import knightmoves
import pandas
import polars
import pyarrow
import pyarrow.parquet
import pytest
from knightmoves import pgn

ROOT = Path(__file__).parents[3]
GAMES = '[White "North"] [WhiteElo "2400"] 1. e4 e5 1-0\n\n[White "South"] [WhiteElo "?"] 1. d4 *\n\n'


@pytest.fixture(scope="module")
def command():
    subprocess.run(["cargo", "build", "-q", "-p", "knightmoves"], cwd=ROOT, check=True)

    def run(*arguments, check=True):
        binary = ROOT / "target/debug/knightmoves"
        return subprocess.run([binary, *arguments], capture_output=True, text=True, check=check)

    return run


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES * 5000)
    return tmp_path / "games.pgn"


def test_each_tool_reads_our_parquet(command, games, tmp_path):
    path = tmp_path / "games.parquet"
    command("games", games, "--fields", "White,WhiteElo,check,uci", "--limit", "2", "-o", path)
    rows = [("North", 2400, False, ["e2e4", "e7e5"]), ("South", None, False, ["d2d4"])]
    assert polars.read_parquet(path).rows() == rows
    assert duckdb.sql(f"from '{path}'").fetchall() == rows
    frame = pandas.read_parquet(path)
    assert (frame.WhiteElo[0], frame.WhiteElo.isna()[1], list(frame.uci[1])) == (2400, True, ["d2d4"])


@pytest.mark.parametrize("tool", ["pandas", "polars", "duckdb"])
def test_we_read_each_tools_parquet_and_keep_its_columns(command, tmp_path, tool):
    when = datetime.datetime(2024, 5, 31, 12, tzinfo=datetime.timezone.utc)
    table = pyarrow.table(
        {
            "from": pyarrow.array(["e2", "a1"]).dictionary_encode(),
            "to": ["e4", "b2"],
            "when": [when, None],
            "price": [decimal.Decimal("1.50"), None],
            "nested": [{"a": [1]}, {"a": []}],
            "note": ["", None],
        }
    )
    theirs = tmp_path / "theirs.parquet"
    if tool == "pandas":
        table.to_pandas().to_parquet(theirs)
    elif tool == "polars":
        polars.DataFrame(table).write_parquet(theirs)
    else:
        duckdb.sql("from 'table'").write_parquet(str(theirs))
    command(theirs, "--fields", "*,moves", "-o", tmp_path / "ours.parquet")
    ours = pyarrow.parquet.read_table(tmp_path / "ours.parquet")
    assert ours["moves"].to_pylist() == [2, 4]
    assert ours.drop_columns("moves").to_pylist() == pyarrow.parquet.read_table(theirs).to_pylist()
    first = json.loads(command(theirs, "--fields", "*", "--format", "json").stdout.splitlines()[0])
    assert (first["when"], first["price"], first["nested"]) == ("2024-05-31T12:00:00Z", 1.5, {"a": [1]})


def test_a_damaged_file_never_crashes_the_command(command, tmp_path):
    path = tmp_path / "queries.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"from": ["e2", "a1"] * 50, "to": ["e4"] * 100}), path)
    whole = path.read_bytes()
    rng = random.Random(1)
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[rng.randrange(4, len(whole))] = rng.randrange(256)
        path.write_bytes(damaged)
        done = command(path, check=False)
        assert done.returncode in (0, 2) and "panicked" not in done.stderr, done.stderr


def test_each_tool_takes_a_scan(games):
    scan = knightmoves.scan_games([games, games], fields=["game", "WhiteElo"], where="White = North")
    assert polars.DataFrame(scan)["game"].to_list() == list(range(1, 20_000, 2))
    assert duckdb.sql("select count(*), max(WhiteElo) from scan").fetchall() == [(10_000, 2400)]
    assert pyarrow.table(scan).schema.types == [pyarrow.int64()] * 2
    for read in (polars.DataFrame, pyarrow.table, lambda scan: duckdb.sql("from scan").fetchall()):
        assert (
            len(read(knightmoves.scan_positions(io.BytesIO(games.read_bytes()), plies=(1, None)))) == 15_000
        )


def test_a_scan_says_what_is_wrong(games):
    with pytest.raises(ValueError, match="line 3.*Ke3"):
        pyarrow.table(knightmoves.scan_games(io.BytesIO(b"1. e4 *\n\n1. Ke3 *")))
    with pytest.raises(FileNotFoundError, match="absent.pgn"):
        knightmoves.scan_games("absent.pgn")
    with pytest.raises(TypeError, match="wehre"):
        knightmoves.scan_games(games, wehre="")
    with pytest.warns(UserWarning, match="Whtie"):
        pyarrow.table(knightmoves.scan_games(games, where="Whtie = North"))
    once = knightmoves.scan_games(io.BytesIO(b"*"))
    pyarrow.table(once)
    with pytest.raises(ValueError, match="only once"):
        pyarrow.table(once)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_a_closed_stream_leaves_no_thread(games):
    games.write_text(GAMES * 100_000)
    pyarrow.table(knightmoves.scan_games(io.BytesIO(b"*")))
    before = len(os.listdir("/proc/self/task"))
    reader = pyarrow.RecordBatchReader.from_stream(knightmoves.scan_positions(games, threads=3))
    reader.read_next_batch()
    assert len(os.listdir("/proc/self/task")) == before + 3
    reader.close()
    assert len(os.listdir("/proc/self/task")) == before


def test_ctrl_c_stops_a_scan_that_keeps_nothing(games):
    script = (
        "import knightmoves, pyarrow, sys, time\n"
        "scan = knightmoves.scan_games([sys.argv[1]] * 10**6, where='White = West')\n"
        "print(flush=True)\n"
        "try: pyarrow.table(scan)\n"
        # Arrow's C interface carries no exception, so the reader fails first. Ctrl-C must outlive that.
        "except pyarrow.ArrowInvalid: [time.sleep(0.01) for _ in range(3000)]"
    )
    with subprocess.Popen([sys.executable, "-c", script, games], stdout=-1, stderr=-1, text=True) as child:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(0.5)
        child.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]


def test_readers_take_choices(games):
    kept = pgn.read_games(games, where=["WhiteElo > 2000"], unique=True)
    assert [game.headers["White"] for game in kept] == ["North"]
    assert sum(1 for nth in (1, 2, 3) for _ in pgn.read_games(games, shard=(nth, 3))) == 10_000
    (batch,) = pgn.read_positions(io.StringIO(GAMES * 2), has="Pe4", limit=3)
    assert (batch.games().tolist(), batch.results().tolist()) == ([0, 0, 2], [1, 1, 1])
    with pytest.raises(ValueError, match="KXvK"):
        next(pgn.read_games(games, material="KXvK"))


def test_distances_keep_nulls():
    for squares in ([9, None, 63], ["b2", None, "h8"]):
        chunked = pyarrow.chunked_array([squares[:1], squares[1:]])
        for column in (pyarrow.array(squares), chunked, chunked.dictionary_encode(), polars.Series(squares)):
            assert knightmoves.distances(0, column).tolist() == [4, None, 6]
    points = {"x": [1, 30], "y": [None, 50]}
    for table in (polars.DataFrame(points), pyarrow.table(points)):
        assert knightmoves.distances((0, 0), table, board=100).tolist() == [None, 28]
    with pytest.raises(ValueError, match="to_squares: row 1, 'e9'"):
        knightmoves.distances(0, polars.Series(["e4", "e9"]))
    with pytest.raises(ValueError, match="Float64"):
        knightmoves.distances(0, polars.Series([1.5]))


def test_the_manual_runs(games, monkeypatch):
    monkeypatch.chdir(games.parent)
    page = (ROOT / "docs/data-tools.md").read_text()
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "data-tools.md", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 0 and outcome.failed == 0
    Path("recipe.py").write_text("import dask" + page.split("```python\nimport dask")[1].split("```")[0])
    subprocess.run([sys.executable, "recipe.py"], check=True)
    assert polars.read_parquet("rows/*.parquet")["White"].to_list() == ["North", "South"] * 5000
