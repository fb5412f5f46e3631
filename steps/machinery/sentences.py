"""Cucumber Expressions as pytest-bdd steps."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from typing import Any, Literal, TypeVar

import pytest_bdd
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type import ParameterType
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry
from pytest_bdd.parsers import StepParser

from . import binding
from .checks import Mistake
from .parameters import PARAMETERS, Parameter
from .values import QUOTES, single_spaced

F = TypeVar("F", bound=Callable[..., None])
PARAMETER = re.compile(r"\{(\w*)\}")

_LATER_WORDS = re.compile(rf"(?i)\b(?:pockets?|should)\b|[{QUOTES}]\W?\d[^-/]*[{QUOTES}]")
_TYPES = ParameterTypeRegistry()
for _name, _type in PARAMETERS.items():
    _TYPES.define_parameter_type(ParameterType(_name, _type.loose or _type.regexp, str))


class Sentence(StepParser):
    """Each value goes to the argument named for its type, and a second one to other_<type>.

    Letter case, "a" or "an", a comma, the form of an apostrophe and a closing full stop make no
    difference. A sentence is ``everyday`` if people also write it as mere description. One that
    came ``later`` than release 1.1 gives way to a team's own step, which may have come first.
    """

    def __init__(
        self,
        keyword: str,
        expression: str,
        wheel: Literal["makes", "needs", "none"] = "needs",
        everyday: bool = False,
        later: bool = False,
    ) -> None:
        super().__init__(expression)
        self.keyword, self.wheel, self.everyday, self.later = keyword, wheel, everyday, later
        self.kinds = ("then",) if keyword == "Then" else ("given", "when")
        self.parameters: dict[str, Parameter] = {}
        for name in PARAMETER.findall(expression):
            if name not in PARAMETERS:
                raise ValueError(f"there is no parameter type {{{name}}} in parameters.py")
            self.parameters[f"other_{name}" if name in self.parameters else name] = PARAMETERS[name]
        self._words = [word.lower() for word in expression.split() if word.isalpha() and word[2:]]
        first_choice = re.sub(r"/\S+", "", expression)
        self.example = PARAMETER.sub(lambda found: PARAMETERS[found[1]].example, first_choice)

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        lenient = re.sub(r"(?<![\w/])an?(?![\w/])", "a/an", self.name).replace(",", "(,)")
        lenient = re.sub(r"(\w+)'s", "\\1's/\\1\u2019s", lenient)
        return re.compile(CucumberExpression(lenient, _TYPES).regexp, re.IGNORECASE)

    def resembles(self, text: str) -> re.Match[str] | None:
        """Match the words, whatever the values. A look for the plain ones saves most compiling."""
        has_words = all(map(text.lower().__contains__, self._words))
        return self._regex.match(tidy(text)) if has_words else None

    def is_matching(self, name: str) -> bool:
        try:
            if self.parse_arguments(name) is None:
                return False
        except Mistake:
            return False
        rivals = binding.definitions() if self.gives_way(name) else []
        teams = (d for d in rivals if not isinstance(d.parser, Sentence))
        return not any(d.type in (*self.kinds, None) and d.parser.is_matching(name) for d in teams)

    def gives_way(self, text: str) -> bool:
        return self.later or bool(_LATER_WORDS.search(text))

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        """Read the values in a sentence; raise ``Mistake`` for one that is unclear."""
        match = self.resembles(name)
        pairs = zip(self.parameters.items(), match.groups() if match else (), strict=False)
        return match and {argument: type.read(text) for (argument, type), text in pairs}

    def bets_named(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each name of a bet in a matching ``text``, with its type's word for it."""
        for argument, value in (self.parse_arguments(text) or {}).items():
            if role := self.parameters[argument].bet:
                yield from ((name, role) for name in (value if type(value) is list else [value]))


def kind_of_starred(text: str, previous: str, known: list[binding.Definition]) -> str:
    """Say whether a step that begins with "*" is a given, a when or a then."""
    fitting = [d for d in known if d.parser.is_matching(text)]
    if not all(isinstance(d.parser, Sentence) for d in fitting):
        later = [d for d in fitting if isinstance(d.parser, Sentence) and d.parser.gives_way(text)]
        fitting = [d for d in fitting if d not in later]
    # "The winning number is 8" is both an action and a check. After * it has always acted.
    acts = {d.parser.name for d in fitting if d.type == "when" and isinstance(d.parser, Sentence)}
    if any(d.type == "then" and d.parser.name not in acts for d in fitting):
        return "then"
    kinds = [d.type for d in fitting if d.type != "then"]
    return previous if previous in kinds else next(filter(None, kinds), previous)


@lru_cache(maxsize=64)
def tidy(text: str) -> str:
    # An empty Examples cell can leave two spaces in a sentence that had one.
    return single_spaced(text.removesuffix(".")).strip()


def _step(keyword: str, expression: str, **traits: Any) -> Callable[[F], F]:
    sentence = Sentence(keyword, expression, **traits)

    def define(function: F) -> F:
        for kind in sentence.kinds:  # Given and When stand in for each other
            getattr(pytest_bdd, kind)(sentence, stacklevel=2)(function)
        return function

    return define


given, when, then = partial(_step, "Given"), partial(_step, "When"), partial(_step, "Then")
