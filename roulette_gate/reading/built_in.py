"""The one way from the gate to the suite's step definitions. Importing this defines them."""

from functools import cache
from typing import TYPE_CHECKING

from roulette_bdd import binding
from roulette_bdd.sentences import Sentence

from ..paths import is_in_suite
from .named_bets import is_meant_by
from .step_facts import makes_a_wheel, may_be_description
from .vocabulary import file_of_step

if TYPE_CHECKING:  # a checker reads them in the clone, where they have this name
    from steps import conftest, hooks
else:
    from ..steps import conftest, hooks

__all__ = ["conftest", "definitions", "hooks", "is_surely_built_in"]


def definitions() -> list[binding.Definition]:
    """Return the suite's steps, and any that a team has defined."""
    return [each for each in binding.definitions() if not _is_a_second_import(each)]


def _is_a_second_import(definition: binding.Definition) -> bool:
    """In a clone, pytest may have imported the suite too, under the name ``steps``."""
    is_this_import = definition.step_func.__module__.startswith(f"{hooks.__package__}.")
    return is_in_suite(file_of_step(definition)) and not is_this_import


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
