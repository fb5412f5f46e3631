"""Some tests need the dev extra. Without it they are skipped, except under `make test`."""

import os
from importlib.util import find_spec

import pytest

REASON = "it needs the dev extra"


def needs(*modules):
    for module in modules:
        if find_spec(module) is None:
            if os.environ.get("REQUIRE_DEV_EXTRA"):
                pytest.fail(f"{module} is not installed; remove .venv, and run make test again")
            pytest.skip(REASON, allow_module_level=True)


def print_what_was_skipped(terminal):
    skipped = [each for each in terminal.stats.get("skipped", ()) if REASON in str(each.longrepr)]
    if skipped:
        terminal.section("skipped without the dev extra")
        for name in dict.fromkeys(report.nodeid.partition("[")[0] for report in skipped):
            terminal.line(name)
        terminal.line("To run these too: pip install -e '.[dev]'")
