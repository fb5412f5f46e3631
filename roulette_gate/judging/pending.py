"""Requirements that are agreed and not built yet. Only an approval, or its making, says which."""

from collections.abc import Iterator
from typing import NamedTuple

from ..problems import GATE, Problem, did_you_mean
from ..results import Result, Status
from ..specification import Case, Specification


class Pending(NamedTuple):
    names: tuple[str, ...] = ()
    is_being_signed: bool = False
    """Whether they come from --pending, and not from approved.json."""

    def excuses(self, case: Case) -> bool:
        return bool(case.claims) and case.claims.issubset(self.names)

    def excused(self, case: Case, result: Result) -> Result:
        """Return ``result``, or what it comes to if the case has an excuse for it."""
        if not self.excuses(case):
            return result
        lacks_only_steps = case.problems and all(each.missing_step for each in case.problems)
        if result.status is Status.NOT_RUN and lacks_only_steps:
            why = f'no step reads "{case.problems[0].missing_step}" yet'
        elif result.status in (Status.FAILED, Status.UNDECIDED):
            why = result.message_with_code
        else:
            return result
        claims = ", ".join(sorted(case.claims))
        return Result(Status.PENDING, f"agreed as pending ({claims}): {why}", result.step)

    def steps_to_write(self, spec: Specification) -> list[Problem]:
        """Return the steps that nothing reads, of those which only excused cases use."""
        missing: dict[Problem, None] = {}
        needed_now: set[Problem] = set()
        for case in spec.cases:
            if self.excuses(case):
                missing |= dict.fromkeys(each for each in case.problems if each.missing_step)
            else:
                needed_now.update(case.problems)
        return [problem for problem in missing if problem not in needed_now]

    def unknown(self, spec: Specification) -> Iterator[Problem]:
        if not (self.is_being_signed and spec.requirements):
            return
        for name in self.names:
            if name not in spec.requirements:
                hint = did_you_mean(name, spec.requirements)
                cause = f'--pending: the register has no requirement "{name}"{hint}'
                yield Problem(GATE, None, cause)
