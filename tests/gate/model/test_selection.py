"""Running a part of the features."""

import pytest

from tests.gate.direct import own_specification
from tests.gate.support import GOOD, ROWS, TWO, features

FILES = {
    "requirements.toml": TWO,
    "more/b.feature": "@smoke @issue(12) " + GOOD.replace("req:pay", "REQ:tip"),
    "z.feature": GOOD.replace("Then a Black", "Then so a b c Black").replace("wins", "nets"),
}


@pytest.fixture
def part(gate, untraced, tmp_path):
    features(tmp_path / "features", f"{ROWS}| 3 | 7 |\n", **FILES)
    return gate


@pytest.mark.parametrize(
    ("arguments", "code", "ran"),
    [
        (["features/a.feature:9"], 0, [9]),
        (["features/a.feature:8", "--timeout", "9", "./features/a.feature:9"], 0, [8, 9]),
        (["features/a.feature:8:9"], 0, [8, 9]),
        (["--tags", r"@issue\(12\)"], 0, [3]),
        (["features/a.feature:3"], 1, [8, 9, 10]),
        (["features/a.feature"], 1, [8, 9, 10]),
        (["features/more"], 0, [3]),
        (["--tags", "@smoke and not @req:pay"], 0, [3]),
        (["--tags", "@req:tip", "features"], 0, [3]),
        (["features/z.feature"], 2, [3]),
    ],
)
def test_a_part_runs_alone_and_is_never_accepted(part, arguments, code, ran):
    done = part(*arguments)
    scenarios = done.result["scenarios"]
    assert done.code == code
    assert [s["line"] for s in scenarios if s["status"] != "not selected"] == ran
    assert "accepted" not in done.output.lower()
    assert "pay" not in done.having("met")


@pytest.mark.parametrize(
    "arguments",
    [
        ["features/a.feature:99"],
        ["features/more", "features/absent.feature"],
        ["features/more:3"],
        ["--tags", "@smoek"],
        ["--tags", "@smoke", "features/a.feature"],
    ],
)
def test_a_selection_that_matches_nothing_is_refused(part, arguments):
    done = part(*arguments)
    assert (done.code, len(done.problems)) == (2, 1)


def test_a_path_outside_the_features_is_told_how_to_name_others(part):
    assert "name another folder of features" in part("features/absent.feature").problems[0]


def test_a_file_that_cannot_be_read_may_hold_the_tag(part, tmp_path):
    (tmp_path / "features/z.feature").write_text("?")
    assert part("--tags", "@smoke").code == 2
    assert part("features/more").code == 0


def test_one_of_the_gates_own_features_can_be_named_as_messages_name_it(gate, untraced):
    row = next(case for case in own_specification().cases if "Split 1-2 | 1, 2" in case.name)
    ran = gate(f"features/04-splits.feature:{row.line}")
    assert (ran.code, ran.statuses.count("passed")) == (0, 1)


def test_a_file_that_is_named_and_cannot_be_read_is_a_problem(gate, untraced, tmp_path):
    features(tmp_path / "features", **{"b.feature": "?"})
    ran = gate("features/a.feature", "features/b.feature")
    assert (ran.code, ran.problems[0].partition(":")[0]) == (2, "features/b.feature")
