"""Follow the wheel and the names of bets from step to step, without running them.

A bet that no earlier step made must be on the table, unless a team's step came first.

    Given I bet 1 on Blak  ->  no wheel yet, and the table must have "Blak": both in one run
"""

from contextlib import suppress

from roulette_bdd import bet_names, bet_values, sentences
from roulette_bdd.failures import StepFailed

from ..model.problems import Problem
from ..model.specification import PLACEHOLDER, Case, Mention, Step
from .named_bets import bets_named
from .step_facts import makes_a_wheel, needs_a_wheel, speaks_of_the_round
from .vocabulary import Vocabulary


def add_mentions(case: Case, known: Vocabulary) -> None:
    """Tell ``case`` which bets it asks of the table, and whether it does so with no wheel."""
    has_wheel = False
    is_opaque = False  # after a team's own step, anything may be on the table
    made: list[str] = []
    unread = ""  # a step that nothing reads may have been meant to make a bet that it names
    written = case.written_steps
    for index, step in enumerate(case.steps):
        fitting = known.for_step(step.text, step.kind)
        sentence = fitting[0].parser if fitting else None
        if not isinstance(sentence, sentences.Sentence):
            is_opaque |= bool(fitting)
            has_wheel = True  # a step that is mistyped may have been meant to make one
            if not fitting:
                unread += f" {step.text.casefold()}"
            continue
        named = _bets_named(step, sentence)
        is_self_made = bool(made) and all(bet_names.same_name(name, made) for name, _ in named)
        lacks_wheel = needs_a_wheel(fitting[0]) and not (has_wheel or is_self_made)
        if lacks_wheel:
            case.step_without_wheel = index
        has_wheel |= lacks_wheel or makes_a_wheel(fitting[0])
        made += [name for name, role in named if role == "made"]
        for typed, role in named:
            name = bet_values.name(typed) if role in ("absent", "refused") else typed
            lacks_its_column = PLACEHOLDER.search(name)
            if bet_names.same_name(name, made) or lacks_its_column:
                continue
            if speaks_of_the_round(fitting[0]) and bet_values.kind_alone(name):
                continue
            line = _line_of(name, written[index], case)
            may_be_made = is_opaque or name.casefold() in unread
            if not may_be_made and (cause := _why_unclear(typed, role)):
                case.problems.append(Problem(case.feature.file, line, cause))
            else:
                must_exist = role == "needed" and not may_be_made
                case.mentions.append(Mention(index, name, must_exist, line))


def _bets_named(step: Step, sentence: sentences.Sentence) -> list[tuple[str, str]]:
    named = list(bets_named(sentence, step.text))
    if step.table:
        with suppress(StepFailed):  # which is reported with the step's other problems
            rows = bet_values.bets_in([row.cells for row in step.table])
            named += [(name, "needed") for _, name in rows]
    return named


def _line_of(name: str, written: Step, case: Case) -> int:
    text = " ".join(written.texts)
    is_from_the_row = (
        case.row and PLACEHOLDER.search(text) and name not in PLACEHOLDER.sub("<>", text)
    )
    return case.line if is_from_the_row else written.line


def _why_unclear(typed: str, role: str) -> str | None:
    if role == "absent":
        return bet_values.why_vague(typed)
    return bet_names.BASKET if bet_names.is_basket(typed) else None
