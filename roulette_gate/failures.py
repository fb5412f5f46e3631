"""Word the cases that did not pass as problems, without burying the reader in repeats."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

from .bundled import sentences
from .problems import Problem, count
from .reading.vocabulary import sentence_for
from .results import Result, Status
from .specification import Case

_FEW = 3
"""Up to this many alike each get a line of their own."""


def case_problems(results: dict[Case, Result], fold: bool) -> list[Problem]:
    """List every failure; or, to ``fold`` them, every wrong bet and one of each other kind."""
    failed = {case: result for case, result in results.items() if result.status is Status.FAILED}
    if fold:
        found = [*_wrong_bets(failed), *_other_faults(failed)]
    else:
        found = [_problem(case, result) for case, result in failed.items()]
    return list(dict.fromkeys([*found, *_not_run(results)]))


def _problem(case: Case, result: Result, more: str = "") -> Problem:
    line = case.line if case.row or result.step is None else case.steps[result.step].line
    context = "" if result.wanted else f' (in "{case.name}")'
    return Problem(case.feature.file, line, f"{result.message}{context}{more}")


def _wrong_bets(failed: dict[Case, Result]) -> Iterator[Problem]:
    alike: dict[str, dict[str, Case]] = defaultdict(dict)
    for case, result in failed.items():
        if result.wanted:
            alike[result.got].setdefault(result.wanted.name, case)
    for bets in alike.values():
        names, cases = list(bets), list(bets.values())
        more = f". The same goes for {', '.join(names[1:])}" if len(names) > _FEW else ""
        for case in cases[:1] if more else cases:
            yield _problem(case, failed[case], more)


def _other_faults(failed: dict[Case, Result]) -> Iterator[Problem]:
    """Failures are of one kind if they are all payouts, or share a message or a sentence."""
    wrong = {result.wanted.name for result in failed.values() if result.wanted}
    following, kinds = [], defaultdict(list)
    kind_of: dict[str, object] = {}
    for case, result in failed.items():
        if result.wanted:
            continue
        if wrong and (result.relies_on is None or wrong.intersection(result.relies_on)):
            following.append(case)
            continue
        sentence = sentence_for(case.steps[result.step or 0].text)
        rank = sentences.SENTENCES.index(sentence) if sentence else 0  # the plainest come first
        kinds[kind_of.setdefault(result.message, result.payout or sentence)].append((rank, case))
    for kind in kinds.values():
        _, case = min(kind, key=itemgetter(0))
        yield _problem(case, failed[case], f"; {len(kind) - 1:,} more like it" if kind[1:] else "")
    if following:
        cause = f"the wrong bets above also fail {count(len(following), 'other scenario')}"
        yield Problem(following[0].feature.file, following[0].line, f"{cause}, first this one")


def _not_run(results: dict[Case, Result]) -> Iterator[Problem]:
    reasons: dict[str, list[Case]] = defaultdict(list)
    for case, result in results.items():
        if result.status is Status.NOT_RUN:
            reasons[result.got].append(case)
    for reason, cases in reasons.items():
        more = f", and {len(cases) - 1:,} more," if len(cases) > _FEW else ""
        for case in cases[:1] if more else cases:
            yield Problem(
                case.feature.file, case.line, f'"{case.name}"{more} did not run: {reason}'
            )
