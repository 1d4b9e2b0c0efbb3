"""Makes `chess`, `chess.pgn` and `chess.polyglot` ours, for the whole process.

Import it before anything imports `chess`, or run a script with no edit:

    python -m knightmoves.as_chess script.py [ARGUMENT...]

`chess.engine`, `chess.svg`, `chess.syzygy` and `chess.gaviota` come from the python-chess that is installed, and
run on our boards.
"""

import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from . import _borrowed, _chess

_ALIASES = {f"chess.{name}": f"{_chess.__name__}.{name}" for name in ("pgn", "polyglot", "variant")}
# `from chess import engine` seeks it under the package's own name.
_ALIASES |= {f"{_chess.__name__}.{name}": f"chess.{name}" for name in _borrowed.MODULES}
# python-chess's `chess.pgn` imports these, and scripts rely on it.
_BROUGHT_BY_PGN = ("engine", "svg")


def _find_borrowed(name: str) -> ModuleSpec | None:
    specs = (finder.find_spec("chess", None) for finder in sys.meta_path)
    package = next(filter(None, specs), None)
    folders = package and package.submodule_search_locations
    return PathFinder.find_spec(f"chess.{name}", folders) if folders else None


def _import_lazily(name: str) -> None:
    spec = None if f"chess.{name}" in sys.modules else _find_borrowed(name)
    if spec and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(_chess, name, module)


class _Submodules:
    """Finds the submodules of `chess`, and loads those that are another module under a second name."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.rpartition(".")
        if package == "chess" and name in _borrowed.MODULES:
            spec = _find_borrowed(name)
            if spec is None:
                raise _borrowed.missing(name)
            return spec
        return ModuleSpec(fullname, self) if fullname in _ALIASES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(_ALIASES[module.__name__])
        if module.__name__ == "chess.pgn":
            for brought in _BROUGHT_BY_PGN:
                _import_lazily(brought)


def _install() -> None:
    if "chess" not in sys.modules:
        sys.modules["chess"] = _chess
        sys.meta_path.insert(0, _Submodules())
    elif sys.modules["chess"] is not _chess:
        raise ImportError(
            "python-chess has been imported already; make knightmoves.as_chess the first import"
        )


def _run_script() -> None:
    import runpy

    del sys.argv[0]
    if not sys.argv or sys.argv[0].startswith("-"):
        sys.exit("usage: python -m knightmoves.as_chess SCRIPT [ARGUMENT...]")
    if not os.path.exists(sys.argv[0]):
        sys.exit(f"there is no script {sys.argv[0]!r}")
    # As `python script.py` has it, in place of the working directory.
    if sys.path[0] == os.getcwd():
        del sys.path[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
    runpy.run_path(sys.argv[0], run_name="__main__")


_install()
if __name__ == "__main__":
    _run_script()
