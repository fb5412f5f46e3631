"""Hold each step of each case against the vocabulary, before anything runs."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby

from ..problems import Problem, displayed
from ..specification import GAP, Case, Mention, Step
from ..steps.machinery import bet_names, binding, checks, sentences
from . import limits
from .hints import explain_unknown
from .vocabulary import Vocabulary, keyword_of, place_of

_MOST_HINTS = 200
"""A hint takes a search, so a folder of nothing but unknown sentences does not get them all."""

_signature = cache(inspect.signature)
_REQUIRED = inspect.Parameter.empty
_IGNORED = 'this step reads no {}; for several cases, put "Examples:" above a table'


def check_steps(cases: list[Case], known: Vocabulary) -> None:
    """Add to each case the problems in its steps, and what it asks of the table."""
    explained: dict[tuple[str, str], str] = {}

    def explain(text: str, kind: str) -> str:
        if (text, kind) not in explained and len(explained) < _MOST_HINTS:
            explained[text, kind] = explain_unknown(text, kind, known)
        return explained.get((text, kind), f'no step reads "{text}"')

    for _, group in groupby(cases, lambda case: case.scenario):
        rows = list(group)
        for case in rows:
            _settle_starred_steps(case, known)
            add_mentions(case, known)
        for index, steps in enumerate(zip(*(case.steps for case in rows), strict=True)):
            # A step that no row can make a sentence of is at fault; otherwise the row is.
            own = index - rows[0].first_own_step
            has_gaps = own >= 0 and GAP.search(rows[0].scenario.steps[own].text)
            varies = has_gaps or len({step.text for step in steps}) > 1
            is_rows = varies and any(_has_known_words(step.text, known) for step in steps)
            for case, step in zip(rows, steps, strict=True):
                text = (step if is_rows else steps[0]).text
                line = case.line_of(index) if is_rows else step.line
                for at, cause in _faults(case, step._replace(text=text, line=line), known):
                    cause = cause or explain(text, "" if step.keyword == "*" else step.kind)
                    case.problems.append(Problem(case.feature.file, at, cause))


def _has_known_words(text: str, known: Vocabulary) -> bool:
    is_long = len(text) > limits.LINE_CHARACTERS
    return is_long or bool(known.matching(text)) or any(s.resembles(text) for s in known.sentences)


def _settle_starred_steps(case: Case, known: Vocabulary) -> None:
    kind = "given"
    for index, step in enumerate(case.steps):
        kind = step.kind or sentences.kind_of_starred(step.text, kind, known.matching(step.text))
        case.steps[index] = step._replace(kind=kind)
    own = case.steps[case.first_own_step :]
    # An unknown step that begins with * may have been meant as the check.
    may_check = any(s.keyword == "*" and not known.matching(s.text) for s in own)
    if own and not may_check and all(step.kind != "then" for step in own):
        cause = "this scenario has no Then, so it checks nothing; add one"
        case.problems.append(Problem(case.feature.file, case.scenario.line, cause))


def _faults(case: Case, step: Step, known: Vocabulary) -> Iterator[tuple[int, str | None]]:
    """Yield a line and a cause for each fault. An unknown sentence has no cause yet."""
    fitting, filled = known.for_step(step.text, step.kind), GAP.sub("1", step.text)
    if len(step.text) > limits.LINE_CHARACTERS:
        yield step.line, f"a step may have {limits.LINE_CHARACTERS:,} characters at most"
    elif len(fitting) > 1:
        places = " and ".join(map(_describe, fitting))
        yield step.line, f'"{step.text}" matches more than one step: {places}; reword your own'
    elif fitting:
        yield from _attachment_faults(step, fitting[0])
    elif others := known.matching(step.text):
        role = {"then": "is a check"}.get(others[0].type or "", "is no check")
        yield step.line, f'"{step.text}" {role}; begin it with {keyword_of(others[0])}'
    elif not (case.problems and _has_known_words(filled, known) and filled != step.text):
        yield step.line, None  # an unfilled gap is told with its table; these are the other words


def _describe(definition: binding.Definition) -> str:
    if isinstance(definition.parser, sentences.Sentence):
        return f'the gate\'s "{definition.parser.name}"'
    return str(displayed(place_of(definition)))


def _attachment_faults(step: Step, definition: binding.Definition) -> Iterator[tuple[int, str]]:
    parameters = _signature(definition.step_func).parameters
    for argument, what, given, line in [
        ("datatable", "table", bool(step.table), step.table[0].line if step.table else 0),
        ("docstring", "doc string", step.doc_string is not None, step.line + 1),
    ]:
        if given and argument not in parameters:
            yield line, _IGNORED.format(what)
        elif not given and argument in parameters and parameters[argument].default is _REQUIRED:
            yield step.line, f"this step needs a {what} under it"
    reads_bets = isinstance(definition.parser, sentences.Sentence) and "datatable" in parameters
    if step.table and reads_bets:
        try:
            bet_names.bets_in([row.cells for row in step.table])
        except checks.Mistake as mistake:
            yield step.table[0].line, str(mistake)


def add_mentions(case: Case, known: Vocabulary) -> None:
    """Follow the wheel and the bets' names from step to step, as a reader would."""
    has_wheel, made = False, list[str]()
    is_opaque = False  # after a team's own step, anything may be on the table
    for index, step in enumerate(case.steps):
        fitting = known.for_step(step.text, step.kind)
        sentence = fitting[0].parser if fitting else None
        if not isinstance(sentence, sentences.Sentence):
            is_opaque |= bool(fitting)
            has_wheel |= bool(fitting) or "wheel" in step.text.lower()
            continue
        has_wheel |= sentence.wheel == "makes"
        if sentence.wheel == "needs" and not has_wheel:
            case.step_without_wheel, has_wheel = index, True
        named = list(sentence.bets_named(step.text))
        with suppress(checks.Mistake):
            rows = bet_names.bets_in([row.cells for row in step.table]) if step.table else []
            named += [(name, "needed") for _, name in rows]
        made += [name for name, role in named if role == "made"]
        for name, role in (pair for pair in named if not bet_names.same_name(pair[0], made)):
            if bet_names.is_basket(name) and not is_opaque:
                line = case.line_of(index)
                case.problems.append(Problem(case.feature.file, line, bet_names.BASKET))
            else:
                case.mentions.append(Mention(index, name, role == "needed" and not is_opaque))
