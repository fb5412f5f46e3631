"""--cucumber-json."""

import json

import pytest

from tests.gate.support import GOOD, HEAD, OUTLINE, STEPS, TWO, features, write

TEXT = (
    f"{HEAD}Background:\nGiven a wheel\n@money\nRule: R\n"
    f"{OUTLINE}And 7 is red\n@small\nExamples:\n| in | out |\n| 1 | 2 |\n| 1 | 3 |\n"
    f"Scenario: Unknown\nThen it rains\n@slow\nScenario: Left out\n{STEPS}"
)
LATER = GOOD.replace("req:pay", "req:tip").replace("10", "11")
OPTION = "--cucumber-json", "ci/cucumber.json"


def statuses(feature):
    steps = (element["steps"] for element in feature["elements"])
    return [" ".join(step["result"]["status"] for step in each) for each in steps]


@pytest.fixture
def report(tmp_path):
    return lambda: json.loads((tmp_path / "ci/cucumber.json").read_text())


def test_each_row_has_its_steps_tags_and_failure(gate, report, tmp_path):
    features(tmp_path / "features", TEXT)
    gate(*OPTION, "--tags", "not @slow")
    feature, run = report()
    assert statuses(feature) == [
        "passed passed passed passed",
        "passed passed failed skipped",
        "failed skipped",
    ]
    row = feature["elements"][1]
    tags = {tag["name"]: tag["line"] for tag in row["tags"]}
    assert tags == {"@req:pay": 1, "@money": 5, "@small": 11}
    assert (row["line"], row["steps"][2]["name"]) == (15, "a Red bet of 1 wins 3")
    assert "should win 3, stake included; it wins 2" in row["steps"][2]["result"]["error_message"]
    assert row["steps"][0]["result"]["duration"] > 1000
    assert (statuses(run), run["elements"][0]["name"][:22]) == (
        ["failed"],
        "features/a.feature:17:",
    )


def test_a_tag_has_its_own_line_and_a_file_not_selected_is_left_out(gate, report, tmp_path):
    text = GOOD.replace("Scenario", "@a\n# remark\n@b\n\nScenario")
    features(tmp_path / "features", text, **{"b.feature": GOOD})
    gate(*OPTION, "features/a.feature")
    [feature] = report()
    assert [tag["line"] for tag in feature["elements"][0]["tags"]] == [1, 3, 5]


def test_pending_is_not_passed_and_a_refusal_replaces_the_report(gate, report, tmp_path):
    features(tmp_path / "features", **{"requirements.toml": TWO, "b.feature": LATER})
    write(tmp_path, {"ci/cucumber.json": ""})
    assert gate(*OPTION, "--approve", "--pending", "tip").code == 0
    assert list(map(statuses, report())) == [["passed passed"], ["passed pending"]]
    assert gate(*OPTION, "--stritc").code == 2
    assert list(map(statuses, report())) == [["failed"]]


@pytest.mark.parametrize("text", ["[]", '[{"id": "theirs", "elements": []}]'])
def test_a_file_that_the_gate_did_not_write_stays(gate, report, tmp_path, text):
    features(tmp_path / "features")
    gate()
    write(tmp_path, {"ci/cucumber.json": text})
    [problem] = gate(*OPTION).problems
    assert problem.startswith("ci/cucumber.json: this is not the gate's Cucumber report")
    assert report() == json.loads(text)
