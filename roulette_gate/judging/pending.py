"""Requirements that are agreed and not built yet.

Pending excuses a step that fails or is not written, in a case that was failing when it was signed
and claims only pending requirements. It excuses nothing else.
"""

from collections.abc import Iterator

from ..approval.record import Record, examples_by_case, examples_of, record_of
from ..model.plan import Plan
from ..model.problems import GATE, Category, Problem, did_you_mean
from ..model.results import Result, Status
from ..model.specification import Block, Case
from ..reading.snippets import snippets


class Pending:
    def __init__(self, plan: Plan, approved: Record | None) -> None:
        self._scope = plan.scope
        self._spec = plan.spec
        self._candidates = set(filter(plan.scope.may_be_pending, plan.spec.cases))
        self._unsigned: dict[Case, str] = {}
        """The candidates that the approval does not excuse, each with the reason."""
        if approved and self._candidates and not plan.scope.is_signing:
            self._unsigned = dict(self._not_signed_as_failing(approved))

    def _not_signed_as_failing(self, approved: Record) -> Iterator[tuple[Case, str]]:
        signed = examples_of(approved.scenarios)
        passed = approved.passed_examples
        for case, example in examples_by_case(record_of(self._spec)).items():
            if case in self._candidates and example not in signed:
                yield case, "is not in the approval, and needs a signature (--approve)"
            elif case in self._candidates and example in passed:
                yield case, "passed when it was signed"

    def excuses(self, case: Case, result: Result) -> bool:
        if case not in self._candidates or case in self._unsigned:
            return False
        if self._scope.is_signing and can_never_pass(case, result):
            return False
        return is_unbuilt(case, result)

    def excused(self, case: Case, result: Result) -> Result:
        """Return ``result``, as pending if the case has an excuse for it."""
        if not self.excuses(case, result):
            return result
        if case.problems and (missing := case.problems[0].missing_step):
            return Result(Status.PENDING, f'no step reads "{missing.text}" yet')
        return result._replace(status=Status.PENDING)

    def not_excused(self, results: dict[Case, Result]) -> Iterator[Problem]:
        """Say why a case of a pending requirement counts, once for each scenario."""
        reasons: dict[tuple[Block, str], Case] = {}
        for case, result in results.items():
            if case in self._candidates and result.status.is_red and is_unbuilt(case, result):
                reason = self._unsigned.get(case, "can never pass as it is written")
                reasons.setdefault((case.scenario, reason), case)
        for (_, reason), case in reasons.items():
            cause = f'pending does not excuse "{case.name}": it {reason}'
            yield Problem(case.feature.file, case.line, cause, Category.SCENARIO)

    def unknown_ids(self) -> Iterator[Problem]:
        requirements = self._spec.requirements
        if self._scope.is_signing and requirements:
            for name in sorted(self._scope.pending - requirements.keys()):
                hint = did_you_mean(name, requirements)
                cause = f'--pending: the register has no requirement "{name}"{hint}'
                yield Problem(GATE, None, cause)


def is_unbuilt(case: Case, result: Result) -> bool:
    """Tell whether all that is wrong with a case is a step that fails, or is not written."""
    if result.status is Status.NOT_RUN:
        return bool(case.problems) and all(problem.missing_step for problem in case.problems)
    return result.status.is_red and result.is_in_step


def can_never_pass(case: Case, result: Result) -> bool:
    if result.failure and result.failure.can_never_pass:
        return True
    return case.step_without_wheel is not None


def steps_to_write(results: dict[Case, Result]) -> list[Problem]:
    """Return the steps that nothing reads, of those which only pending cases use."""
    missing: dict[Problem, None] = {}
    needed_now: set[Problem] = set()
    for case, result in results.items():
        if result.status is Status.PENDING:
            missing |= dict.fromkeys(case.problems)
        elif result.status is not Status.NOT_SELECTED:
            needed_now.update(case.problems)
    return [problem for problem in missing if problem not in needed_now]


def functions_to_paste(to_write: list[Problem], results: dict[Case, Result]) -> dict[Problem, str]:
    shapes = {each: each.missing_step.shape for each in to_write if each.missing_step}
    pending = (case for case, result in results.items() if result.status is Status.PENDING)
    sources = snippets(shapes.values(), [step for case in pending for step in case.steps])
    return {problem: sources[shape] for problem, shape in shapes.items()}
