"""Report one fault once. A failure that another could have caused is a knock-on, and is undecided.

A crash or a missing part counts against the requirement that `answers_for` that part, and is a
knock-on for every other. Any other failure is a knock-on if a requirement that its own `builds_on`
has failed, and in a part that its own part rests on.

    Red pays 2:1, so layout-outside fails in ODDS, and "a Red bet of 25 wins 50" in BET_WIN_AMOUNT
        ->  layout-outside is unmet, and bet-win-amount is undecided
    the same, but what fails is "a Red bet of 25 loses 25", in BET_LOSE_AMOUNT
        ->  both are unmet: what a bet loses does not rest on its odds
"""

from collections import defaultdict
from functools import cache
from math import inf

from roulette_bdd import bet_names
from roulette_bdd.failures import Failure, Kind, Part

from ..model.results import Result, Status
from ..model.specification import Case, Specification

_BROKEN = (Kind.MISSING_PART, Kind.CRASH)
_BINS = {Part.BINS, Part.ADD_OUTCOME}
_PAYING = {Part.OUTCOME_WIN_AMOUNT, Part.BET, Part.BET_WIN_AMOUNT, Part.BET_LOSE_AMOUNT}
_RESTS_ON: dict[Part, set[Part]] = {
    # What else can make a part's answer wrong. One that is not listed may rest on anything.
    Part.NUMBERS: {Part.ODDS, *_BINS},
    Part.ODDS: {Part.NUMBERS},
    Part.GET_OUTCOME: {Part.ODDS, Part.WHEEL, Part.ADD_OUTCOME},
    Part.BET: set(),
    Part.BET_LOSE_AMOUNT: {Part.BET},
    Part.BET_WIN_AMOUNT: {Part.ODDS, Part.BET, Part.OUTCOME_WIN_AMOUNT},
    Part.BET_SETTLE: {
        Part.NUMBERS,
        Part.ODDS,
        Part.BIN_CONTAINS,
        Part.OUTCOME_EQ,
        *_BINS,
        *_PAYING,
    },
}

_DEEPEST_CHAIN = 9

Failures = dict[Case, Failure]
Causes = dict[Case, Case]
"""The case whose failure is the cause, for each knock-on."""


def with_knock_ons(
    results: dict[Case, Result], spec: Specification, is_solution: bool
) -> dict[Case, Result]:
    """Return ``results``, with those undecided that another's fault could have caused."""
    failures = {
        case: result.failure
        for case, result in results.items()
        if result.failure and result.status.is_red
    }
    causes, blamed = _blame_broken_parts(failures)
    results = results | {case: results[case]._replace(status=Status.FAILED) for case in blamed}
    untraced = {case: failure for case, failure in failures.items() if case not in causes}
    faults = {case: untraced[case] for case in untraced if results[case].status is Status.FAILED}
    roots = _roots(faults, spec, is_solution)
    causes |= _Suspects(roots, spec, is_solution).causes_of(untraced)
    causes |= _lucky_passes(causes, failures, results)
    return results | {case: _undecided(case, causes, results) for case in causes}


def _roots(faults: Failures, spec: Specification, is_solution: bool) -> Failures:
    """Return the faults that are no knock-on. One that is may not be the cause of a third."""
    roots = faults
    for _ in range(_DEEPEST_CHAIN):  # each pass settles one more layer of what builds on what
        knock_ons = _Suspects(roots, spec, is_solution).causes_of(faults)
        others = {case: fault for case, fault in faults.items() if case not in knock_ons}
        if others.keys() == roots.keys():
            break
        roots = others
    return roots


class _Suspects:
    """The faults of a run, by the requirements that they count against."""

    def __init__(self, faults: Failures, spec: Specification, is_solution: bool) -> None:
        self._faults = faults
        self._requirements = spec.requirements
        self._is_solution = is_solution
        self._firsts: dict[str, dict[object, Case]] = defaultdict(dict)
        for case, fault in faults.items():
            for claim in case.claims:
                self._firsts[claim].setdefault((fault.alike, fault.bet), case)
        self._beneath = cache(self._faults_beneath)

    def causes_of(self, failures: Failures) -> Causes:
        found = {case: self._cause_of(case, failure) for case, failure in failures.items()}
        return {case: cause for case, cause in found.items() if cause}

    def _cause_of(self, case: Case, failure: Failure) -> Case | None:
        suspects = [other for other in self._beneath(case.claims) if other.claims != case.claims]
        if self._is_solution and failure.kind is Kind.WRONG_COUNT:  # a reader wants the bet named
            own = self._faults_of(sorted(case.claims))
            suspects = [*filter(self._is_wrong_bet, own), *suspects]
        bets = {bet_names.book_name(named.name) or named.name for named in case.mentions}
        for suspect in suspects:
            if _could_cause(self._faults[suspect], failure, bets | {failure.bet}):
                return suspect
        return None

    def _faults_beneath(self, claims: frozenset[str]) -> list[Case]:
        """Return the faults in what these requirements build on, wrong bets first."""
        foundations: set[str] = set()
        waiting = set(claims)
        while waiting:
            if requirement := self._requirements.get(waiting.pop()):
                waiting |= set(requirement.builds_on) - foundations
                foundations.update(requirement.builds_on)
        cases = self._faults_of([name for name in self._requirements if name in foundations])
        return sorted(cases, key=self._is_wrong_bet, reverse=True)

    def _faults_of(self, claims: list[str]) -> list[Case]:
        return [case for claim in claims for case in self._firsts[claim].values()]

    def _is_wrong_bet(self, case: Case) -> bool:
        return self._faults[case].kind is Kind.WRONG_BET


def _lucky_passes(causes: Causes, failures: Failures, results: dict[Case, Result]) -> Causes:
    """Beside a spin that is a knock-on, a pass may be luck: one spin in 38 is right by chance."""
    spins = [case for case in causes if failures[case].parts == (Part.CHOOSE,)]
    shaken = {case.claims: causes[case] for case in spins}
    passed = [case for case, result in results.items() if result.status is Status.PASSED]
    return {case: shaken[case.claims] for case in passed if case.claims in shaken}


def _blame_broken_parts(failures: Failures) -> tuple[Causes, list[Case]]:
    """Group the cases that met one crash or missing part, and find those that answer for it.

    Return the others, each with the case that it follows, and then those that answer for it.
    """
    groups: dict[object, dict[Case, float]] = defaultdict(dict)
    for case, failure in failures.items():
        if failure.kind in _BROKEN:
            groups[failure.alike][case] = _distance(case, failure)
    causes: Causes = {}
    blamed: list[Case] = []
    for distances in groups.values():
        nearest = min(distances.values())
        if nearest < inf:
            owners = [case for case in distances if distances[case] == nearest]
            causes |= {case: owners[0] for case in distances if distances[case] > nearest}
            blamed += owners
    return causes, blamed


def _distance(case: Case, failure: Failure) -> float:
    """Count the calls between a crash and the nearest part that the case answers for."""
    own = {part for requirement in case.requirements for part in requirement.answers_for}
    return next((depth for depth, part in enumerate(failure.suspects) if part in own), inf)


def _could_cause(fault: Failure, failure: Failure, bets: set[str]) -> bool:
    """``bets`` are those that the case of ``failure`` names."""
    if fault.kind in _BROKEN or failure.kind is Kind.MISSING_PART:
        # That stops a case, and cannot give another a wrong answer.
        return fault.signature == failure.signature
    if failure.bins and (failure.kind, fault.kind) == (Kind.WRONG_COUNT, Kind.WRONG_BET):
        return bool(failure.bins & fault.bins)
    if failure.kind is Kind.WRONG_COUNT:
        return fault.kind is not Kind.MISTAKE and fault.parts != (Part.ODDS,)
    if fault.kind is Kind.WRONG_BET:
        concerned = {failure.bet} if failure.kind is Kind.WRONG_BET else bets
        return fault.bet in concerned and _rests_on(failure, fault)
    is_misled = fault.kind is Kind.WRONG_ANSWER and failure.kind is not Kind.MISTAKE
    return is_misled and _rests_on(failure, fault)


def _rests_on(failure: Failure, fault: Failure) -> bool:
    part = next((part for part in failure.parts if part in _RESTS_ON), None)
    if part is None or not fault.parts or failure.kind is Kind.CRASH:
        return True
    return not {part, *_RESTS_ON[part]}.isdisjoint(fault.parts)


def _undecided(case: Case, causes: Causes, results: dict[Case, Result]) -> Result:
    chain = [case]
    while chain[-1] in causes and causes[chain[-1]] not in chain:
        chain.append(causes[chain[-1]])
    if chain[-1] in causes:  # they explain each other, so both count
        return results[case]
    reason = f"it relies on what fails elsewhere: {results[chain[-1]].reason}"
    return Result(Status.UNDECIDED, reason, follows=chain[-1])
