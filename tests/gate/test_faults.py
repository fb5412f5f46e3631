"""Every requirement's check can fail, and one fault is told as one fault."""

import shutil

import pytest

from roulette_gate import paths

from .faults import FAULTS
from .support import REQUIREMENTS, ROOT, edited, replaced


def test_every_requirement_has_a_fault_that_makes_it_unmet():
    caught = {id for fault in FAULTS.values() for id in fault.unmet.split()}
    assert caught == set(REQUIREMENTS), "add a fault for each new requirement to faults.py"


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_makes_exactly_its_own_requirements_unmet(
    gate, untraced, tmp_path, monkeypatch, name
):
    fault = FAULTS[name]
    if fault.file:
        file = shutil.copytree(ROOT / "roulette", tmp_path / "roulette") / fault.file
        file.write_text(replaced(file.read_text(), *fault.edits))
        monkeypatch.setattr(paths, "LIBRARY", file.parent)
        ran = gate()
    else:
        ran = gate("--against", edited(tmp_path / "mine", *fault.edits))
    assert (ran.code, ran.unmet) == (1, set(fault.unmet.split())), ran.said
    assert len(ran.problems) == len(fault.told), ran.said
    for problem, phrase in zip(ran.problems, fault.told, strict=True):
        assert phrase in problem
