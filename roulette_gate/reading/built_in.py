"""The one way from the gate to the suite's step definitions. Importing this defines them."""

from functools import cache
from typing import TYPE_CHECKING

from roulette_bdd import binding
from roulette_bdd.sentences import Sentence, is_built_in

from .named_bets import is_meant_by
from .step_facts import makes_a_wheel, may_be_description

if TYPE_CHECKING:  # a checker reads them in the clone, where they have this name
    from steps import hooks
else:
    from ..steps import hooks

__all__ = ["definitions", "hooks", "is_surely_built_in"]


def definitions() -> list[binding.Definition]:
    """Return the built-in steps in reading order, and then any that a team has defined."""
    defined = binding.definitions()
    modules = [module.__name__ for module in hooks.STEP_MODULES]
    built_in = [each for name in modules for each in defined if each.step_func.__module__ == name]
    return built_in + [each for each in defined if not is_built_in(each)]


def is_surely_built_in(step: str) -> bool:
    """Tell whether the text of a step can only have been written for this suite."""
    return any(is_meant_by(sentence, step) for sentence in _telling_sentences())


@cache
def _telling_sentences() -> set[Sentence]:
    return {
        each.parser
        for each in definitions()
        if isinstance(each.parser, Sentence)
        and (makes_a_wheel(each) or not may_be_description(each.parser))
    }
