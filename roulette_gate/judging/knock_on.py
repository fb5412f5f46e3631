"""Tell one fault as one fault: a case that only trips on another's failure decides nothing."""

from collections import defaultdict
from functools import cache

from ..results import Result, Status
from ..specification import Case, Specification
from ..steps.machinery import bet_names


def with_knock_ons(results: dict[Case, Result], spec: Specification) -> dict[Case, Result]:
    """Return ``results``, with those undecided that a fault in what they build on explains."""
    faults: dict[str, list[Case]] = defaultdict(list)
    for case, result in results.items():
        for id in case.claims if result.status is Status.FAILED else ():
            faults[id].append(case)

    @cache
    def foundations(claims: frozenset[str]) -> list[str]:
        found, waiting = set[str](), set(claims)
        while waiting:
            requirement = spec.requirements.get(waiting.pop())
            new = set(requirement.builds_on if requirement else ()) - found
            found, waiting = found | new, waiting | new
        return [id for id in spec.requirements if id in found and id in faults]

    def cause_of(case: Case) -> Case | None:
        result, claims = results[case], case.claims
        bets = {bet_names.book_name(m.name) or m.name for m in case.mentions} | {result.bet}
        for id in foundations(claims):
            for other in faults[id]:
                fault = results[other]
                is_apart = id not in claims or (fault.is_wrong_bet and not result.is_wrong_bet)
                if other is not case and is_apart and _trips(fault, result, bets):
                    return other
        return None

    stopped = (c for c, r in results.items() if r.status in (Status.FAILED, Status.UNDECIDED))
    causes = {case: cause for case in stopped if (cause := cause_of(case))}
    # A set-up that breaks in the same way has the same cause, whatever its case builds on.
    in_set_up = {c: r.message for c, r in results.items() if r.status is Status.UNDECIDED}
    known = {message: causes[case] for case, message in in_set_up.items() if case in causes}
    causes = {c: known[message] for c, message in in_set_up.items() if message in known} | causes
    # Beside a case that tripped, a pass may be luck: one spin in 38 is right by chance.
    shaken = {case.claims for case in causes}
    lucky = (c for c, r in results.items() if r.status is Status.PASSED and c.claims in shaken)
    causes |= {case: cause for case in lucky if (cause := cause_of(case))}
    return results | {case: _undecided(case, causes, results) for case in causes}


def _trips(fault: Result, result: Result, bets: set[str]) -> bool:
    """A wrong bet affects only what names or counts it, and a wrong count only other counts."""
    if fault.is_wrong_bet:
        return fault.bet in bets or result.is_wrong_count
    return result.is_wrong_count or not fault.is_wrong_count


def _undecided(case: Case, causes: dict[Case, Case], results: dict[Case, Result]) -> Result:
    chain = [case]
    while chain[-1] in causes and causes[chain[-1]] not in chain:
        chain.append(causes[chain[-1]])
    if chain[-1] in causes:  # they explain each other, so neither is excused
        return results[case]
    message = f"it relies on what fails elsewhere: {results[chain[-1]].message}"
    return Result(Status.UNDECIDED, message, follows=chain[-1])
