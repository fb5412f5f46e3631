"""Load a team's own pytest-bdd steps, and refuse those that could pass without running."""

import inspect
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from ..problems import Unusable
from ..reading.vocabulary import place_of
from ..steps.machinery import binding
from ..tracebacks import failed_import


def load_extra_steps(paths: list[Path], config: pytest.Config) -> None:
    for number, path in enumerate(dict.fromkeys(path.resolve() for path in paths)):
        if not (path.is_file() and path.suffix == ".py" and "." not in path.stem):
            cause = "--extra-steps needs a Python file here, with a name such as our_steps.py"
            raise Unusable(str(path), None, cause)
        try:
            module = _import(path, f"_extra_steps_{number}")
        except BaseException as error:
            raise Unusable(*failed_import(error, path.parent, path)) from None
        if not config.pluginmanager.is_registered(module):
            config.pluginmanager.register(module)
    for definition in binding.definitions():
        layers = definition.step_func, inspect.unwrap(definition.step_func)
        if any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in layers):
            cause = "this step is async, and pytest-bdd would pass it without running it; use def"
            raise Unusable(*place_of(definition), cause)


def _import(path: Path, package_name: str) -> ModuleType:
    """Import ``path`` under a name that no other module has, with pytest's detailed asserts."""
    for module in list(sys.modules.values()):
        if getattr(module, "__file__", None) == str(path):  # an earlier file imported it
            return module
    package = sys.modules[package_name] = ModuleType(package_name)
    package.__path__ = [str(path.parent)]
    sys.path.append(str(path.parent))  # last, so that its neighbours hide no installed module
    name = f"{package_name}.{path.stem}"
    pytest.register_assert_rewrite(name)
    module = import_module(name)
    if path.stem not in sys.stdlib_module_names:
        sys.modules.setdefault(path.stem, module)
    return module
