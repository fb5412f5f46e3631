"""The one way from the gate to the suite's step definitions. Importing this defines them."""

from functools import cache
from typing import TYPE_CHECKING

from roulette_bdd import binding
from roulette_bdd.sentences import Sentence

from ..paths import is_in_suite
from .named_bets import is_meant_by
from .step_facts import makes_a_wheel, may_be_description
from .vocabulary import module_of_step, place_of

if TYPE_CHECKING:  # a checker reads them in the clone, where they have this name
    from steps import conftest, hooks
else:
    from ..steps import conftest, hooks

__all__ = ["conftest", "definitions", "hooks", "is_surely_built_in"]

_SUBJECTS = ("wheel", "bet", "round", "table", "spin", "name", "code")
_READING_ORDER = [f"{hooks.__package__}.{subject}_steps" for subject in _SUBJECTS]
"""Any other module of steps follows these, and needs no entry."""


def definitions() -> list[binding.Definition]:
    """Return the suite's steps in reading order, and then any that a team has defined."""
    defined = (each for each in binding.definitions() if not _is_a_second_import(each))
    return sorted(defined, key=_rank)


def _is_a_second_import(definition: binding.Definition) -> bool:
    """In a clone, pytest may have imported the suite too, under the name ``steps``."""
    is_the_suites = is_in_suite(place_of(definition).file)
    return is_the_suites and not module_of_step(definition).startswith(f"{hooks.__package__}.")


def _rank(definition: binding.Definition) -> int:
    module = module_of_step(definition)
    return _READING_ORDER.index(module) if module in _READING_ORDER else len(_READING_ORDER)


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
