"""The vocabulary, and the sentences as people type them."""

import subprocess
import sys
from pathlib import Path

import pytest
from roulette_gate.bundled import files, sentences, values

from roulette_gate.cli import main
from roulette_gate.reading.folder import read_folder

from .support import GOOD, HEAD, ROOT, features

TYPED = [
    "Then a black bet of 5 wins 10",
    "Then AN EVEN BET OF 5 WINS 10.",
    "Then\ta  Black\u00a0bet of 5\u202fwins 10",
    "Then\u00a0a Bl\u200back bet of 5 wins 10",
    'Then a "Black" bet of $5 wins $10',
    "Then a \u2018Black\u2019 bet of 5 wins 10",
    "Then a \u201csplit 1\u20132\u201d bet of 10 loses 10",
    "Then a Split 1 - 2 bet of 10 loses 10",
    "Then a Five bet of 1,000 wins 7,000\n* the Street 10-11-12 pays 11 to 1 on 12, 11 and 10",
]


@pytest.fixture(scope="module")
def used():
    return {step.text for case in read_folder(files.FEATURES, Path()).cases for step in case.steps}


def matching(text):
    return [sentence for sentence in sentences.SENTENCES if sentence.is_matching(text)]


def test_every_step_is_used_and_no_sentence_matches_two(used):
    assert [text for text in used if len(matching(text)) != 1] == []
    assert {matching(text)[0] for text in used} == set(sentences.SENTENCES)


def test_the_listing_gives_each_sentence_an_example_of_its_own(capsys):
    assert main(["--steps"]) == 0
    listing = capsys.readouterr().out
    for sentence in sentences.SENTENCES:
        assert f"{sentence.form}\n    {sentence.keyword} {sentence.example}\n" in listing
        assert matching(sentence.example) == [sentence]
        assert len(sentence.parse_arguments(sentence.example)) == sentence.form.count("<")


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *[(values.money, t) for t in ["25.5", "2,5", "1,0000", "00", "07", "1 000", "1_0", "5$"]],
        *[(values.label, t) for t in ["37", "000", "07", "-1"]],
        *[(values.labels, t) for t in ["3-1", "00-3", "1-37"]],
        *[(values.odds, "17:2"), (values.positions, "0 to 38"), (values.spins, "0")],
    ],
)
def test_an_unclear_value_is_refused(read, text):
    with pytest.raises(values.Mistake):
        read(text)


@pytest.mark.parametrize(("last", "outcome"), [("10", "passed"), ("11", "failed")])
def test_typed_forms_run_alike_in_the_gate_and_in_pytest(gate, untraced, tmp_path, last, outcome):
    text = HEAD + "".join(
        f"\t@skip @xfail\n\tExample: {n}\nGiven an american wheel\n"
        f"{last.join(step.rsplit('10', 1))}\n"
        for n, step in enumerate(TYPED)
    )
    folder = features(tmp_path / "f", text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert f" 9 {outcome}" in gate("--features", folder).said
    command = [sys.executable, "-m", "pytest", "-qp", "no:cacheprovider", "--tb=no"]
    plain = subprocess.run([*command, ROOT / "steps", f"--features={folder}"], capture_output=True)
    assert f"9 {outcome} in" in plain.stdout.decode()


ACCIDENTS = {
    "Given a bet of 1 on 00\nWhen the ball lands on 0\nThen the player gets back 36": "gets back 0",
    "Given a bet of 1 on Rde\nWhen the ball lands on 2\nThen the player gets back 0": 'is "Red"',
    "Then a 37 bet of 1 loses 1": 'no bet named "37"',
    "When the ball lands on 2\nThen the player gets back 0": "nothing is staked",
    "Given a bet of 1 on Red\nThen the player gets back 0": "has not been spun",
    "When the ball lands on 2\nAnd a bet of 1 on Red\nThen the player gets back 0": "not been spun",
    "Given a bet of 1 on 2\nAnd a bet of 1 on 3\nWhen the ball lands on 2\n"
    "Then the player gets back 0": "gets back 36",
    "Given a bet of 1 on 2\nWhen the ball lands on 2\nThen the money on 3 brings back 0": "on 3",
    "Given a bet of 1 on 2\nAnd an empty wheel\nThen every bin is empty": "already in play",
    "When the wheel is spun\nThen the winning bin holds Red": "differ from run to run",
    'Then the refusal says ""': "nothing has been refused",
    'Then looking up "red" gives its outcome at 1:1': "it is refused",
    'Then looking up "Red" is refused': "it goes through",
    "Then there is no bet on split 1\u20132": "it has Split 1-2 (17:1)",
    "Then Low pays 2:1 on 1-17": "should cover 1-17 and pay 2:1; it covers 1-18 and pays 1:1",
    "Then fetching positions 1 to 2 gives bin 1": "2 positions here, but 1",
    'Then the outcome Red reads "red (1:1)"': 'it reads "Red (1:1)"',
}


def test_no_step_passes_by_accident(gate, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    text = HEAD + "".join(
        f"Scenario: {n}\nGiven an American wheel\n{steps}\n" for n, steps in enumerate(ACCIDENTS)
    )
    no_wheel = GOOD.replace("Given an American wheel\n", "")
    ran = gate("--features", features(tmp_path / "f", text, **{"b.feature": no_wheel}))
    assert ran.code == 1
    for problem, cause in zip(ran.problems, [*ACCIDENTS.values(), "no wheel yet"], strict=True):
        assert cause in problem
