"""Offer a function to paste for each step that is not written. It fails until it is filled in.

No sentence may match two functions, so steps that share one get one function between them.

    Then a bet of <stake> is void  ->  @then(parsers.parse("a bet of {stake} is void"))
    Then a bet of 5 is void            def a_bet_of_stake_is_void(game, stake): ...
"""

import json
import keyword
import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from ..model.problems import StepShape
from ..model.specification import PLACEHOLDER, Step

IMPORTS = "from pytest_bdd import given, parsers, then, when"
_TAKEN = re.compile("game|library|request|datatable|docstring|given|when|then|parsers|pytest_.*")
_MOST_WORDS = 10
_WORD = re.compile(rf"(?:{PLACEHOLDER.pattern}|\S)+")
"""A placeholder is one word, whatever spaces its name has."""


class _Function(NamedTuple):
    shape: StepShape
    texts: frozenset[str]
    """The steps that it matches."""
    serves: list[StepShape]


def shape_of(step: Step, written: str, columns: Iterable[str]) -> StepShape:
    """``written`` is the step's text, in which the placeholders of ``columns`` are unfilled."""
    present = {"datatable": bool(step.table), "docstring": step.doc_string is not None}
    attachments = frozenset(name for name in present if present[name])
    return StepShape(step.kind, written, tuple(columns), attachments)


def snippets(shapes: Iterable[StepShape], steps: Collection[Step]) -> dict[StepShape, str]:
    """Return the source of the function for each of ``shapes``, which are among ``steps``."""
    functions: list[_Function] = []
    for shape in dict.fromkeys(shapes):
        function = _Function(shape, _matched(shape, steps), [shape])
        while other := next((each for each in functions if _clash(each, function)), None):
            functions.remove(other)
            function = _joined(other, function, steps)
        functions.append(function)
    names: list[str] = []
    sources: dict[StepShape, str] = {}
    for function in functions:
        names.append(_unlike(_identifier(function.shape.written), names))
        sources |= dict.fromkeys(function.serves, _source(function, names[-1]))
    return sources


def _matched(shape: StepShape, steps: Collection[Step]) -> frozenset[str]:
    if not shape.columns:
        return frozenset([shape.written])
    from pytest_bdd import parsers  # slow to import, and seldom needed

    texts = {step.text for step in steps if step.kind == shape.kind}
    return frozenset(filter(parsers.parse(_pattern(shape)).is_matching, texts))


def _clash(a: _Function, b: _Function) -> bool:
    return a.shape.kind == b.shape.kind and not a.texts.isdisjoint(b.texts)


def _joined(a: _Function, b: _Function, steps: Collection[Step]) -> _Function:
    wider = max(a, b, key=lambda function: (len(function.texts), len(function.shape.columns)))
    shape = wider.shape if a.texts | b.texts <= wider.texts else _covering(a.shape, b.shape)
    return _Function(shape, _matched(shape, steps), [*a.serves, *b.serves])


def _covering(a: StepShape, b: StepShape) -> StepShape:
    """Put a placeholder wherever the two differ: word by word, or else for all the middle."""
    ours, theirs = ([word[0] for word in _WORD.finditer(each.written)] for each in (a, b))
    if len(ours) != len(theirs):
        start = _shared_start(ours, theirs)
        end = _shared_start(ours[:start:-1], theirs[:start:-1])
        ours, theirs = (_with_one_middle(words, start, end) for words in (ours, theirs))
    columns: list[str] = []
    words = []
    for one, other in zip(ours, theirs, strict=True):
        placeholder = PLACEHOLDER.search(f"{one} {other}")
        if one == other and not placeholder:
            words.append(one)
        else:
            columns.append(_unlike(placeholder[1] if placeholder else "value", columns))
            words.append(f"<{columns[-1]}>")
    return a._replace(written=" ".join(words), columns=tuple(columns))


def _shared_start(a: list[str], b: list[str]) -> int:
    """Count the words up to the first that differs, or that has a placeholder."""
    alike = (x == y and not PLACEHOLDER.search(x) for x, y in zip(a, b, strict=False))
    return sum(takewhile(bool, alike))


def _with_one_middle(words: list[str], start: int, end: int) -> list[str]:
    return [*words[:start], "<value>", *words[len(words) - end :]]


def _unlike(name: str, taken: list[str]) -> str:
    return f"{name}_{len(taken) + 1}" if name in taken else name


def _source(function: _Function, name: str) -> str:
    shape = function.shape
    matcher = _literal(shape.written)
    if shape.columns:
        matcher = f"parsers.parse({_literal(_pattern(shape))})"
    parameters = ["game", *dict.fromkeys(map(_identifier, shape.columns))]
    attachments = [each.attachments for each in function.serves]
    always = frozenset.intersection(*attachments)
    parameters += sorted(always)
    parameters += [f"{each}=None" for each in sorted(frozenset.union(*attachments) - always)]
    return (
        f"@{shape.kind}({matcher})\n"
        f"def {name}({', '.join(parameters)}):\n"
        "    raise NotImplementedError"
    )


def _pattern(shape: StepShape) -> str:
    def field(placeholder: re.Match[str]) -> str:
        is_value = placeholder[1] in shape.columns
        return f"{{{_identifier(placeholder[1])}}}" if is_value else placeholder[0]

    return PLACEHOLDER.sub(field, shape.written.replace("{", "{{").replace("}", "}}"))


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _identifier(text: str) -> str:
    letters = "".join(each if f"a{each}".isidentifier() else " " for each in text.lower())
    name = "_".join(letters.split()[:_MOST_WORDS])
    is_free = not (keyword.iskeyword(name) or _TAKEN.fullmatch(name))
    return name if name[:1].isalpha() and is_free else f"the_{name}"
