"""The record that a signing makes."""

from datetime import date

from ..model.plan import Plan
from ..model.results import Result
from ..model.specification import Case
from .record import Record, fields, record_of


def signed_record(plan: Plan, results: dict[Case, Result], signer: str, day: date) -> Record:
    record = record_of(plan.spec)
    record.date = day.isoformat()
    record.name = " ".join(signer.split())
    record.pending = sorted(plan.scope.pending)
    for scenario in record.scenarios:
        pending = filter(plan.scope.may_be_pending, scenario.cases)
        passed = [case for case in pending if results[case].has_run_to_its_end]
        scenario.passed = [fields(case.cells) for case in passed]
    return record
