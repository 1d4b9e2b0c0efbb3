"""The games of `knightmoves.as_chess`, beside those of python-chess, and its fast paths beside its plain ones."""

import copy
import gc
import io
import pickle
import random

import chess
import chess.engine
import chess.pgn
import knightmoves
import pytest
from knightmoves._chess import pgn

REMARKS = [
    "fine",
    "two\nlines",
    "é ♞",
    "[%clk 0:01:05.5]",
    "[%eval -0.35,12] so",
    "[%cal Ga1b2,Rc3] [%emt 0:00:02]",
]


def random_game(seed):
    """PGN that python-chess wrote. Every other game has variations."""
    rng = random.Random(seed)
    game = chess.pgn.Game({"White": 'a "b" \\', "Result": "*"})
    if seed % 5 == 0:
        game.setup(chess.Board.from_chess960_pos(seed))
    nodes = [game]
    for _ in range(60):
        parent = rng.choice(nodes) if seed % 2 and rng.random() < 0.2 else nodes[-1]
        if moves := list(parent.board().legal_moves):
            notes = {
                "comment": rng.sample(REMARKS, rng.choice([0, 0, 1, 2])),
                "nags": rng.sample(range(9), 2)[: seed % 3],
            }
            nodes.append(parent.add_variation(rng.choice(moves), **notes))
    return str(game)


GAMES = [random_game(seed) for seed in range(20)]
# `p` is the library's pgn, `g` a game, and `n` one of its nodes.
QUESTIONS = [
    "str(g), g.headers, g.errors, list(reversed(g.mainline_moves())), str(g.mainline()), g.end().ply()",
    "n.board(), n.san(), n.uci(), n.turn(), sorted(n.nags), n.comments, n.is_mainline(), n.starts_variation(), str(n)",
    "n.clock(), n.emt(), n.eval(), n.eval_depth(), n.arrows(), [p.Comment.from_pgn(c).pgn() for c in n.comments]",
    "n.set_clock(61.25), n.set_emt(None), n.set_arrows([(0, 9), (3, 3)]), n.set_eval(score, 3), n.comments",
    "n.parent.promote_to_main(n), n.parent.demote(0), n.add_line([], comment='x', nags=[3]) is n, str(g)",
    "n.parent.remove_variation(n.move), g.headers.pop('Site'), g.headers.update(A='b', Site='c'), str(g)",
    "n.accept_subgame(p.StringExporter(columns=30)), str(p.Game.from_board(n.board())), g.accept(p.BoardBuilder())",
    "g.accept(p.StringExporter(comments=False, headers=False)), g.accept(p.StringExporter(variations=False))",
    "str(pickle.loads(pickle.dumps(g))), str(copy.deepcopy(n).game()), str(g.accept(p.GameBuilder()))",
]


def read(text, library=pgn, **options):
    return library.read_game(io.StringIO(text), **options)


@pytest.mark.parametrize("library", [pgn, knightmoves.pgn])
@pytest.mark.parametrize("question", QUESTIONS)
def test_games_give_the_same_answers(library, question):
    def answer(library, text, nth):
        game = read(text, library)
        nodes = list(game.variations)
        for node in nodes:
            nodes += node.variations
        names = {"p": library, "g": game, "n": nodes[nth % len(nodes)], "pickle": pickle, "copy": copy}
        return repr(eval(question, names | {"score": chess.engine.PovScore(chess.engine.Cp(7), chess.BLACK)}))

    for nth, text in enumerate(GAMES):
        assert answer(library, text, 7 * nth) == answer(chess.pgn, text, 7 * nth), text


def test_the_fast_paths_equal_the_visitors():
    class Builder(pgn.GameBuilder):
        pass

    class Exporter(pgn.StringExporter):
        pass

    odd = [
        "1. e4 e5 ({a} ({b} $2) 1... c5) *",
        "1. e4 ({a} $3) {b} e5 ({c} 1... c5 {d}) 1-0",
        "1. e4 e5 (1... Ke4) 2. Ke3 Nc6",
        "{a} $1 1. e4!? -- ; b\n*",
    ]
    for text in GAMES + odd:
        plain = read(text, Visitor=Builder)
        assert list(read(text).mainline_moves()) == list(plain.mainline_moves())
        assert repr(read(text).errors) == repr(plain.errors)
        for options in [{}, {"columns": 17}, {"columns": None, "comments": False}, {"variations": False}]:
            assert read(text).accept(pgn.StringExporter(**options)) == plain.accept(Exporter(**options))


def test_a_visitor_is_called_in_the_same_order():
    def calls(library, text):
        seen = []

        def watch(name):
            return lambda _, *given: seen.append((name, *map(str, given)))

        names = [name for name in vars(library.BaseVisitor) if name.startswith(("begin_", "visit_", "end_"))]
        watcher = type("Watcher", (library.BaseVisitor,), {name: watch(name) for name in [*names, "result"]})
        read(text, library, Visitor=watcher)
        read(text, library).accept(watcher())
        return seen

    for text in GAMES[:4]:
        assert calls(pgn, text) == calls(chess.pgn, text)


def test_files_are_left_and_written_alike():
    def passes(library):
        source, out = io.StringIO("\ufeff" + "\n\n\n".join(GAMES) + "\n"), io.StringIO()
        seen = [(library.read_headers(source), source.tell(), library.skip_game(source), source.tell())]
        exporter = library.FileExporter(out)
        while game := library.read_game(source):
            seen.append((game.accept(exporter), source.tell()))
        return repr(seen), out.getvalue()

    assert passes(pgn) == passes(chess.pgn)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Sf3",
        '[White "a"\n\n1. e4',
        '1. e4 *\n[White "b"]\n1. d4',
        '[Variant "Atomic"]\n\n1. e4',
        "1. e4 {",
    ],
)
def test_what_python_chess_would_misread_is_an_error(text):
    assert read(text).errors


@pytest.mark.parametrize("text", [' [White "a"]\n\n1. e4', "1. e4 e5 ({a} ({b} $2) 1... c5) ({c}) *"])
def test_odd_games_read_alike(text):
    assert str(read(text)) == str(read(text, chess.pgn))


def test_nothing_is_skipped_in_silence():
    assert pgn.read_headers(io.StringIO('[White "a"\n\n*')).errors
    for scan in (pgn.read_headers, pgn.skip_game):
        with pytest.raises(ValueError, match="blank line"):
            scan(io.StringIO('[White "a"]\n\n1. e4 *\n[White "b"]\n\n1. d4 *'))


@pytest.mark.parametrize("value", ["40/7200:3600+30", "300+2.5", "60+5d", "-"])
def test_time_controls_read_and_write_alike(value):
    assert repr(pgn.TimeControl.from_pgn(value)) == repr(chess.pgn.TimeControl.from_pgn(value))
    assert pgn.TimeControl.from_pgn(value).pgn() == value


def test_the_spellings_of_python_chess_1_work():
    node = read("1. e4 {a} {b}").next()
    node.comment += "!"
    node.starting_comment = "c"
    assert (node.comments, node.starting_comments) == (["a b!"], ["c"])
    assert node.board().epd(id="x", hmvc=0).endswith(' id "x"; hmvc 0;')


@pytest.mark.parametrize("library", [pgn, knightmoves.pgn])
def test_long_and_deep_games_need_no_recursion(library):
    plies = 40_000
    for text in ["Nf3 Nf6 Ng1 Ng8 " * (plies // 4), "e4 " + "(d4 " * (plies // 2) + ")" * (plies // 2)]:
        game = pickle.loads(pickle.dumps(read(text, library)))
        assert len(str(game.accept(pgn.GameBuilder())).split()) > plies and not game.errors
        assert [node.san() for node in game.mainline()][-1] in ("Ng8", "e4")
        del game
        gc.collect()
