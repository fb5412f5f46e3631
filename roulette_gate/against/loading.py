"""Find and import a solution's classes: from one file, a package, or a folder of modules."""

import os
import re
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ..bundled import LIBRARY, STEPS
from ..problems import Unusable, count
from .spellings import folded, plain, spelling

PARTS = ("Wheel", "Outcome", "Bet", "BinBuilder", "buildBins", "american_wheel")
REFERENCE = "_reference"
"""The module name of the project's library, where it only lends the book's names."""
MAX_FILES = 2_000

_GATE = Path(__file__).resolve().parent.parent
_ELSEWHERE = re.compile(r"(?i)\..*|__pycache__|site-packages|build|tests?(_.*|\.py)?|.*_tests?\.py")


def load_solution(path: Path) -> dict[str, Any]:
    """Return those of ``PARTS`` that the solution has."""
    if not (path.is_dir() or (path.is_file() and path.suffix == ".py")):
        problem = "this is not a .py file or a folder" if path.exists() else "nothing is there"
        raise Unusable(str(path), None, f"{problem}; give --against a .py file or a folder")
    home = home_of(path)
    sources = dict(_sources(path))
    if not any(file.is_relative_to(LIBRARY) for file in sources):
        sys.meta_path.insert(0, _NoStandIn())
    modules = [_import(file, sources) for file in (path, path / "__init__.py") if file in sources]
    parts = {}
    for name in PARTS:
        part = _part(name, modules)
        if part is None and (file := _defining(name, sources, path)):
            modules.append(_import(file, sources))
            part = _part(name, modules)
        if part is None and path.is_file():  # "import wheel" instead of "from wheel import Wheel"
            part = _part(name, loaded(home))
        if part is not None:
            parts[name] = part
        elif name in ("Wheel", "Outcome"):
            names = ", ".join(str(file.relative_to(home)) for file in list(sources)[:10])
            where = f"{count(len(sources), 'Python file')}{': ' if names else ''}{names}"
            raise Unusable(str(path), None, f"no class {name} was found; it was sought in {where}")
    return parts


def load_path(name: str, path: Path) -> ModuleType:
    """Import exactly this file or package folder as ``name``."""
    package = [str(path)] if path.is_dir() else None
    file = path / "__init__.py" if package else path
    if getattr(sys.modules.get(name), "__file__", None) == str(file):
        return sys.modules[name]
    spec = spec_from_file_location(name, file, submodule_search_locations=package)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    if spec.loader and file.exists():
        spec.loader.exec_module(module)
    return module


def home_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def is_theirs(file: str, home: Path) -> bool:
    """Tell whether ``file`` is the implementation's. Its ``home`` may hold Python and the gate."""
    path = Path(file)
    if any(map(path.is_relative_to, (_GATE, STEPS, Path(os.__file__).parent))):
        return False
    return path.is_relative_to(home) and "site-packages" not in path.relative_to(home).parts


def loaded(home: Path) -> list[ModuleType]:
    """Return the implementation's modules that have been imported so far."""
    modules = [module for name, module in sys.modules.items() if not name.startswith(REFERENCE)]
    files = [(module, str(getattr(module, "__file__", ""))) for module in modules]
    return [m for m, f in files if f.endswith(".py") and is_theirs(f, home) and os.path.exists(f)]


def _sources(path: Path) -> Iterator[tuple[Path, str]]:
    """Yield the text of each Python file that is no test and in no virtual environment."""
    found = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path):
        folders[:] = [] if "pyvenv.cfg" in names else sorted(_own(folders))
        found += [Path(folder, name) for name in sorted(_own(names)) if name.endswith(".py")]
        if len(found) > MAX_FILES:
            cause = (
                f"there are over {MAX_FILES:,} Python files here; name the solution's own folder"
            )
            raise Unusable(str(path), None, cause)
    return ((file, file.read_text("utf-8-sig", "replace")) for file in found if file.is_file())


def _own(names: list[str]) -> Iterator[str]:
    return (name for name in names if not _ELSEWHERE.fullmatch(name))


def _defining(name: str, sources: dict[Path, str], path: Path) -> Path | None:
    """Return the file that defines ``name`` nearest the top of the folder."""
    defines = re.compile(r"^class +(\w+)" if name[0].isupper() else r"^def +(\w+)", re.MULTILINE)
    accepted = set(folded(name)) if name[0].isupper() else {plain(name)}
    files = [f for f, text in sources.items() if {*map(plain, defines.findall(text))} & accepted]
    depth = min((len(file.parts) for file in files), default=0)
    top = [file for file in files if len(file.parts) == depth]
    if len(top) > 1:
        names = " and ".join(str(file.relative_to(path)) for file in top)
        raise Unusable(str(path), None, f"{names} each define {name}; point --against at one file")
    return top[0] if top else None


def _part(name: str, modules: list[ModuleType]) -> Any:
    for module in modules:
        found = {own: part for own, part in vars(module).items() if callable(part)}
        own = spelling(type("Found", (), found), name)
        if own and (isinstance(found[own], type) or plain(own) == plain(name)):
            return found[own]
    return None


def _import(file: Path, sources: dict[Path, str]) -> ModuleType:
    """Import ``file`` under the name by which the solution's other modules know it."""
    siblings = {other.stem for other in file.parent.glob("*.py")} - sys.stdlib_module_names
    texts = [text for other, text in sources.items() if other.parent == file.parent]
    imports = {n for text in texts for n in re.findall(r"(?m)^\s*(?:from|import) +(\.|\w+)", text)}
    marked = (file.parent / "__init__.py").exists()
    bare = imports & siblings - ({file.parent.name} if marked else set())
    top = file
    if file.stem == "__init__" or (not bare and (marked or imports & {".", file.parent.name})):
        top = file.parent
        while (top.parent / "__init__.py").exists() and top.parent != top:
            top = top.parent
    sys.path[:0] = dict.fromkeys([str(top.parent), str(file.parent)])
    name = top.name.removesuffix(".py").replace(".", "_")
    if top == file or name not in sys.modules or not hasattr(sys.modules[name], "__path__"):
        load_path(name, top)
    inner = [part for part in file.relative_to(top).parts if part != "__init__.py"]
    return import_module(".".join([name, *inner]).removesuffix(".py"))


class _NoStandIn:
    """Makes "import roulette" find the solution's own module or nothing."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != LIBRARY.name:
            return None
        elsewhere = [entry for entry in sys.path if not Path(entry, _GATE.name).is_dir()]
        if spec := PathFinder.find_spec(name, elsewhere):
            return spec
        raise ModuleNotFoundError(
            f"it has no module '{name}' of its own, and the gate's library may not stand in for it",
            name=name,
        )
