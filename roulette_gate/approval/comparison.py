"""Say how a specification differs from the one that was approved."""

import shlex
from dataclasses import dataclass, field
from pathlib import Path

from roulette_bdd.failures import Place

from ..model.problems import Category, Problem, Unusable
from ..model.specification import Requirement, Specification
from .backgrounds import with_present_backgrounds
from .change import Change, reworded
from .merging import lost_additions
from .record import FILE_NAME, Example, Record, examples_of, record_of
from .scenarios import ScenarioChanges
from .storage import read_stored


@dataclass
class Comparison:
    records: list[Record] = field(default_factory=list)
    """The approval, if there is one; after a merge conflict, one for each side."""
    digest: str = ""
    """The digest of the specification as it is now, if all of it could be read."""
    changes: list[Change] = field(default_factory=list)
    additions: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """The problems that keep the approval from being read, or compared."""
    newly_approved: list[str] = field(default_factory=list)
    """If this run made the approval, how it differs from the one before."""
    ancestor: Record | None = None
    """After a merge conflict, the approval that both sides began from."""

    @property
    def record(self) -> Record | None:
        return self.records[0] if len(self.records) == 1 else None

    @property
    def pending(self) -> frozenset[str]:
        return frozenset(name for record in self.records for name in record.pending)

    @property
    def passed_examples(self) -> set[Example]:
        return {example for record in self.records for example in record.passed_examples}


def read_approval(folder: Path, name: Path, is_signing: bool) -> Comparison:
    """Read the approval in ``folder``, which messages call ``name``, to compare with it later."""
    try:
        stored = read_stored(folder / FILE_NAME, str(name / FILE_NAME), is_signing)
        return Comparison(stored.records, ancestor=stored.ancestor)
    except Unusable as unusable:
        return Comparison(problems=[unusable.problem])


def compare(spec: Specification, approval: Comparison, is_signing: bool = False) -> Comparison:
    now = record_of(spec)
    digest = now.digest if spec.is_complete and spec.cases else ""
    found = Comparison(approval.records, digest, problems=list(approval.problems))
    is_conflict = len(found.records) > 1
    if is_conflict and not is_signing:
        cause = "this file has a merge conflict. Leave it as git left it: --approve settles it"
        found.problems.append(Problem(str(spec.folder / FILE_NAME), None, cause))
    elif spec.cases and not spec.folder_problems:
        for record in found.records:
            _add_differences(found, record, now, spec)
        if is_conflict:
            found.problems += _losses(approval, now, spec)
    return found


def _add_differences(found: Comparison, old: Record, now: Record, spec: Specification) -> None:
    _compare_requirements(found, old, now, spec)
    _compare_scenarios(found, old, now, spec)
    found.changes = _in_reading_order(_each_once(found.changes), spec)
    found.additions = _in_reading_order(_each_once(found.additions), spec)


def _in_reading_order(changes: list[Change], spec: Specification) -> list[Change]:
    files = [spec.register, str(spec.folder / FILE_NAME), *(each.file for each in spec.features)]
    ranks = {file: rank for rank, file in enumerate(files)}
    return sorted(changes, key=lambda change: (ranks[change.place.file], change.place.line or 0))


def _each_once(changes: list[Change]) -> list[Change]:
    return list({(change.place, change.cause()): change for change in changes}.values())


def _losses(approval: Comparison, now: Record, spec: Specification) -> list[Problem]:
    if not spec.is_complete:  # they may lie in a file that cannot be read
        return []
    file = str(spec.folder / FILE_NAME)
    take_a_side = f"git checkout HEAD -- {shlex.quote(file)}"
    remedy = (
        f"put it back. If the loss is meant, run `{take_a_side}`, finish the merge, and approve"
    )
    lost = lost_additions(approval.ancestor or Record({}, []), approval.records, now)
    causes = (f"the features lack what one side of the merge added: {what}" for what in lost)
    return [Problem(file, None, f"{cause}; {remedy}", Category.RUN) for cause in causes]


def approved(before: Comparison, signed: Record) -> Comparison:
    """Return how things stand once ``signed`` has taken the place of the last approval."""
    news = [change.cause(3) for change in (*before.changes, *before.additions)]
    news += [f"{name} is now pending" for name in signed.pending if name not in before.pending]
    news += [f"{name} is no longer pending" for name in sorted(before.pending - {*signed.pending})]
    for name in _regressed(before, signed):
        news.append(f"'{name}' passed before, and is now excused")
    return Comparison([signed], before.digest, newly_approved=news)


def _regressed(before: Comparison, new: Record) -> list[str]:
    if not new.pending:
        return []
    failing = examples_of(new.scenarios).keys() - new.passed_examples
    return sorted({example.name for example in failing & before.passed_examples})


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
        found.problems += [problem for feature in unread for problem in feature.problems]
    found.changes += changes
    found.additions += scenarios.additions
