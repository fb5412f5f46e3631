"""Cucumber Expressions as pytest-bdd steps."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from inspect import unwrap
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import pytest_bdd
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type import ParameterType
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry
from pytest_bdd.parsers import StepParser

from . import binding
from .bet_values import before_bet
from .failures import StepFailed
from .values import single_spaced

F = TypeVar("F", bound=Callable[..., None])
PARAMETER = re.compile(r"\{(\w*)\}")


class Parameter(NamedTuple):
    name: str
    regexp: str
    example: str
    read: Callable[[str], object] = str.lower
    lenient_regexp: str = ""
    """What a run matches, where an editor has ``regexp``: so ``read`` can say what is wrong."""
    bet: Literal["needed", "named", "absent", "refused", "made", None] = None
    """A bet's name: of one that must, may or must not be there, is refused, or is made."""


class ParameterTypes:
    def __init__(self, parameters: Iterable[Parameter]) -> None:
        self._by_name = {parameter.name: parameter for parameter in parameters}
        self.registry = ParameterTypeRegistry()
        for name, parameter in self._by_name.items():
            regexp = parameter.lenient_regexp or parameter.regexp
            self.registry.define_parameter_type(ParameterType(name, regexp, str))

    def arguments_of(self, expression: str) -> dict[str, Parameter]:
        arguments: dict[str, Parameter] = {}
        for name in PARAMETER.findall(expression):
            if name not in self._by_name:
                raise ValueError(f"there is no parameter type {{{name}}} in parameter_types.py")
            argument = f"other_{name}" if name in arguments else name
            arguments[argument] = self._by_name[name]
        return arguments


class Sentence(StepParser):
    """Each value goes to the argument named for its type, and a second one to other_<type>.

    Letter case, "a" or "an", a comma, the form of an apostrophe and a closing full stop make no
    difference.
    """

    def __init__(self, types: ParameterTypes, keyword: str, expression: str) -> None:
        super().__init__(expression)
        self.keyword = keyword
        self.kinds = ("then",) if keyword == "Then" else ("given", "when")
        self.parameters = types.arguments_of(expression)
        self._registry = types.registry
        plain_words = (word for word in expression.lower().split() if word.isalpha())
        self.plain_words = [word for word in plain_words if len(word) > 2]

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        lenient = re.sub(r"(?<![\w/])an?(?![\w/])", "a/an", self.name).replace(",", "(,)")
        lenient = re.sub(r"(\w+)'s", "\\1's/\\1\u2019s", lenient)
        return re.compile(CucumberExpression(lenient, self._registry).regexp, re.IGNORECASE)

    def resembles(self, text: str) -> re.Match[str] | None:
        """Match the words, whatever the values. A look for the plain ones saves most compiling."""
        lowered = text.lower()
        if not all(word in lowered for word in self.plain_words):
            return None
        return self._regex.match(tidy(text))

    def is_matching(self, name: str) -> bool:
        try:
            return self.parse_arguments(name) is not None
        except StepFailed:
            return False

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        """Read the values in a sentence; raise ``StepFailed`` for one that is unclear."""
        match = self.resembles(name)
        if match is None:
            return None
        texts = dict(zip(self.parameters, match.groups(), strict=False))
        found = {argument: self.parameters[argument].read(text) for argument, text in texts.items()}
        if "{bet} bet" in self.name:
            found["bet"] = before_bet(str(found["bet"]))
        return found


def is_built_in(definition: binding.Definition) -> bool:
    return isinstance(definition.parser, Sentence)


def is_step_of(function: Callable[..., None], text: str) -> bool:
    own = (known for known in binding.definitions() if unwrap(known.step_func) is function)
    return any(known.parser.is_matching(text) for known in own)


def with_overrides(matching: list[binding.Definition]) -> list[binding.Definition]:
    """Of the definitions that match one step, keep a team's own, if there are any."""
    return [each for each in matching if not is_built_in(each)] or matching


def kind_of_starred(text: str, previous: str, known: list[binding.Definition]) -> str:
    """Say whether a step that begins with "*" is a given, a when or a then."""
    fitting = with_overrides([each for each in known if each.parser.is_matching(text)])
    # "The winning number is 8" is both an action and a check. After *, it acts.
    actions = {each.parser.name for each in fitting if each.type == "when" and is_built_in(each)}
    if any(each.type == "then" and each.parser.name not in actions for each in fitting):
        return "then"
    kinds = [each.type for each in fitting if each.type and each.type != "then"]
    if previous in kinds or not kinds:
        return previous
    return kinds[0]


@lru_cache(maxsize=64)
def tidy(text: str) -> str:
    # An empty Examples cell can leave two spaces in a sentence that had one.
    return single_spaced(text.removesuffix(".")).strip()


class StepDecorator(Protocol):
    def __call__(self, expression: str) -> Callable[[F], F]: ...


def step_decorators(parameters: Iterable[Parameter]) -> list[StepDecorator]:
    """Return ``given``, ``when`` and ``then``, for expressions with these parameter types."""
    types = ParameterTypes(parameters)
    return [partial(_step, types, keyword) for keyword in ("Given", "When", "Then")]


def _step(types: ParameterTypes, keyword: str, expression: str) -> Callable[[F], F]:
    sentence = Sentence(types, keyword, expression)

    def define(function: F) -> F:
        for kind in sentence.kinds:  # Given and When may be swapped
            getattr(pytest_bdd, kind)(sentence, stacklevel=2)(function)
        return function

    return define
