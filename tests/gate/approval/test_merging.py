"""Two branches that each approved a rule."""

import os
import shlex

import pytest

from tests.gate.support import (
    GOOD,
    REGISTER,
    ROWS,
    TWO,
    commit,
    features,
    git,
    read,
    replaced,
    rule,
    write,
)


@pytest.fixture
def merge(gate, tmp_path):
    """Sign a base, and two edits of it on two branches. Leave git's conflict in place."""

    def sign(name, files, *more):
        write(features(tmp_path / "features", ROWS), files)
        assert gate("--approve", name, *more).code == 0
        commit()

    def merge(ours, theirs, *signing, how="merge", markers=7, has_ancestor=True):
        attributes = f"* conflict-marker-size={markers}"
        write(tmp_path, {".gitignore": "out/", ".gitattributes": attributes})
        git("init", "-b", "main")
        sign("Base", {}) if has_ancestor else commit()
        git("switch", "-c", "theirs")
        sign("Bob", theirs, *signing)
        git("switch", "main")
        sign("Ann", ours)
        assert "conflict in features/approved.json" in git(how, "theirs").stdout

    return merge


@pytest.fixture
def settle(gate, tmp_path):
    """Sign the merge with these files, and return what was refused or else what was listed."""

    def settle(files, *signing):
        write(features(tmp_path / "features", ROWS), files)
        ran = gate("--approve", "Cy", *signing)
        if ran.code == 0:
            return [], ran.result["approval"]["newly_approved"]
        lost = (problem.partition("one side of the merge added: ")[2] for problem in ran.problems)
        return [what.partition("; put it back")[0] for what in lost if what] or ran.problems, []

    return settle


def feature(text):
    return {"a.feature": text}


ANNS = GOOD.partition("Paying\n")[2].replace("Black pays", "Ann's")
BOBS = ANNS.replace("Ann", "Bob")
BOBS_IS_LOST = ["the scenario 'Bob's', as it was signed"]


@pytest.mark.parametrize(
    "options",
    [{}, {"how": "rebase"}, {"markers": 32}, {"markers": 3}, {"has_ancestor": False}],
    ids=str,
)
def test_what_either_side_added_must_remain(merge, settle, options):
    merge(feature(ROWS + ANNS), feature(ROWS + BOBS), **options)
    assert settle(feature(ROWS + ANNS))[0] == BOBS_IS_LOST
    assert settle(feature(ROWS + ANNS + BOBS.replace("wins 10", "loses 5")))[0] == BOBS_IS_LOST
    refused, listed = settle(feature(ROWS + ANNS + BOBS))
    assert (refused, "the scenario 'Ann's' was added" in listed) == ([], True)


RENAMED = ROWS.replace("Stakes", "Wagers")
SHORTER = ROWS.replace("| 2 | 4 |\n", "")
CHECKED = ROWS.replace("Examples", "And 7 is red\nExamples")
SEEDED = "Feature: Paying\n", "Feature: Paying\nBackground:\nGiven a wheel\n"
ROW = "| 3 | 6 |\n"
MERGES = {
    # Our side, theirs, a merge that stands, and a part of what its signature lists.
    "a rename beside a new scenario": (RENAMED, ROWS + BOBS, RENAMED + BOBS, "renamed 'Wagers'"),
    "a rename beside a new row": (RENAMED, ROWS + ROW, RENAMED + ROW, "Wagers"),
    "a rename that is undone": (RENAMED, ROWS + BOBS, ROWS + BOBS, "renamed 'Stakes'"),
    "a row that one side dropped": (SHORTER, ROWS + BOBS, SHORTER + BOBS, "1 row was removed"),
    "two wordings": (*(ROWS.replace("Red", bet) for bet in ("Odd", "Low", "Low")), "a Odd bet"),
    "a new Background": (ROWS.replace(*SEEDED), ROWS + BOBS, ROWS.replace(*SEEDED) + BOBS, "Backg"),
    "one name for two new scenarios": (
        ROWS + BOBS.replace("Black", "Odd"),
        ROWS + BOBS,
        ROWS + ANNS.replace("Black", "Odd") + BOBS,
        "Ann's",
    ),
}


@pytest.mark.parametrize("name", MERGES)
def test_every_other_difference_is_listed_and_signed(untraced, merge, settle, name):
    ours, theirs, merged, part = MERGES[name]
    merge(feature(ours), feature(theirs))
    refused, listed = settle(feature(merged))
    assert (refused, part in " ".join(listed)) == ([], True)


def test_a_conflict_is_refused_until_it_is_signed(gate, merge, tmp_path):
    merge(feature(ROWS + ANNS), feature(ROWS + BOBS))
    features(tmp_path / "features", ROWS + ANNS + BOBS)
    ran = gate()
    assert (ran.code, "has a merge conflict. " in ran.problems[0]) == (2, True)


def test_a_step_or_a_row_that_was_added_must_remain(merge, settle):
    merge(feature(RENAMED + ROW), feature(CHECKED))
    assert sorted(settle(feature(RENAMED))[0]) == [
        "the row [in: 3 | out: 6] of 'Wagers'",
        "the step \"Then 7 is red\" of 'Stakes'",
    ]
    assert settle(feature(CHECKED + ROW))[0] == []


TIP = {"requirements.toml": TWO, "b.feature": rule("tip", "the limit is 500")}


def test_a_pending_requirement_that_only_one_side_has(merge, settle, tmp_path):
    merge(feature(ROWS + ANNS), TIP, "--pending", "tip")
    untagged = TIP["b.feature"].replace("@req:tip", "@req:pay")
    assert settle(feature(ROWS + ANNS) | {"b.feature": untagged})[0] == ["the requirement tip"]
    reworded = REGISTER + REGISTER.replace("pay", "tip").replace("Winners", "Some")
    merged = feature(ROWS + ANNS) | TIP
    refused, _ = settle(merged | {"requirements.toml": reworded}, "--pending", "tip")
    assert refused == ['the statement of tip, "Winners are paid."']
    assert settle(merged, "--pending", "tip")[0] == []


def test_of_two_statements_of_one_new_requirement_either_will_do(merge, settle):
    ours = {"requirements.toml": TWO, "b.feature": rule("tip", "7 is red")}
    theirs = ours | {"requirements.toml": TWO.replace("House rules", "Memo")}
    merge(ours, theirs)
    assert settle(theirs)[0] == []


def test_where_git_has_no_sides_the_gate_says_what_to_do(merge, settle, monkeypatch):
    merge(feature(ROWS + ANNS), feature(ROWS + BOBS), markers=9)
    with monkeypatch.context() as without_git:
        without_git.setenv("PATH", os.devnull)
        [problem] = settle(feature(ROWS + ANNS + BOBS))[0]
        assert ('it fails: "git: ' in problem, "no two sides" in problem) == (True, False)
    commit()
    [problem] = settle(feature(ROWS + ANNS + BOBS))[0]
    assert "Restore the file from the commit of one side" in problem


def test_a_refusal_by_git_is_quoted(gate, tmp_path):
    write(features(tmp_path / "features").parent, {".git": "gitdir: gone"})
    [problem] = gate("--approve").problems
    assert 'it fails: "fatal: not a git repository' in problem
    assert gate().code == 0


@pytest.mark.parametrize(
    ("how", "side"),
    [("merge", "--theirs"), ("merge", "theirs"), ("cherry-pick", "theirs"), ("rebase", "theirs")],
)
def test_to_check_out_one_side_loses_nothing(gate, merge, how, side):
    merge(feature(ROWS + ROW), feature(ROWS + BOBS), how=how)
    git("checkout", side, "--", "features")
    assert gate().code == 0
    assert "one side of the merge added: the row [in: 3 | out: 6]" in gate("--approve").output


def test_a_loss_that_is_meant_is_approved_after_the_merge(gate, merge, settle):
    merge(feature(ROWS + ROW), feature(ROWS + BOBS))
    git("checkout", "theirs", "--", "features")
    problem = gate("--approve").problems[0]
    assert git(*shlex.split(problem.split("`")[1])[1:]).returncode == 0
    commit()
    refused, listed = settle(feature(ROWS + BOBS))
    assert (refused, "1 row was removed" in " ".join(listed)) == ([], True)


def test_a_rebase_that_is_over_holds_nothing_back(gate, merge, settle):
    merge(feature(ROWS + ROW), feature(ROWS + BOBS), how="rebase")
    assert settle(feature(ROWS + ROW + BOBS))[0] == []
    git("add", ".")
    assert git("-c", "core.editor=true", "rebase", "--continue").returncode == 0
    assert settle(feature(ROWS + BOBS))[0] == []


CONFLICT = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> limits\n"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.feature", GOOD.replace("Scenario", f"{CONFLICT}Scenario"), 3),
        ("a.feature", f'{GOOD}"""\n{CONFLICT}"""', 7),
        ("a.feature", GOOD.replace("Scenario", f"{'<' * 32} HEAD\nScenario"), 3),
        ("requirements.toml", f'{REGISTER}note = """\n{CONFLICT}"""', 6),
    ],
    ids=["description", "doc string", "longer", "register"],
)
def test_markers_are_refused_wherever_they_stand(tmp_path, name, text, line):
    [problem] = read(write(features(tmp_path), {name: text})).problems
    assert str(problem).startswith(f"{name}:{line}: a merge has left a conflict here")


def test_an_underlined_title_is_no_marker(tmp_path):
    text = replaced(GOOD, ("Scenario", "Payouts\n=======\nScenario"))
    assert read(features(tmp_path, text)).problems == []
