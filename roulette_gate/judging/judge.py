"""The stages that make a verdict, in order."""

from collections import Counter
from dataclasses import replace

from ..approval.comparison import Comparison
from ..approval.record import examples_by_case, record_of
from ..model.plan import Plan
from ..model.problems import Problem
from ..model.results import Result, Run, Status
from ..model.specification import Case
from . import run_problems
from .case_problems import case_problems, further_mistakes, pending_failures
from .changes import with_changes, with_troubled_rows_apart
from .coverage import coverage_problems
from .findings import RequirementStatus, findings, through_chapter
from .knock_on import with_knock_ons
from .pending import Pending, functions_to_paste, is_unbuilt, steps_to_write
from .verdict import Judged, Verdict


def judge(plan: Plan, run: Run, approval: Comparison, judged: Judged) -> Verdict:
    pending = Pending(plan, approval.record)
    results = _every_result(plan, run)
    results = {case: pending.excused(case, result) for case, result in results.items()}
    results = with_knock_ons(results, plan.spec, run.is_solution)
    requirements = findings(results, plan, run.coverage)

    agreed = [name for name in requirements if name in plan.scope.pending]
    built = [name for name in agreed if requirements[name].status is RequirementStatus.MET]
    unbuilt = [name for name in agreed if name not in built]
    to_write = steps_to_write(results)

    problems = [*run.problems, *pending.unknown_ids(), *_text_problems(plan, to_write)]
    problems += approval.problems
    if not run.is_aborted:
        problems += case_problems(results, run.is_solution)
        problems += further_mistakes(results, {bet.name for bet in run.table})
        problems += pending.not_excused(results)
    approval = replace(approval, changes=[*with_troubled_rows_apart(approval.changes, problems)])
    problems = with_changes(problems, approval.changes)
    problems += run_problems.without_approval(plan, approval, problems)
    problems += run_problems.left_out(plan, results)
    problems += run_problems.of_pending(plan, built, unbuilt)
    problems += run_problems.without_scenarios(plan, requirements)
    problems += coverage_problems(plan.scope.min_coverage, run.coverage, problems)

    return Verdict(
        problems=list(
            dict.fromkeys(problems or run_problems.last_check(plan, results, requirements))
        ),
        judged=judged,
        plan=plan,
        run=run,
        approval=approval,
        results=results,
        requirements=requirements,
        step_notes={case: [*case.overrides, *run.step_notes.get(case, ())] for case in results},
        notes=_notes(plan, run, results, built),
        pending=unbuilt,
        pending_failures=pending_failures(results),
        steps_to_write=functions_to_paste(to_write, results),
        through_chapter=through_chapter(requirements, plan, run),
    )


def used_to_pass(verdict: Verdict) -> list[Case]:
    """Return the cases that fail now, passed at the last approval, and have not changed."""
    results = _every_result(verdict.plan, verdict.run)
    passed = verdict.approval.passed_examples
    examples = examples_by_case(record_of(verdict.spec))
    failing = (case for case, result in results.items() if is_unbuilt(case, result))
    return [case for case in failing if examples[case] in passed]


def pending_that_would_do(verdict: Verdict) -> frozenset[str] | None:
    """For a signing that failed, return the IDs with which --pending would let it through."""
    results = _every_result(verdict.plan, verdict.run)
    unbuilt = (case for case, result in results.items() if is_unbuilt(case, result))
    names = frozenset(claim for case in unbuilt for claim in case.claims)
    plan = replace(verdict.plan, scope=verdict.plan.scope._replace(pending=names))
    again = judge(plan, verdict.run, verdict.approval, verdict.judged)
    return names if again.is_approvable else None


def _every_result(plan: Plan, run: Run) -> dict[Case, Result]:
    """A case that neither the plan nor the run accounts for is red."""
    known = plan.left_out | run.results
    lost = Result(Status.NOT_RUN, "it was lost")
    return {case: known.get(case, lost) for case in plan.spec.cases}


def _text_problems(plan: Plan, to_write: list[Problem]) -> list[Problem]:
    """Return the problems in the features' text, each with the number of cases that it stops."""
    excused = set(to_write)
    stopped = Counter(problem for case in plan.spec.cases for problem in set(case.problems))
    return [each.stopping(stopped[each]) for each in plan.problems if each not in excused]


def _notes(plan: Plan, run: Run, results: dict[Case, Result], built: list[str]) -> list[str]:
    notes = [*plan.notes, *run.notes]
    for case in plan.to_run:
        for step, override in case.overrides:
            notes.append(f"{case.feature.file}:{case.steps[step].line}: {override}")
    notes += [str(result.reason) for result in results.values() if result.status is Status.NOTED]
    for file in run.coverage.unmeasured if run.coverage else ():
        notes.append(f"{file} is not valid Python, so the coverage leaves it out")
    if not plan.scope.needs_every_scenario:
        notes += map(run_problems.now_built, built)
    return list(dict.fromkeys(notes))
