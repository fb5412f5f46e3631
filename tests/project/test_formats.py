"""What each release stored opens unchanged. Each result.json has its long lists cut short."""

import json
import shutil

import pytest

from roulette_gate.reports.ownership import own_files
from tests.gate.support import ROOT

NEWEST = ROOT / "tests/formats/1.5/result.json"


def keys_in(value, path=""):
    if isinstance(value, list):
        return {path}.union(*(keys_in(item, path) for item in value))
    if isinstance(value, dict):
        return {path}.union(*(keys_in(item, f"{path}.{key}") for key, item in value.items()))
    return {path}


@pytest.mark.parametrize("release", ["1.2", "1.3", "1.4", "1.5"])
def test_a_releases_files_give_the_verdict_that_they_gave(real_gate, untraced, tmp_path, release):
    folder = shutil.copytree(ROOT / "tests/formats" / release, tmp_path / "features")
    stored = json.loads((folder / "result.json").read_text())
    result = real_gate("--strict", "--allow-pending").result
    assert (result["exit_code"], result["verdict"]) == (0, stored["verdict"])
    assert result["judged"]["specification_digest"] == stored["judged"]["specification_digest"]
    assert result["approval"]["changes"] == result["approval"]["additions"] == []
    if release != "1.5":  # the step that the earlier ones had yet to write is built in
        result["steps_to_write"] = json.loads(NEWEST.read_text())["steps_to_write"]
    assert keys_in(stored) <= keys_in(result)
    assert own_files(folder) == [folder / "result.json"]
