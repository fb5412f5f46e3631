"""What a case asks of the table: a wheel, and the bets that it names."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..problems import Problem
from ..specification import Case, Mention, Step
from ..steps import bet_names, bet_steps, checks, sentences
from .vocabulary import Vocabulary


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
        found = sentence.parse_arguments(step.text) or {}
        made += [found["name"]] if "name" in found else []
        for name, must_exist in _bets_named(step, found):
            if bet_names.same_name(name, made):
                continue
            if bet_names.is_basket(name) and not is_opaque:
                case.problems.append(
                    Problem(case.feature.file, case.line_of(index), bet_names.BASKET)
                )
            else:
                case.mentions.append(Mention(index, name, must_exist and not is_opaque))


def _bets_named(step: Step, found: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    for slot, value in found.items():
        if slot in ("bet", "trait", "other_trait", "exact_name", "absent_bet"):
            yield value, slot == "bet"
    yield from ((name, True) for name in found.get("bets", ()))
    if step.table:
        with suppress(checks.Mistake):
            table = [row.cells for row in step.table]
            yield from ((name, True) for _, name in bet_steps.bets_in(table))
