"""Match each approved scenario with what has become of it."""

from collections import defaultdict
from collections.abc import Iterator

from roulette_bdd.failures import Place

from ..model.problems import count, were
from .change import Change, changed_steps, reworded
from .record import Record, Scenario, examples_of
from .rows import Cells, changed_rows
from .tables import changed_tables
from .tags import Retagged, changed_tags

Group = list[Scenario]
"""Scenarios of one name, which may lie in several files."""


class ScenarioChanges:
    """``elsewhere`` is the place of a removed scenario whose Rule has gone too."""

    def __init__(self, old: Record, new: Record, elsewhere: Place) -> None:
        self.changes: list[Change] = []
        self.removals: list[Change] = []
        """The changes in which a whole scenario has gone."""
        self.additions: list[Change] = []
        self._rule_places = {each.rule: each.rule_place for each in new.scenarios if each.rule}
        self._elsewhere = elsewhere
        self._files = {each.file for each in new.scenarios}
        self._retagged: list[Retagged] = []
        self._compare(_by_name(old), _by_name(new))
        self.changes += changed_tags(self._retagged)

    def _compare(self, old: dict[str, Group], new: dict[str, Group]) -> None:
        newcomers = {name: group for name, group in new.items() if name not in old}
        by_content = {_content(group): name for name, group in newcomers.items()}
        for name, before in old.items():
            if name not in new and _content(before) in by_content:
                successor = newcomers.pop(by_content.pop(_content(before)))[0]
                message = f"the scenario '{name}' was renamed '{successor.name}'"
                self.changes.append(Change(successor.place, message, name, successor.name))
            elif before != new.get(name):
                self._compare_namesakes(before, new.get(name, []))
        for name, group in newcomers.items():
            self.additions.append(Change(group[0].place, f"the scenario '{name}' was added"))

    def _compare_namesakes(self, before: Group, after: Group) -> None:
        lost = examples_of(before) - examples_of(after)
        gained = examples_of(after) - examples_of(before)
        gone = _without(before, after)
        come = _without(after, before)
        if gained and _has_a_new_namesake(before, after):
            self.changes.append(_namesake(come))
            return
        added_rows = [row for row in changed_rows(_rows(gone), _rows(come)) if not row.before]
        if added_rows or (gained and not lost):
            message = f"{were(len(added_rows) or 1, 'row')} added to '{before[0].name}'"
            self.additions.append(Change(come[0].place, message, rows=tuple(added_rows)))
        for scenario in gone:
            if examples_of([scenario]) & lost:
                self._add_loss(scenario, come)

    def _add_loss(self, scenario: Scenario, candidates: Group) -> None:
        if not candidates:
            removal = self._removal(scenario)
            self.changes.append(removal)
            self.removals.append(removal)
            return
        successor = max(candidates, key=lambda candidate: _likeness(candidate, scenario))
        differences = list(_differences(scenario, successor))
        self.changes += differences
        if scenario.claims != successor.claims:
            self._retagged.append(Retagged(successor, scenario.claims))
        elif not differences:
            name = successor.name
            self.changes.append(Change(successor.place, f"'{name}' was changed", name, name))

    def _removal(self, scenario: Scenario) -> Change:
        place = self._rule_places.get(scenario.rule, self._elsewhere)
        steps = "; ".join(scenario.steps)
        rows = tuple(changed_rows(scenario.rows, []))
        with_rows = f", with its {count(len(rows), 'row')}" if rows else ""
        message = f"the scenario '{scenario.name}' was removed{with_rows}"
        if scenario.file and scenario.file not in self._files:
            message += f"; nothing is left of its file, {scenario.file}"
        message += f'; it read "{steps}"'
        return Change(place, message, f"{scenario.name}: {steps}", rows=rows)


def _has_a_new_namesake(before: Group, after: Group) -> bool:
    """A scenario may move to another file, so of two that differ, either may be approved."""
    places = {scenario.place for scenario in after}
    contents = {_content([each for each in after if each.place == place]) for place in places}
    return len(after) > len(before) and len(contents) > 1


def _namesake(newcomers: Group) -> Change:
    scenario = newcomers[0]
    cause = f"another scenario is now named '{scenario.name}', and this one is not as approved"
    remedy = "remove a copy, or give each its own name"
    return Change(scenario.place, f"{cause}; {remedy}", scenario.name, scenario.name)


def _by_name(record: Record) -> dict[str, Group]:
    groups = defaultdict(list)
    for scenario in record.scenarios:
        groups[scenario.name].append(scenario)
    return dict(groups)


def _without(group: Group, others: Group) -> Group:
    left = list(group)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _rows(group: Group) -> list[Cells]:
    return [row for scenario in group for row in scenario.rows]


def _content(group: Group) -> frozenset[object]:
    """Return what a group checks, whatever it is called."""
    examples = examples_of(group).items()
    return frozenset((example._replace(name=""), times) for example, times in examples)


def _likeness(a: Scenario, b: Scenario) -> int:
    return sum([a.rule == b.rule, a.claims == b.claims, a.steps == b.steps, a.rows == b.rows])


def _differences(before: Scenario, after: Scenario) -> Iterator[Change]:
    name = f"'{before.name}'"
    if before.rule != after.rule:
        yield reworded(after.rule_place, "a Rule", before.rule, after.rule)
    yield from changed_steps(before.steps, after.steps, after.step_places, after.place, name)
    yield from changed_tables(before, after)
