"""Say how a specification differs from the one that was approved."""

from dataclasses import dataclass, field
from pathlib import Path

from ..model.problems import Problem, Unusable
from ..model.specification import Requirement, Specification
from ..paths import Place
from .backgrounds import with_present_backgrounds
from .change import Change, reworded
from .record import FILE_NAME, Record, examples_of, record_of
from .scenarios import ScenarioChanges
from .storage import read_record


@dataclass
class Comparison:
    record: Record | None = None
    """The approval."""
    digest: str = ""
    """The digest of the specification as it is now, if all of it could be read."""
    changes: list[Change] = field(default_factory=list)
    additions: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """The problems that keep the approval from being read, or compared."""
    newly_approved: list[str] = field(default_factory=list)
    """If this run made the approval, how it differs from the one before."""


def read_approval(folder: Path, name: Path) -> Comparison:
    """Read the approval in ``folder``, which messages call ``name``, to compare with it later."""
    try:
        return Comparison(read_record(folder / FILE_NAME, str(name / FILE_NAME)))
    except Unusable as unusable:
        return Comparison(problems=[unusable.problem])


def compare(spec: Specification, approval: Comparison) -> Comparison:
    now = record_of(spec)
    digest = now.digest if spec.is_complete and spec.cases else ""
    found = Comparison(approval.record, digest, problems=list(approval.problems))
    if found.record and spec.cases and not spec.folder_problems:
        _compare_requirements(found, found.record, now, spec)
        _compare_scenarios(found, found.record, now, spec)
    return found


def approved(before: Comparison, signed: Record) -> Comparison:
    """Return how things stand once ``signed`` has taken the place of the last approval."""
    was_pending = before.record.pending if before.record else []
    news = [change.cause(3) for change in (*before.changes, *before.additions)]
    news += [f"{name} is now pending" for name in signed.pending if name not in was_pending]
    news += [f"{name} is no longer pending" for name in was_pending if name not in signed.pending]
    if before.record:
        news += [
            f"'{name}' passed before, and is now excused"
            for name in _regressed(before.record, signed)
        ]
    return Comparison(signed, before.digest, newly_approved=news)


def _regressed(old: Record, new: Record) -> list[str]:
    pending = (
        each for each in new.scenarios if each.claims and set(each.claims) <= set(new.pending)
    )
    failing = examples_of(pending).keys() - new.passed_examples
    return sorted({example.name for example in failing & old.passed_examples})


def _compare_requirements(found: Comparison, old: Record, new: Record, spec: Specification) -> None:
    for name, before in old.requirements.items():
        if name not in new.requirements:
            statement = before.get("statement")
            message = f'the requirement {name} was removed; it read "{statement}"'
            found.changes.append(Change(Place(spec.register), message, f"{name}: {statement}"))
    for name, after in new.requirements.items():
        requirement = spec.requirements[name]
        place = Place(spec.register, requirement.line)
        if name in old.requirements:
            _compare_fields(found, old.requirements[name], after, requirement, place)
        else:
            found.additions.append(Change(place, f"the requirement {name} was added"))


def _compare_fields(
    found: Comparison, old: dict[str, str], new: dict[str, str], owner: Requirement, place: Place
) -> None:
    for key in old | new:
        if old.get(key) == new.get(key):
            continue
        change = reworded(place, f"the {key} of {owner.id}", old.get(key, ""), new.get(key, ""))
        change = change._replace(label=key)
        if key not in old and key in owner.others:  # an approval of 1.1 has none of these
            found.additions.append(change)
        else:
            found.changes.append(change)


def _compare_scenarios(found: Comparison, old: Record, new: Record, spec: Specification) -> None:
    old, in_backgrounds = with_present_backgrounds(old, new)
    scenarios = ScenarioChanges(old, new, Place(str(spec.folder / FILE_NAME)))
    changes = [*in_backgrounds, *scenarios.changes]
    if scenarios.removals and not spec.is_complete:  # they may lie in a file that cannot be read
        changes = [change for change in changes if change not in scenarios.removals]
        unread = [feature for feature in spec.features if not feature.root]
        found.problems = [problem for feature in unread for problem in feature.problems]
    each_once = {(change.place, change.cause()): change for change in changes}
    found.changes += each_once.values()
    found.additions += scenarios.additions
