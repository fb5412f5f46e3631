"""One edit is one entry: a change on the line of a problem is told as part of that problem."""

from collections.abc import Iterator

from roulette_bdd.failures import Place

from ..approval.change import Change
from ..approval.tables import edited_rows
from ..model.problems import Problem


def with_troubled_rows_apart(changes: list[Change], problems: list[Problem]) -> Iterator[Change]:
    """A table's edited rows are one change. But a row that has a problem is a change of its own."""
    troubled = {problem.place for problem in problems}
    for change in changes:
        file = change.place.file
        apart = [row for row in change.rows if row.line and Place(file, row.line) in troubled]
        if not apart:
            yield change
            continue
        yield from (edited_rows(file, change.outline, [row]) for row in apart)
        if others := [row for row in change.rows if Place(file, row.line) not in troubled]:
            yield edited_rows(file, change.outline, others)


def with_changes(problems: list[Problem], changes: list[Change]) -> list[Problem]:
    """Return ``problems`` with what the approval has at their lines, and then the other changes."""
    troubled = {problem.place for problem in problems}
    joined = {each.place: each for each in changes if each.place in troubled and each.is_one_line}
    apart = [each.problem for each in changes if joined.get(each.place) is not each]
    return [offering(problem, joined.get(problem.place)) for problem in problems] + apart


def offering(problem: Problem, change: Change | None) -> Problem:
    if change is None:
        return problem
    if problem.guess and change.before:
        cause = problem.cause.removesuffix(problem.guess)
        offer = f'did you mean "{change.before}", as was approved?'
        return problem._replace(cause=f"{cause}; {offer} If not, add it to requirements.toml")
    offer = f" ({change.as_approved})"
    return problem._replace(
        cause=problem.cause + offer, brief=problem.brief and problem.brief + offer
    )
