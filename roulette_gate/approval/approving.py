"""--approve: when it may be done, and doing it."""

from dataclasses import replace
from pathlib import Path

from ..judging.verdict import Verdict
from ..paths import PACKAGE
from ..problems import GATE, Unusable
from ..running.events import Job
from .changes import Comparison
from .record import record_of
from .storage import FILE_NAME, write_record


def require_approvable(job: Job, name: str, is_default: bool) -> None:
    """``is_default`` says that the features are the gate's own, which nobody asked for."""
    folder = job.features.resolve()
    if job.scope.is_part or job.scope.chapter not in (None, "bet"):
        cause = "needs a whole run; leave out the paths, --tags and --chapter"
    elif name.partition(":")[0].endswith(".feature") or ("/" in name and Path(name).exists()):
        cause = f'takes a person\'s name, and "{name}" is a path; only a whole run can be approved'
    elif is_default or folder.is_relative_to(PACKAGE) or "site-packages" in folder.parts:
        cause = "will not write among the gate's own features; name your folder with --features"
    else:
        return
    raise Unusable(GATE, None, f"--approve {cause}")


def approve(verdict: Verdict, folder: Path, name: str) -> Verdict:
    """Record the specification, if nothing but its changes stands against it."""
    before = verdict.approval
    if replace(verdict, approval=replace(before, changes=[])).exit_code:
        return verdict
    record = record_of(verdict.spec)
    record.date, record.name = verdict.when.date().isoformat(), " ".join(name.split())
    write_record(record, folder / FILE_NAME, str(verdict.spec.folder / FILE_NAME))
    return replace(verdict, approval=Comparison(record, before.digest))
