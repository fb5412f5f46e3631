"""A team follows the manual, with the real worker, git and plain pytest."""

import shlex

from tests.gate.support import REGISTER, commit, edited, git, plain_pytest, rule, team_files, write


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
    assert "has a merge conflict. Leave it as git left it: --approve" in real_gate().problems[0]
    assert real_gate("--approve", "Cy", "--pending", "table-limit").code == 0
    commit()

    built = snippet.replace("raise NotImplementedError", "assert game.library.Table.limit == 500")
    write(tmp_path, {"our_steps.py": f"{files['our_steps.py']}\n{built}"})
    assert "\n2 passed, 1 xfailed" in plain_pytest(cwd=tmp_path)
    write(tmp_path, {"src/table.py": "class Table:\n    limit = 500"})
    assert real_gate("--approve", "Ann", "--strict").having("met") >= {"table-limit", "zero"}
    assert "\n3 passed" in plain_pytest(cwd=tmp_path)
