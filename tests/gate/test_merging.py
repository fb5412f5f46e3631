"""Two branches that each approved a rule."""

import json
import shlex
import subprocess

import pytest

from .support import (
    GOOD,
    REGISTER,
    ROWS,
    edited,
    features,
    plain_pytest,
    read,
    replaced,
    team_files,
    write,
)


def git(*arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    who += ["-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], capture_output=True, text=True)


def commit():
    git("add", ".")
    assert git("commit", "-m", "Work").returncode == 0


def rule(name, step):
    return f"@req:{name}\nFeature: {name}\nScenario: {name}\nGiven a wheel\nThen {step}\n"


def test_a_rule_goes_from_idea_to_signed_to_built_on_two_branches(real_gate, untraced, tmp_path):
    files = team_files()
    register = files["features/requirements.toml"]
    write(edited(tmp_path / "src").parent.parent, files | {".gitignore": "out/\n.*_cache/"})
    git("init", "-b", "main")
    assert real_gate("--approve", "Ann").code == 0
    commit()

    git("switch", "-c", "limits")
    limit = REGISTER.replace("pay", "table-limit")
    write(tmp_path / "features", {"limit.feature": rule("table-limit", "the limit is 500")})
    write(tmp_path / "features", {"requirements.toml": register + limit})
    command = real_gate("--approve", "Ann O'Neil").output.splitlines()[-1]
    assert shlex.split(command)[-4:] == ["--approve", "Ann O'Neil", "--pending", "table-limit"]
    snippet = real_gate(*shlex.split(command)[1:]).result["steps_to_write"][0]["snippet"]
    commit()

    git("switch", "main")
    write(tmp_path / "features", {"zero.feature": rule("zero", "0 pays 35:1")})
    write(tmp_path / "features", {"requirements.toml": REGISTER.replace("pay", "zero") + register})
    assert real_gate("--approve", "Bob").code == 0
    commit()

    assert (
        "CONFLICT (content): Merge conflict in features/approved" in git("merge", "limits").stdout
    )
    assert "has a merge conflict. Leave both sides in it: --approve" in real_gate().problems[0]
    assert real_gate("--approve", "Cy", "--pending", "table-limit").code == 0
    commit()

    built = snippet.replace("raise NotImplementedError", "assert game.library.Table.limit == 500")
    write(tmp_path, {"our_steps.py": f"{files['our_steps.py']}\n{built}"})
    assert "1 failed, 2 passed" in plain_pytest(cwd=tmp_path)
    write(tmp_path, {"src/table.py": "class Table:\n    limit = 500"})
    assert "\n3 passed" in plain_pytest(cwd=tmp_path)
    assert real_gate("--approve", "Ann", "--strict").having("met") >= {"table-limit", "zero"}


@pytest.fixture
def merge(gate, tmp_path):
    """Sign a base and two edits of it, and leave git's merge of the approvals in place."""

    def merge(ours, theirs, *style):
        (tmp_path / "features/approved.json").unlink(missing_ok=True)
        for name, text in ("base", ROWS), ("ours", ours), ("theirs", theirs):
            features(tmp_path / "features", text)
            assert gate("--approve", name).code == 0
            (tmp_path / "features/approved.json").rename(f"{name}.json")
        merged = git("merge-file", "-p", *style, "ours.json", "base.json", "theirs.json").stdout
        write(tmp_path, {"features/approved.json": merged.replace("\n", "\r\n").encode()})

    return merge


def names(folder):
    return [
        each["name"] for each in json.loads((folder / "approved.json").read_text())["scenarios"]
    ]


ANNS = GOOD.partition("Paying\n")[2].replace("Black pays", "Ann's")
BOBS = ANNS.replace("Ann", "Bob")


@pytest.mark.parametrize("style", [[], ["--diff3"]])
def test_settling_keeps_all_that_either_side_signed(gate, merge, tmp_path, style):
    merge(ROWS + ANNS, ROWS + BOBS, *style)
    folder = tmp_path / "features"
    for text in ROWS + ANNS, ROWS + ANNS + BOBS.replace("wins 10", "loses 5"):
        features(folder, text)
        ran = gate("--approve", "Cy")
        assert (ran.code, "'Bob's' was" in ran.output) == (1, True)
        assert "must hold all that either side signed" in ran.problems[0]
    features(folder, ROWS + ANNS + BOBS)
    assert "the scenario 'Ann's' was added" in gate("--approve", "Cy").output
    assert names(folder) == ["Ann's", "Bob's", "Stakes"]


def test_of_two_wordings_either_will_do_but_no_row_may_go(gate, merge, tmp_path):
    merge(ROWS.replace("Red", "Odd"), ROWS.replace("Red", "Low"))
    features(tmp_path / "features", ROWS.replace("Red", "Low"))
    assert (
        'changed from "Then a Odd bet' in gate("--approve").result["approval"]["newly_approved"][0]
    )
    merge(f"{ROWS}| 3 | 6 |", f"{ROWS}| 4 | 8 |")
    assert gate("--approve").code == 1
    features(tmp_path / "features", f"{ROWS}| 3 | 6 |\n| 4 | 8 |")
    assert gate("--approve").code == 0


CONFLICT = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> limits\n"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.feature", GOOD.replace("Scenario", f"{CONFLICT}Scenario"), 3),
        ("a.feature", f'{GOOD}"""\n{CONFLICT}"""', 7),
        ("requirements.toml", f'{REGISTER}note = """\n{CONFLICT}"""', 6),
    ],
    ids=["description", "doc string", "register"],
)
def test_markers_are_refused_wherever_they_stand(tmp_path, name, text, line):
    [problem] = read(write(features(tmp_path), {name: text})).problems
    assert str(problem).startswith(f"{name}:{line}: a merge has left a conflict here")


def test_an_underlined_title_is_no_marker(tmp_path):
    text = replaced(GOOD, ("Scenario", "Payouts\n=======\nScenario"))
    assert read(features(tmp_path, text)).problems == []
