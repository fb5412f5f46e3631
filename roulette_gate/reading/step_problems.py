"""Hold each step of each case against the vocabulary, before anything runs.

An unknown step of an outline is blamed on its own line if every row fails it in one way, and
otherwise on each row that does.

    Then a Red bet of <a> wons <b>  ->  the step's line
    | 2,5 | 5 | among good rows     ->  that row's line
"""

import inspect
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from roulette_bdd import bet_values, binding, sentences
from roulette_bdd.failures import StepFailed

from ..model.problems import MissingStep, Problem
from ..model.specification import PLACEHOLDER, Case, Step
from ..model.step_notes import StepNote
from . import limits
from .hints import Unknown, explain_unknown, unread
from .mentions import add_mentions
from .named_bets import is_meant_by
from .overrides import Overrides
from .placeholders import Template, template_of
from .snippets import shape_of
from .vocabulary import Vocabulary, keyword_of

_MOST_HINTS = 200
"""A hint takes a search, so a folder of nothing but unknown sentences does not get them all."""

_SAMPLE = 20
"""How many of the rows in which a step is unknown are compared for their cause."""
_signature = cache(inspect.signature)
_REQUIRED = inspect.Parameter.empty
_IGNORED = 'this step reads no {}; for several cases, put "Examples:" above a table'


def check_steps(cases: list[Case], known: Vocabulary) -> None:
    """Add to each case the problems in its steps, and what it asks of the table."""
    checker = _Checker(known, Overrides(cases, known))
    for _, group in groupby(cases, lambda case: case.scenario):
        rows = list(group)
        for case in rows:
            _settle_starred_steps(case, known)
            _require_a_check(case, known)
            add_mentions(case, known)
            _note_overrides(case, known)
        for index in range(len(rows[0].steps)):
            checker.check(rows, index)


class _Checker:
    def __init__(self, known: Vocabulary, overrides: Overrides) -> None:
        self._overrides = overrides
        self._known = known
        self._explained: dict[tuple[Template, str], Unknown] = {}

    def check(self, rows: list[Case], index: int) -> None:
        """Check one step of a scenario, in each of its rows."""
        blames_rows = self._blames_rows(rows, index)
        first = rows[0]
        shared = template_of(first.written_steps[index].text, first.cells)
        for case in rows:
            step = case.steps[index]
            if blames_rows:
                step = step._replace(line=case.line_of(index))
            else:
                step = step._replace(text=first.steps[index].text)
            words = Template(step.text) if blames_rows else shared
            case.problems.extend(self._problems(case, step, words))

    def _blames_rows(self, rows: list[Case], index: int) -> bool:
        """The step is at fault if no row makes a sentence of it, or if all fail in one way."""
        steps = list({case.steps[index].text: case.steps[index] for case in rows}.values())
        if len(steps) == 1 and not PLACEHOLDER.search(rows[0].written_steps[index].text):
            return False
        if not any(_has_known_words(step.text, step.kind, self._known) for step in steps):
            return False
        if any(self._is_read_or_miswritten(step) for step in steps) or len(rows) == 1:
            return True
        unknowns = [self._explain(step, Template(step.text)) for step in steps[:_SAMPLE]]
        return len({unknown.unclear_value or unknown.cause for unknown in unknowns}) > 1

    def _problems(self, case: Case, step: Step, words: Template) -> list[Problem]:
        file = case.feature.file
        if self._is_read_or_miswritten(step):
            return [Problem(file, line, cause) for line, cause in self._problems_of_known(step)]
        if case.problems and self._lacks_only_a_value(step):
            return []
        unknown = self._explain(step, words)
        if not unknown.is_missing:
            return [Problem(file, step.line, unknown.cause)]
        shape = shape_of(step, words.written, (column for column, _ in words.cells))
        missing = MissingStep(f"{step.kind.title()} {words.written}", unknown.hint, shape)
        return [Problem(file, step.line, unknown.cause, missing_step=missing)]

    def _is_read_or_miswritten(self, step: Step) -> bool:
        if len(step.text) > limits.LINE_CHARACTERS or self._known.for_step(step.text, step.kind):
            return True
        return bool(self._known.of_another_kind(step.text))

    def _problems_of_known(self, step: Step) -> Iterator[tuple[int, str]]:
        fitting = self._known.for_step(step.text, step.kind)
        if len(step.text) > limits.LINE_CHARACTERS:
            yield step.line, f"a step may have {limits.LINE_CHARACTERS:,} characters at most"
        elif len(fitting) > 1:
            places = " and ".join(map(self._describe, fitting))
            yield step.line, f'"{step.text}" matches more than one step: {places}; reword your own'
        elif fitting and (cause := self._overrides.why_refused(step.text, fitting[0])):
            yield step.line, cause
        elif fitting:
            yield from _attachment_problems(step, fitting[0])
        else:
            other = self._known.of_another_kind(step.text)[0]
            role = "is a check" if other.type == "then" else "is no check"
            yield step.line, f'"{step.text}" {role}; begin it with {keyword_of(other)}'

    def _describe(self, definition: binding.Definition) -> str:
        if sentences.is_built_in(definition):
            return f'the gate\'s "{definition.parser.name}"'
        return self._known.where(definition)

    def _lacks_only_a_value(self, step: Step) -> bool:
        """An unfilled placeholder is reported with its table."""
        filled = PLACEHOLDER.sub("1", step.text)
        return filled != step.text and _has_known_words(filled, step.kind, self._known)

    def _explain(self, step: Step, words: Template) -> Unknown:
        kind = "" if step.keyword == "*" else step.kind
        key = words, kind
        if key not in self._explained and len(self._explained) < _MOST_HINTS:
            self._explained[key] = explain_unknown(words, kind, self._known)
        return self._explained.get(key) or unread(words)


def _has_known_words(text: str, kind: str, known: Vocabulary) -> bool:
    if len(text) > limits.LINE_CHARACTERS or known.for_step(text, kind):
        return True
    own_kind = (sentence for sentence in known.sentences if kind in sentence.kinds)
    return any(is_meant_by(sentence, text) for sentence in own_kind)


def _settle_starred_steps(case: Case, known: Vocabulary) -> None:
    kind = "given"
    for index, step in enumerate(case.steps):
        kind = step.kind or sentences.kind_of_starred(step.text, kind, known.matching(step.text))
        case.steps[index] = step._replace(kind=kind)


def _note_overrides(case: Case, known: Vocabulary) -> None:
    for index, step in enumerate(case.steps):
        if override := known.override(step.text, step.kind):
            case.overrides.append(StepNote(index, override))


def _require_a_check(case: Case, known: Vocabulary) -> None:
    own = case.steps[case.first_own_step :]
    # An unknown step that begins with * may have been meant as the check.
    may_check = any(step.keyword == "*" and not known.matching(step.text) for step in own)
    if own and not may_check and all(step.kind != "then" for step in own):
        cause = "this scenario has no Then, so it checks nothing; add one"
        case.problems.append(Problem(case.feature.file, case.scenario.line, cause))


def _attachment_problems(step: Step, definition: binding.Definition) -> Iterator[tuple[int, str]]:
    """Hold the table and the doc string under a step against what its function takes."""
    parameters = _signature(definition.step_func).parameters
    required = {name for name, parameter in parameters.items() if parameter.default is _REQUIRED}
    if step.table and "datatable" not in parameters:
        yield step.table[0].line, _IGNORED.format("table")
    elif step.table and sentences.is_built_in(definition):
        yield from _problems_in_bets(step)
    elif not step.table and "datatable" in required:
        yield step.line, "this step needs a table under it"
    if step.doc_string is not None and "docstring" not in parameters:
        yield step.line + 1, _IGNORED.format("doc string")
    elif step.doc_string is None and "docstring" in required:
        yield step.line, "this step needs a doc string under it"


def _problems_in_bets(step: Step) -> Iterator[tuple[int, str]]:
    try:
        bet_values.bets_in([row.cells for row in step.table])
    except StepFailed as unclear:
        yield step.table[0].line, str(unclear)
