import bz2
import gzip
import io
import pathlib
import pickle
import random

import chess
import chess.pgn
import numpy as np
import pytest
from knightmoves import Board, IllegalMoveError, Positions, pgn

SHORT = '[White "Zoë"]\n[Result "0-1"]\n\n1. f3 {[%clk 0:01:05]} e5 2. g4 {oops} (2. e4) Qh4# 0-1\n\n'
BAD = '[White "South"]\n\n1. e4 e5\n2. Ke3 Nc6 *\n\n'
# SHORT, as zstd packs it: a frame with one raw block.
ZSTD = b"\x28\xb5\x2f\xfd\x00\x58" + (len(SHORT.encode()) << 3 | 1).to_bytes(3, "little") + SHORT.encode()


def random_boards(count):
    rng = random.Random(1)
    for number in range(count):
        board = chess.Board.from_chess960_pos(rng.randrange(960)) if number % 3 == 2 else chess.Board()
        while not board.is_game_over() and board.ply() < 120:
            board.push(rng.choice(list(board.legal_moves)))
        yield board


def summary(game):
    return dict(game.headers), [move.uci() for move in game.mainline_moves()], game.end().board().fen()


def test_games_agree_with_python_chess():
    games = [chess.pgn.Game.from_board(board) for board in random_boards(12)]
    text = "\n\n".join(map(str, games))
    handle = io.StringIO(text)
    assert [summary(game) for game in iter(lambda: pgn.read_game(handle), None)] == list(map(summary, games))
    assert [summary(game) for game in pgn.read_games(io.StringIO(text))] == list(map(summary, games))


def test_nodes_have_their_moves_comments_and_clocks():
    game = pgn.read_game(io.StringIO(SHORT))
    nodes = [(node.san(), node.comment, node.clock(), node.ply()) for node in game.mainline()]
    assert nodes[0] == ("f3", "[%clk 0:01:05]", 65, 1) and nodes[2] == ("g4", "oops", None, 3)
    assert game.end().board().is_checkmate() and game.next().parent is game and not game.errors
    assert (str(game), game.board()) == (str(chess.pgn.read_game(io.StringIO(SHORT))), Board())


def compressed(text):
    return gzip.open(io.BytesIO(gzip.compress(text.encode())), "rt")


class Pipe(io.StringIO):
    def seekable(self):
        return False


@pytest.mark.parametrize("kind", [io.StringIO, Pipe, lambda text: io.BytesIO(text.encode())])
def test_read_game_takes_no_more_than_its_game(kind):
    handle = kind('[White "é"]\ne4\n[White "b"]\nd4 * c4 {\n[White "no"]\n} *\n\n' + SHORT + "{the end}")
    games = list(iter(lambda: pgn.read_game(handle), None))
    assert [game.headers["White"] for game in games] == ["é", "b", "?", "Zoë"]


def test_offsets_lead_back_to_games():
    handle = io.StringIO('[White "a"]\n\ne4\n\n' + SHORT)
    assert pgn.read_headers(handle) == {"White": "a"}
    offset = handle.tell()
    assert pgn.read_game(handle) and pgn.read_game(handle) is None
    handle.seek(offset)
    assert pgn.read_game(handle).headers["White"] == "Zoë"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain", SHORT.encode("utf-8-sig")),
        ("wide", SHORT.replace("\n", "\r\n").encode("utf-16")),
        ("packed", gzip.compress(SHORT.encode())),
        ("packed", ZSTD),
        ("old.bz2", bz2.compress(SHORT.encode())),
    ],
    ids=["mark", "utf-16", "gzip", "zstd", "bzip2"],
)
def test_files_are_read_however_they_are_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert [game.headers["White"] for game in pgn.read_games(tmp_path / name)] == ["Zoë"]


def test_encodings_are_named_and_never_guessed():
    latin = SHORT.encode("latin1")
    assert next(pgn.read_games(io.BytesIO(latin), encoding="latin-1")).headers["White"] == "Zoë"
    with pytest.raises(ValueError, match="encoding="):
        dict(next(pgn.read_games(io.BytesIO(latin))).headers)


def test_a_bad_game_has_errors_and_hides_no_other():
    games = list(pgn.read_games(io.StringIO(SHORT + BAD + '[Variant "Atomic"] *' + SHORT), keep_going=True))
    assert [(len(game.mainline_moves()), len(game.errors)) for game in games] == [
        (4, 0),
        (2, 1),
        (0, 1),
        (4, 0),
    ]
    assert isinstance(games[1].errors[0], IllegalMoveError) and "line 9" in str(games[1].errors[0])
    with pytest.raises(ValueError, match="Atomic"):
        games[2].board()


def test_a_bad_game_is_never_passed_in_silence(caplog):
    games = pgn.read_games(io.StringIO(SHORT + BAD))
    assert not next(games).errors
    with pytest.raises(IllegalMoveError, match="line 9"):
        next(games)
    assert pgn.read_game(io.StringIO(BAD)).errors and "Ke3" in caplog.text


@pytest.mark.parametrize("encoding", ["cp932", "utf-16-le", "utf-16", "utf-32", "euc_jp", "gb18030"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_any_of_pythons_encodings_can_be_named(encoding, pack):
    text = SHORT.replace("Zoë", "表示") * 2000
    games = pgn.read_games(io.BytesIO(pack(text.encode(encoding))), encoding=encoding)
    assert [game.headers["White"] for game in games] == ["表示"] * 2000


def test_a_byte_order_mark_overrides_the_encoding():
    game = next(pgn.read_games(io.BytesIO(SHORT.encode("utf-8-sig")), encoding="cp1252"))
    assert game.headers["White"] == "Zoë"


@pytest.mark.parametrize(
    ("text", "games"),
    [("1. e4 e5\n\n" * 2000, 2000), ("1. e4 e5 * " * 2000, 2000), ("e4\n" + "{\n1-0\n}\n" * 50_000, 1)],
    ids=["no result", "one line", "results in comments"],
)
@pytest.mark.parametrize("kind", [io.StringIO, Pipe, compressed])
def test_read_game_searches_each_byte_a_bounded_number_of_times(monkeypatch, kind, text, games):
    searched = []
    search = pgn._native.first_game
    monkeypatch.setattr(
        pgn._native, "first_game", lambda *given: searched.append(len(given[0])) or search(*given)
    )
    handle = kind(text)
    assert len(list(iter(lambda: pgn.read_game(handle), None))) == games
    assert sum(searched) < 4096 * games + 4 * len(text) + (2 << 20)


def test_a_long_file_is_read_in_order_and_its_threads_end(tmp_path):
    (tmp_path / "long.pgn").write_text("".join(f'[Round "{n}"]\n{SHORT}' for n in range(30_000)), "utf-8")
    threads = sorted(pathlib.Path("/proc/self/task").glob("*"))
    games = pgn.read_games(tmp_path / "long.pgn")
    assert [next(games).headers["Round"] for _ in range(20_000)] == list(map(str, range(20_000)))
    games.close()
    assert sorted(pathlib.Path("/proc/self/task").glob("*")) == threads


def test_a_failure_to_read_is_raised():
    class Broken(io.BytesIO):
        def read1(self, size):
            return super().read1(size) or 1 / 0

    with pytest.raises(ZeroDivisionError):
        list(pgn.read_games(Broken(SHORT.encode())))
    with pytest.raises(OSError):
        list(pgn.read_games(io.BytesIO(gzip.compress(SHORT.encode())[:-12])))


def test_batches_of_positions_keep_their_games():
    batches = list(pgn.read_positions(io.StringIO(SHORT + BAD + "1. e4 --"), batch_size=6, skip_errors=True))
    assert [batch.games().tolist() for batch in batches] == [[0, 0, 0, 0, 0, 2], [2, 2]]
    assert batches[0].moves()[3:].tolist() == [[59, 31, 0], [-1, -1, -1], [12, 28, 0]]
    assert np.array_equal(batches[0].results()[4:], [0, np.nan], equal_nan=True)
    strict = pgn.read_positions(io.StringIO(SHORT + BAD + SHORT))
    assert len(next(strict)) == 5
    with pytest.raises(IllegalMoveError, match="line 9"):
        next(strict)


@pytest.mark.parametrize("copies", [1, 20])
def test_arrays_agree_with_python_chess(copies):
    boards = []
    for board in random_boards(2):
        while board.move_stack:
            boards.append(board.copy(stack=False))
            board.pop()
    boards += [chess.Board("4k3/8/8/8/3pP3/8/8/R3K3 b Q e3 0 1")]
    boards *= copies
    batch = Positions(board.fen() for board in boards)
    sets = [[board.pieces(kind, side) for side in (True, False) for kind in range(1, 7)] for board in boards]
    masks = np.zeros((len(boards), 64, 64), bool)
    for mask, board in zip(masks, boards, strict=True):
        for move in board.legal_moves:
            mask[move.from_square, move.to_square] = True
    assert batch.bitboards().tolist() == [list(map(int, row)) for row in sets]
    assert batch.planes().reshape(-1, 12, 64).tolist() == [[each.tolist() for each in row] for row in sets]
    assert np.array_equal(batch.legal_masks(), masks)
    indices, offsets = batch.legal_indices()
    rows = np.split(indices, offsets[1:-1])
    assert [sorted(row) for row in rows] == [np.flatnonzero(mask).tolist() for mask in masks]
    assert batch.move_counts().tolist() == [board.legal_moves.count() for board in boards]
    assert batch.fens() == [board.fen() for board in boards]
    assert batch.turns().tolist() == [board.turn for board in boards]
    assert batch.halfmove_clocks().tolist() == [board.halfmove_clock for board in boards]
    assert (batch.castling_rights()[-1].tolist(), batch.ep_squares()[-1]) == ([False, True, False, False], 20)


def test_a_bad_fen_is_named_with_its_index():
    fens = [Board().fen()] * 9000
    fens[5000] = fens[8000] = "8/8"
    with pytest.raises(ValueError, match="position 5000"):
        Positions(fens)
    for wrong in [fens[0], [Board(), None], np.array([fens[:2]])]:
        with pytest.raises(TypeError):
            Positions(wrong)
    assert Positions([]).planes().shape == (0, 12, 8, 8)


def test_edits_to_a_game_that_was_read_last():
    game = next(pgn.read_games(io.StringIO(SHORT)))
    line = game.mainline()
    game.headers["White"] = "North"
    game.next().nags.add(pgn.NAG_MISTAKE)
    game.end().comments.append("mate")
    assert list(line) == list(line) and len(line) == 4
    assert '"North"' in str(game) and "f3 $2" in str(game) and "{ mate }" in str(game)


def test_every_comment_and_sign_is_kept():
    game = pgn.read_game(io.StringIO("1. e4 +- ; to the end\ne5 *"))
    assert (game.next().comments, game.next().nags) == (["to the end"], {pgn.NAG_WHITE_DECISIVE_ADVANTAGE})


def test_a_bad_variation_is_among_the_errors():
    game = pgn.read_game(io.StringIO("1. e4 (1. e5) e5 *"))
    assert [type(error) for error in game.errors] == [IllegalMoveError] and game.end().san() == "e5"


def test_a_game_read_as_chess960_stays_so():
    text = '[FEN "4k3/8/8/8/8/8/8/1R2K3 w Q - 0 1"]\n1. O-O-O *'
    game = pickle.loads(pickle.dumps(next(pgn.read_games(io.StringIO(text), chess960=True))))
    assert game.next().uci() == "e1b1" and type(game.board()) is Board


def test_positions_pickle_whole():
    batch = next(pgn.read_positions(io.StringIO(SHORT + "1. e4 --")))
    other = pickle.loads(pickle.dumps(batch))
    for name in ["fens", "moves", "games", "results"]:
        np.testing.assert_equal(getattr(other, name)(), getattr(batch, name)())
