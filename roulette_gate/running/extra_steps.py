"""Load a team's own pytest-bdd steps, and refuse those that could pass without running."""

import inspect
import sys
from importlib import import_module
from itertools import filterfalse
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import pytest

from ..modules import import_once, module_of
from ..paths import PACKAGE
from ..problems import Unusable
from ..reading.vocabulary import place_of
from ..steps.machinery import binding
from ..tracebacks import failed_import, is_users_code


def load_extra_steps(files: list[Path], here: Path, config: pytest.Config) -> set[str]:
    """Return the files that they consist of, with the helpers that they import."""
    before, plugins = set(sys.modules.values()), config.pluginmanager
    roots = {*(file.parent for file in files), *map(_root_of, files), here}
    # Where pytest would put them, except that they hide no module of Python's own.
    at = [*map(Path, sys.path), PACKAGE.parent].index(PACKAGE.parent)
    sys.path[at:at] = sorted(map(str, roots), reverse=True)
    for root in roots:
        import_once(root)
        names = {module.name for module in iter_modules([str(root)])}
        names |= {file.relative_to(root).parts[0] for file in files if file.is_relative_to(root)}
        pytest.register_assert_rewrite(*names - sys.modules.keys())
    named = []
    for number, file in enumerate(files):
        if not (file.is_file() and file.suffix == ".py" and "." not in file.stem):
            cause = "--extra-steps needs a Python file here, with a name such as our_steps.py"
            raise Unusable(str(file), None, cause)
        try:
            named.append(module_of(str(file)) or _import(file, f"_extra_steps_{number}"))
        except BaseException as error:
            raise failed_import(error, file, *roots) from None
    added = {str(getattr(m, "__file__", "")): m for m in set(sys.modules.values()) - before}
    own = {file for file in added if any(is_users_code(file, root) for root in roots)}
    with_steps = own & {place_of(definition).file for definition in binding.definitions()}
    for helper in (added[name] for name in sorted(with_steps) if added[name] not in named):
        fixtures = ModuleType(f"the fixtures of {helper.__name__}")  # not its hooks, as in pytest
        wanted = {k: v for k, v in vars(helper).items() if not k.startswith(("pytest_", "__"))}
        vars(fixtures).update(wanted)
        plugins.register(fixtures)
    for module in filterfalse(plugins.is_registered, named):
        plugins.register(module)
    for definition in binding.definitions():
        layers = definition.step_func, inspect.unwrap(definition.step_func)
        if any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in layers):
            cause = "this step is async, and pytest-bdd would pass it without running it; use def"
            raise Unusable(*place_of(definition), cause)
    return own | set(map(str, files))


def _root_of(file: Path) -> Path:
    """Return the folder above the package that ``file`` is in."""
    return next((up for up in file.parents if not (up / "__init__.py").exists()), file.parent)


def _import(file: Path, package_name: str) -> ModuleType:
    """Import ``file`` in a package whose name no other has, with pytest's detailed asserts."""
    package = sys.modules[package_name] = ModuleType(package_name)
    package.__path__ = [str(_root_of(file))]
    pytest.register_assert_rewrite(package_name)
    inner = file.relative_to(_root_of(file)).with_suffix("").parts
    return import_module(".".join([package_name, *inner]))
