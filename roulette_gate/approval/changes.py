"""Say in plain words how a specification differs from the one that was approved."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from ..problems import Place, Problem, Unusable, count, some_of
from ..specification import Specification
from .record import FILE_NAME, Record, Scenario, examples_of, read_record, record_of


@dataclass
class Comparison:
    record: Record | None = None
    """What was approved."""
    digest: str = ""
    """Of the specification as it is now."""
    changes: list[Problem] = field(default_factory=list)
    additions: list[str] = field(default_factory=list)
    obstacles: list[Problem] = field(default_factory=list)


def compare(spec: Specification, folder: Path) -> Comparison:
    file, now = str(spec.folder / FILE_NAME), record_of(spec)
    found = Comparison(digest=now.digest if spec.is_complete and spec.cases else "")
    try:
        found.record = read_record(folder / FILE_NAME, file)
    except Unusable as unusable:
        found.obstacles.append(unusable.problem)
    if found.record and found.digest:  # what cannot be read would seem to have been removed
        _compare_requirements(found, found.record, now, spec)
        _compare_scenarios(found, found.record, now, Place(file))
    return found


def _compare_requirements(found: Comparison, old: Record, new: Record, spec: Specification) -> None:
    for id, before in old.requirements.items():
        after = new.requirements.get(id)
        if after is None:
            cause = f'the requirement {id} was removed; it read "{before.get("statement")}"'
            found.changes.append(Problem(spec.register, None, cause))
            continue
        for key in before | after:
            if before.get(key) != after.get(key):
                cause = _changed(f"the {key} of {id}", before.get(key, ""), after.get(key, ""))
                found.changes.append(Problem(spec.register, spec.requirements[id].line, cause))
    added = new.requirements.keys() - old.requirements.keys()
    found.additions += [f"the requirement {id} was added" for id in sorted(added)]


def _compare_scenarios(found: Comparison, old: Record, new: Record, file: Place) -> None:
    befores, afters = _by_name(old), _by_name(new)
    newcomers = {name: group for name, group in afters.items() if name not in befores}
    by_content = {_content(group): name for name, group in newcomers.items()}
    told: dict[str, Place] = {}
    for name, before in befores.items():
        after = afters.get(name, [])
        lost, gained = examples_of(before), examples_of(after)
        lost, gained = lost - gained, gained - lost
        if gained and not lost:
            found.additions.append(f"{_were(gained.total(), 'row')} added to '{name}'")
        if not lost:
            continue
        if not after and (renamed := by_content.pop(_content(before), None)) is not None:
            place = newcomers.pop(renamed)[0].place or file
            told[f"the scenario '{name}' was renamed '{renamed}'"] = place
            continue
        before, after = _without(before, after), _without(after, before)
        for scenario in (s for s in before if s.examples() & lost):
            heir = max(after, key=lambda s: _likeness(s, scenario), default=None)
            for cause in list(_differences(scenario, heir)) or [f"'{name}' was changed"]:
                told.setdefault(cause, (heir and heir.place) or file)
    found.changes += [Problem(*place, cause) for cause, place in told.items()]
    found.additions += [f"the scenario '{name}' was added" for name in newcomers]


def _by_name(record: Record) -> dict[str, list[Scenario]]:
    groups = defaultdict(list)
    for scenario in record.scenarios:
        groups[scenario.name].append(scenario)
    return groups


def _without(group: list[Scenario], others: list[Scenario]) -> list[Scenario]:
    left = list(group)
    for other in others:
        if other in left:
            left.remove(other)
    return left


def _content(group: list[Scenario]) -> frozenset[object]:
    return frozenset((example[1:], n) for example, n in examples_of(group).items())


def _likeness(a: Scenario, b: Scenario) -> int:
    return sum([a.rule == b.rule, a.claims == b.claims, a.steps == b.steps, a.rows == b.rows])


def _differences(before: Scenario, after: Scenario | None) -> Iterator[str]:
    name = f"'{before.name}'"
    if after is None:
        rows = f", with its {count(len(before.rows), 'row')}" if before.rows else ""
        yield f'the scenario {name} was removed{rows}; it read "{"; ".join(before.steps)}"'
        return
    if before.rule != after.rule:
        yield _changed("a Rule", before.rule, after.rule)
    if before.claims != after.claims:
        yield _changed(f"what {name} claims", ", ".join(before.claims), ", ".join(after.claims))
    for tag, a, b, c, d in SequenceMatcher(None, before.steps, after.steps).get_opcodes():
        if tag != "equal":
            was, now = "; ".join(before.steps[a:b]), "; ".join(after.steps[c:d])
            yield _changed(f"a step of {name}", was, now)
    lost, gained = _rows_only_in(before, after), _rows_only_in(after, before)
    if lost and gained:
        what = "changed in" if len(lost) <= len(gained) else "removed or changed in"
        yield f"{_were(len(lost), 'row')} {what} {name}: from {some_of(lost)} to {some_of(gained)}"
    elif lost:
        yield f"{_were(len(lost), 'row')} removed from {name}: {some_of(lost)}"


def _rows_only_in(scenario: Scenario, other: Scenario) -> list[str]:
    spare = Counter(frozenset(row.items()) for row in other.rows)
    found = []
    for row in scenario.rows:
        spare[frozenset(row.items())] -= 1
        if spare[frozenset(row.items())] < 0:
            found.append(f"[{' | '.join(row.values())}]")
    return found


def _changed(what: str, before: str, after: str) -> str:
    before, after = (f'"{text}"' if text else "nothing" for text in (before, after))
    return f"{what} was changed from {before} to {after}"


def _were(number: int, noun: str) -> str:
    return f"{count(number, noun)} {'was' if number == 1 else 'were'}"
