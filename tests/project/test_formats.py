"""What each release stored opens unchanged. Each result.json has its long lists cut short."""

import json
import shutil

import pytest

from roulette_gate.reports.ownership import own_files
from tests.gate.support import GOOD, HEAD, ROOT, features

UNWRITTEN = "Scenario: New\nThen the moon is full\n"
"""The step that the earlier samples had yet to write is built in now, so a run needs another."""
DELETED = {".judged.code_not_judged"}


def keys_in(value, path=""):
    if isinstance(value, list):
        return {path}.union(*(keys_in(item, path) for item in value))
    if isinstance(value, dict):
        return {path}.union(*(keys_in(item, f"{path}.{key}") for key, item in value.items()))
    return {path}


@pytest.mark.parametrize("release", ["1.2", "1.3", "1.4", "1.5", "1.6", "1.7"])
def test_a_releases_files_give_the_verdict_that_they_gave(
    gate, real_gate, untraced, tmp_path, release
):
    folder = shutil.copytree(ROOT / "tests/formats" / release, tmp_path / "features")
    stored = json.loads((folder / "result.json").read_text())
    result = real_gate("--strict", "--allow-pending").result
    assert (result["exit_code"], result["verdict"]) == (0, stored["verdict"])
    assert result["judged"]["specification_digest"] == stored["judged"]["specification_digest"]
    assert result["approval"]["changes"] == result["approval"]["additions"] == []
    assert own_files(folder) == [folder / "result.json"]

    features(folder, f"{HEAD}{UNWRITTEN}", **{"house.feature": GOOD})
    with_a_step_to_write = gate("--approve", "--pending", "pay").result
    assert keys_in(stored) - DELETED <= keys_in(result) | keys_in(with_a_step_to_write)
