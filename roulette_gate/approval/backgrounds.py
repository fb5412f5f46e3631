"""Tell a change in a Background once, and not for each scenario that it comes before.

An approval has each scenario's steps in full. What a Background was is what stood before the rest.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from roulette_bdd.failures import Place

from ..model.problems import count
from .change import Change, changed_steps
from .record import Record, Scenario

Steps = tuple[str, ...]


class _Background(NamedTuple):
    place: Place
    steps: Steps
    """With those of the Feature's, if it is a Rule's."""


class _Pair(NamedTuple):
    approved: Scenario
    present: Scenario


def with_present_backgrounds(old: Record, new: Record) -> tuple[Record, list[Change]]:
    """Return ``old`` as if its Backgrounds had been those of ``new``, and how they differ."""
    old = replace(old, scenarios=[replace(scenario) for scenario in old.scenarios])
    changes: list[Change] = []
    for (place, now), pairs in _under_each_background(old, new).items():
        was = _what_it_was(now, pairs)
        if was is None:
            continue
        for approved, _ in pairs:
            if tuple(approved.steps[: len(was)]) == was:
                approved.steps = [*now, *approved.steps[len(was) :]]
        scenarios = count(len({present.place for _, present in pairs}), "scenario")
        step_places = pairs[0].present.step_places
        owner = f"the Background of {scenarios}"
        changes += changed_steps(list(was), list(now), step_places, place, owner)
    return old, changes


def _under_each_background(old: Record, new: Record) -> dict[_Background, list[_Pair]]:
    """A Feature's comes before those of its Rules. Scenarios that have namesakes are left out."""
    approved = _by_identity(old)
    found = defaultdict(list)
    for identity, present in _by_identity(new).items():
        if identity in approved:
            for span in present.background_spans:
                background = _Background(span.place, tuple(present.steps[: span.end]))
                found[background].append(_Pair(approved[identity], present))
    return found


def _by_identity(record: Record) -> dict[object, Scenario]:
    """Claims tell apart the tables of one outline. Elsewhere they may have been edited too."""
    names = Counter((each.name, each.rule) for each in record.scenarios)
    identities = [
        (each.name, each.rule, *(each.claims if names[each.name, each.rule] > 1 else ()))
        for each in record.scenarios
    ]
    times = Counter(identities)
    pairs = zip(identities, record.scenarios, strict=True)
    return {identity: scenario for identity, scenario in pairs if times[identity] == 1}


def _what_it_was(now: Steps, pairs: list[_Pair]) -> Steps | None:
    """Ask the scenarios whose later steps are as they were. None if it has not changed."""
    votes: Counter[Steps] = Counter()
    for approved, present in pairs:
        later = present.steps[len(now) :]
        start = len(approved.steps) - len(later)
        if start >= 0 and approved.steps[start:] == later:
            votes[tuple(approved.steps[:start])] += 1
    if not votes or now in votes:
        return None
    [(was, witnesses)] = votes.most_common(1)
    may_be_its_own_step = witnesses == 1 and was[: len(now)] == now
    return None if may_be_its_own_step else was
