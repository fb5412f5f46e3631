"""An error that the code means, and a crash."""

import sysconfig
from pathlib import Path

import pytest

from roulette_bdd.refusals import is_meant, is_not_found

START = "import collections, enum, logging, os, pytest\n"
PACKAGES = Path(sysconfig.get_path("purelib"))


def error_of(code, file="/work/mine/table.py"):
    with pytest.raises(Exception) as caught:  # noqa: PT011
        exec(START + code, {"__name__": __name__, "__file__": str(file)})
    return caught.value


@pytest.mark.parametrize(
    ("code", "meant", "not_found"),
    [
        ("raise TypeError", True, True),
        ("assert False", True, True),
        ("{}['Purple']", False, True),
        ("next(iter([]))", False, True),
        ("[].index(1)", False, True),
        ("collections.UserDict()['Purple']", False, True),
        ("enum.Enum('Bets', 'Red')('Purple')", False, True),
        ("os.environ['NO_TABLE_LIMIT']", False, False),
        ("logging.Logger('a').setLevel('loud')", False, False),
        ("logging.Logger('a').log('loud', 'b')", False, False),
        ("pytest.approx([[1]])", False, False),
        ("raise NotImplementedError", False, False),
        *[(code, False, False) for code in ["nmae", "None.name", "'a' + 1"]],
    ],
)
def test_a_refusal_is_told_from_a_crash(code, meant, not_found):
    error = error_of(code)
    judged = Path("/work/mine")
    assert (is_meant(error, judged), is_not_found(error, "Purple", judged)) == (meant, not_found)


@pytest.mark.parametrize(
    ("file", "judged", "meant"),
    [
        (PACKAGES / "casino/table.py", PACKAGES / "casino", True),
        (PACKAGES / "other/table.py", PACKAGES / "casino", False),
        ("/work/mine/.venv/lib/site-packages/other.py", "/work/mine", False),
        ("/work/our_steps.py", "/work/mine", True),
    ],
)
def test_of_what_is_installed_only_the_judged_code_can_refuse(file, judged, meant):
    assert is_meant(error_of("raise ValueError", file), Path(judged)) == meant
