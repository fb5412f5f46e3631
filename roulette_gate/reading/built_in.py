"""The one way from the gate to the suite's step definitions. Importing this defines them."""

from typing import TYPE_CHECKING

from roulette_bdd import binding
from roulette_bdd.sentences import is_built_in

if TYPE_CHECKING:  # a checker reads them in the clone, where they have this name
    from steps import hooks
else:
    from ..steps import hooks

__all__ = ["definitions", "hooks"]


def definitions() -> list[binding.Definition]:
    """Return the built-in steps in reading order, and then any that a team has defined."""
    defined = binding.definitions()
    modules = [module.__name__ for module in hooks.STEP_MODULES]
    built_in = [each for name in modules for each in defined if each.step_func.__module__ == name]
    return built_in + [each for each in defined if not is_built_in(each)]
