"""A pytest plugin that expects a scenario to fail if all that it claims is approved as pending.

The gate does without this plugin: it reads the approval itself, and excuses less.
"""

import json
from functools import cache
from pathlib import Path

import pytest

from roulette_bdd import binding
from roulette_bdd.feature_files import ENCODING

_CLAIM = "req:"


def pytest_itemcollected(item: pytest.Item) -> None:
    file = binding.feature_file_of(item)
    marks = [mark.name for mark in item.iter_markers()]
    claims = {name[len(_CLAIM) :] for name in marks if name.lower().startswith(_CLAIM)}
    if file and claims and claims <= _pending_in(file.parent):
        reason = f"pending (agreed, and not built yet): {', '.join(sorted(claims))}"
        item.add_marker(pytest.mark.xfail(reason=reason, strict=False))


@cache
def _pending_in(folder: Path) -> set[str]:
    """The approval lies beside the register. One that is missing or damaged excuses nothing."""
    registered = (up for up in (folder, *folder.parents) if (up / "requirements.toml").is_file())
    approval = next(registered, folder) / "approved.json"
    try:
        return set(json.loads(approval.read_text(ENCODING))["pending"])
    except (OSError, ValueError, LookupError, TypeError):
        return set()
