"""Tell an edited @req: tag once, and not for each scenario that lies under it.

An approval has each scenario's claims, and not the headings that carried them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from roulette_bdd.failures import Place

from ..model.problems import count
from .change import Change, reworded
from .record import Scenario


class Retagged(NamedTuple):
    """A scenario, and the claims that it had when it was approved."""

    scenario: Scenario
    approved: list[str]

    @property
    def lost(self) -> frozenset[str]:
        return frozenset(self.approved) - {*self.scenario.claims}

    @property
    def gained(self) -> frozenset[str]:
        return frozenset(self.scenario.claims) - {*self.approved}

    @property
    def new_tag_line(self) -> int | None:
        tags = (
            tag for heading in self.scenario.cases[0].headings for tag in heading.claims.items()
        )
        return next((line for claim, line in tags if claim in self.gained), None)


def changed_tags(retagged: list[Retagged]) -> Iterator[Change]:
    edits = defaultdict(list)
    for each in retagged:
        edits[each.scenario.place.file, each.new_tag_line or each.lost].append(each)
    for (file, _), group in edits.items():
        scenarios = {each.scenario.place: each.scenario for each in group}
        first, *others = scenarios.values()
        owner = count(len(scenarios), "scenario") if others else f"'{first.name}'"
        line = group[0].new_tag_line or _line_of_shared_heading([first, *others])
        lost = _as_tags(claim for each in group for claim in each.lost)
        gained = _as_tags(claim for each in group for claim in each.gained)
        yield reworded(Place(file, line), f"a tag of {owner}", lost, gained)


def _line_of_shared_heading(scenarios: list[Scenario]) -> int:
    """Return the line of the nearest heading that all the scenarios lie under."""
    each_ones = [{heading.line for heading in each.cases[0].headings} for each in scenarios]
    return min(max(set.intersection(*each_ones)), scenarios[0].cases[0].scenario.line)


def _as_tags(claims: Iterable[str]) -> str:
    return " ".join(f"@req:{claim}" for claim in sorted(set(claims)))
