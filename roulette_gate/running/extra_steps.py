"""Give pytest a team's own files as plugins, and refuse what it would pass over in them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import pytest

from roulette_bdd import binding

from ..against.modules import import_once, import_root, module_of, put_before_installed
from ..against.tracebacks import failed_import, is_users_code
from ..model.problems import Unusable
from ..reading.vocabulary import place_of, place_of_function

_STARTING_HOOKS = ("pytest_cmdline_parse", "pytest_load_initial_conftests", "pytest_cmdline_main")


@binding.refusing_to_bind_scenarios()
def load_extra_steps(files: list[Path], here: Path, code: Path, config: pytest.Config) -> set[str]:
    """Return the files of the steps, with the helpers that they import from here or ``code``."""
    roots = {here, *(file.parent for file in files), *map(_root_of, files)}
    _make_importable(roots, files)
    roots.add(code)
    before = set(sys.modules.values())
    named = [_load(file, here, roots) for file in files]
    helpers = _users_modules(set(sys.modules.values()) - before - set(named), roots)
    with_steps = {place_of(definition).file for definition in binding.definitions()}
    for file in sorted(helpers.keys() & with_steps):
        config.pluginmanager.register(_fixtures_of(helpers[file]))
    for module in named:  # first, or pytest would find what pytest_plugins lists there already
        with _blaming(module, roots):
            config.pluginmanager.consider_module(module)
    for module in sorted(named, key=_precedence):
        _register(module, config, roots)
    return {*_users_modules(set(sys.modules.values()) - before, roots), *map(str, files)}


def _register(module: ModuleType, config: pytest.Config, roots: set[Path]) -> None:
    for hook in _STARTING_HOOKS:
        if hasattr(module, hook):
            cause = (
                f"the gate starts pytest itself, so it cannot honour {hook}; use pytest_configure"
            )
            raise Unusable(*place_of_function(getattr(module, hook)), cause)
    if not config.pluginmanager.is_registered(module):
        with _blaming(module, roots):
            # By its own name, fixtures.py would clash with one of pytest's plugins.
            config.pluginmanager.register(module, f"the steps of {module.__name__}")


def _precedence(module: ModuleType) -> int:
    """As in pytest, a conftest.py overrides a plugin's fixtures, and a nearer one an outer one."""
    file = Path(str(module.__file__))
    return len(file.parts) if file.name == "conftest.py" else 0


@contextmanager
def _blaming(module: ModuleType, roots: set[Path]) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        raise failed_import(error, Path(str(module.__file__)), *roots) from None


def _make_importable(roots: set[Path], files: list[Path]) -> None:
    put_before_installed(roots)
    for root in roots:
        import_once(root)
        names = {module.name for module in iter_modules([str(root)])}
        for file in files:
            if file.is_relative_to(root):
                names |= _names_on_the_way(file, root)
        pytest.register_assert_rewrite(*names - sys.modules.keys())


def _names_on_the_way(file: Path, root: Path) -> set[str]:
    """Name the top package of ``file``. As that may be imported already, name its siblings too."""
    parts = file.relative_to(root).parts
    package = "".join(f"{folder}." for folder in parts[:-1])
    return {parts[0], *(module.name for module in iter_modules([str(file.parent)], package))}


def _load(file: Path, here: Path, roots: set[Path]) -> ModuleType:
    try:
        return module_of(str(file)) or _import(file, here)
    except BaseException as error:
        raise failed_import(error, file, *roots) from None


def _users_modules(modules: set[ModuleType], roots: set[Path]) -> dict[str, ModuleType]:
    by_file = {str(getattr(module, "__file__", "")): module for module in modules}
    own = [file for file in by_file if any(is_users_code(file, root) for root in roots)]
    return {file: by_file[file] for file in own}


def _fixtures_of(helper: ModuleType) -> ModuleType:
    """A module that is only imported lends its steps and fixtures, but as in pytest, no hooks."""
    fixtures = ModuleType(f"the fixtures of {helper.__name__}")
    for name, value in vars(helper).items():
        if not name.startswith(("pytest_", "__")):
            setattr(fixtures, name, value)
    return fixtures


def _root_of(file: Path) -> Path:
    return import_root(file.parent)


def _import(file: Path, here: Path) -> ModuleType:
    """Import ``file`` under a name by which a child process can import it too, if it has one."""
    for root in here, _root_of(file):
        if file.is_relative_to(root):
            name = ".".join(file.relative_to(root).with_suffix("").parts)
            if _leads_to(name, file):
                return import_module(name)
    package = f"_extra_steps_{len(sys.modules)}"  # another module hides it, such as Python's code
    sys.modules[package] = ModuleType(package)
    sys.modules[package].__path__ = [str(_root_of(file))]
    pytest.register_assert_rewrite(package)
    inner = file.relative_to(_root_of(file)).with_suffix("").parts
    return import_module(".".join([package, *inner]))


def _leads_to(name: str, file: Path) -> bool:
    with suppress(ImportError, ValueError):
        spec = find_spec(name)
        return spec is not None and spec.origin == str(file)
    return False
