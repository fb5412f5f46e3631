"""Tell one fault as one fault: a case that only trips on another's failure decides nothing."""

from collections import defaultdict
from functools import cache

from ..results import Failure, Kind, Result, Status
from ..specification import Case, Specification
from ..steps.machinery import bet_names

_BROKEN = (Kind.UNFIT, Kind.CRASH)
_BINS = "Wheel.bins Wheel.addOutcome"
_RESTS_ON = {
    # What else can make a part's answer wrong. One that is not listed may rest on anything.
    "numbers": f"odds {_BINS}",
    "odds": "numbers",
    "Wheel.getOutcome": "odds Wheel Wheel.addOutcome",
    "Bet": "",
    "Bet.loseAmount": "Bet",
    "Bet.winAmount": "odds Bet Outcome.winAmount",
    "Bet.settle": f"numbers odds {_BINS} Bin.__contains__ Outcome.__eq__ Outcome.winAmount "
    "Bet Bet.winAmount Bet.loseAmount",
}


def with_knock_ons(
    results: dict[Case, Result], spec: Specification, is_solution: bool
) -> dict[Case, Result]:
    """Return ``results``, with those undecided that another's fault could have caused."""
    failures = {case: result.failure for case, result in results.items() if result.failure}
    causes, charged = _charge_broken_parts(failures)
    results = results | {case: results[case]._replace(status=Status.FAILED) for case in charged}
    faults: dict[str, dict[object, Case]] = defaultdict(dict)
    for case, failure in failures.items():
        is_fault = results[case].status is Status.FAILED and case not in causes
        for id in case.claims if is_fault else ():
            faults[id].setdefault((failure.alike, failure.bet), case)

    @cache
    def suspects(claims: frozenset[str]) -> list[Case]:
        """Return the faults in what these requirements build on, wrong bets first."""
        found, waiting = set[str](), set(claims)
        while waiting:
            requirement = spec.requirements.get(waiting.pop())
            new = set(requirement.builds_on if requirement else ()) - found
            found, waiting = found | new, waiting | new
        cases = [case for id in spec.requirements if id in found for case in faults[id].values()]
        return sorted(cases, key=lambda case: failures[case].kind is not Kind.WRONG_BET)

    for case, failure in failures.items():
        bets = {bet_names.book_name(m.name) or m.name for m in case.mentions} | {failure.bet}
        others = [other for other in suspects(case.claims) if other.claims != case.claims]
        if is_solution and failure.kind is Kind.WRONG_COUNT:  # a reader wants the bet named
            own = (other for id in sorted(case.claims) for other in faults[id].values())
            others[:0] = [other for other in own if failures[other].kind is Kind.WRONG_BET]
        for other in others if case not in causes else ():
            if _could_cause(failures[other], failure, bets):
                causes[case] = other
                break
    # Beside a spin that tripped, a pass may be luck: one spin in 38 is right by chance.
    shaken = {c.claims: causes[c] for c in causes if failures[c].parts == ("Wheel.choose",)}
    passed = (case for case, result in results.items() if result.status is Status.PASSED)
    causes |= {case: shaken[case.claims] for case in passed if case.claims in shaken}
    return results | {case: _undecided(case, causes, results) for case in causes}


def _charge_broken_parts(failures: dict[Case, Failure]) -> tuple[dict[Case, Case], list[Case]]:
    """Of the cases that met one crash or missing part, charge those that answer for that part.

    Return the rest, each with the case that it follows, and then those that are charged.
    """
    groups: dict[object, dict[Case, int | None]] = defaultdict(dict)
    for case, failure in failures.items():
        if failure.kind in _BROKEN:
            own = {part for requirement in case.requirements for part in requirement.answers_for}
            depths = (depth for depth, part in enumerate(failure.parts) if part in own)
            groups[failure.alike][case] = next(depths, None)
    causes, charged = dict[Case, Case](), list[Case]()
    for group in groups.values():
        nearest = min((depth for depth in group.values() if depth is not None), default=-1)
        owners = [case for case, depth in group.items() if depth == nearest]
        causes |= {case: owners[0] for case, depth in group.items() if owners and depth != nearest}
        charged += owners
    return causes, charged


def _could_cause(fault: Failure, failure: Failure, bets: set[str]) -> bool:
    """``bets`` are those that the case of ``failure`` names."""
    if fault.kind in _BROKEN or failure.kind is Kind.UNFIT:  # it stops a case, and misleads none
        return (fault.kind, fault.alike) == (failure.kind, failure.alike)
    if failure.kind is Kind.WRONG_COUNT:
        return fault.kind is not Kind.MISTAKE and fault.parts != ("odds",)
    if fault.kind is Kind.WRONG_BET:
        if fault.bet not in ({failure.bet} if failure.kind is Kind.WRONG_BET else bets):
            return False
    elif fault.kind is not Kind.WRONG_ANSWER or failure.kind is Kind.MISTAKE:
        return False
    part = next((part for part in failure.parts if part in _RESTS_ON), None)
    if part is None or not fault.parts or failure.kind is Kind.CRASH:
        return True
    return not {part, *_RESTS_ON[part].split()}.isdisjoint(fault.parts)


def _undecided(case: Case, causes: dict[Case, Case], results: dict[Case, Result]) -> Result:
    chain = [case]
    while chain[-1] in causes and causes[chain[-1]] not in chain:
        chain.append(causes[chain[-1]])
    if chain[-1] in causes:  # they explain each other, so neither is excused
        return results[case]
    reason = f"it relies on what fails elsewhere: {results[chain[-1]].reason}"
    return Result(Status.UNDECIDED, reason, follows=chain[-1])
