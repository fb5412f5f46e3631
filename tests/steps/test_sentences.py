"""The vocabulary, and the sentences as people type them."""

import json
import re
from pathlib import Path

import pytest
from roulette_gate.steps.parameter_types import PARAMETERS

from roulette_bdd import values
from roulette_bdd.failures import StepFailed
from roulette_bdd.sentences import ParameterTypes, Sentence, is_built_in, kind_of_starred
from roulette_gate.cli import main
from roulette_gate.reading import step_facts
from roulette_gate.reading.step_facts import example_of
from roulette_gate.reading.vocabulary import file_of_step
from tests.gate.support import (
    GOOD,
    HEAD,
    ROOT,
    STAKE_KEPT,
    edited,
    features,
    plain_pytest,
    read,
    scenarios,
    vocabulary,
)

SETTINGS = "-c", "pyproject.toml"
"""For features that lie outside the clone."""

TYPED = [
    "Then a black bet of 5 wins 10",
    "Then AN EVEN BET OF 5 WINS 10.",
    "Then\ta  Black\u00a0bet of 5\u202fwins 10",
    "Then\u00a0a Bl\u200back bet of 5 wins 10",
    'Then a "Black" bet of $5 wins $10',
    "Then a \u2018Black\u2019 bet of \u00a35 wins \u20ac10",
    "Then a \u201csplit 1\u20132\u201d bet of 10 loses 10",
    "Then a Split 1 - 2 bet of 10 chips loses 10 chips",
    "Then a Five bet of 1,000 wins 7,000\n* the Street 10-11-12 pays 11 to 1 on 12, 11 and 10",
    "Given I bet 5 on Red\nWhen the wheel is spun\nAnd the ball lands on 7\nThen I get back 10",
    "* I bet 5 on Evens\n* 2 comes up\nAnd I get back 10",
    "Given I have bet 5 on Red\nAnd the player has placed 5 on 1\nThen all splits pay 17 to 1\n"
    "When 2 comes up\nThen the house keeps 10",
]


FOR_TEAMS_ALONE = {"pays", "lacks_trait", "is_green", "count_green_numbers", "player_wins"}
FOR_TEAMS_ALONE |= {"named_bet_pays"}
"""The project's features reach these only through other steps, or say the same in other ways."""


def shipped():
    """Return the definitions that are sentences. A plain pytest-bdd step answers to no list."""
    return list(filter(is_built_in, vocabulary().definitions))


def functions_for(text, kind):
    return [definition.step_func for definition in vocabulary().for_step(text, kind)]


def test_every_step_is_used_and_no_sentence_matches_two():
    runnable = [case for case in read(ROOT / "features").cases if not case.problems]
    used = {(step.text, step.kind) for case in runnable for step in case.steps}
    assert [step for step in used if len(functions_for(*step)) != 1] == []
    defined = {definition.step_func for definition in shipped()}
    unused = {function.__name__ for function in defined - {functions_for(*s)[0] for s in used}}
    assert unused <= FOR_TEAMS_ALONE


def test_a_step_is_found_by_the_example_in_its_docstring():
    docstrings = {known.step_func.__doc__ for known in vocabulary().definitions}
    assert {"Then a Red bet of 25 wins 50", "Then seed 1 selects bin 8"} <= docstrings
    for known in shipped():
        for line in known.step_func.__doc__.partition("\n\n")[0].strip().splitlines():
            keyword, _, text = line.strip().partition(" ")
            assert functions_for(text, keyword.lower()) == [known.step_func]


def test_the_gates_facts_are_about_steps_that_exist():
    named = step_facts.MAKE_A_WHEEL | step_facts.NEED_NO_WHEEL | step_facts.PLACE_A_BET
    named |= step_facts.SPEAK_OF_THE_ROUND
    assert named <= {known.step_func.__name__ for known in vocabulary().definitions}
    assert {sentence.name for sentence in vocabulary().sentences} >= step_facts.NEVER_DESCRIPTION


def test_the_listing_goes_by_subject_and_gives_each_meaning_once(untraced, capsys):
    assert main(["--steps"]) == 0
    listing = capsys.readouterr().out
    phrasings = "{bet} pays {odds}", "{bet} should pay {odds}"
    assert "\n    ".join(["\nThen Red pays 1:1", *phrasings]) + "\nThen" in listing
    assert "\nThen Low covers 1 to 18\n    {bet} covers {numbers}\nThen" in listing
    assert "\nGiven an empty wheel\nGiven" in listing
    titles = re.findall(r"\n\n(.*)\n\n", listing)
    assert (titles[0], titles[6][:15]) == ("A wheel and its bins.", "For programmers")
    assert len(titles) == len({file_of_step(known) for known in vocabulary().definitions})
    for known in shipped():
        assert f" {known.parser.name}\n" in listing
        assert functions_for(example_of(known), known.type) == [known.step_func]


def test_every_example_in_the_listing_is_true_of_some_simple_play(gate, untraced, tmp_path):
    """So none is nonsense, such as "7 is neither red nor red"."""
    plays = ["", "Given I bet 10 on Red\n", WON, "Given I bet 10 on Red\nWhen 0 comes up\n"]
    plays.append("Given I bet 10 on Red\nAnd I bet 10 on Red\n")
    plays.append("Given I bet 20 on Black\n")
    plays.append("Given I bet 10 on Red\nAnd I bet 10 on Black\n")
    plays += [f"{play}When 7 comes up\n" for play in plays]
    start = (
        "Given an American wheel\nAnd the wheel is seeded with 1\nThen a stake of 0 is refused\n"
    )
    checks = [example_of(known) for known in shipped() if known.type == "then"]
    checks.remove("every bin is empty")
    text = scenarios(*(f"{play}Then {check}" for check in checks for play in plays), start=start)
    statuses = iter(gate("--features", features(tmp_path / "f", text)).statuses)
    passed = {check for check in checks for _ in plays if next(statuses) == "passed"}
    assert set(checks) - passed == set()
    assert not re.search(r"(?m)bets (wins|loses)|(all|\d) street\b", "\n".join(checks))


def test_an_expression_is_no_regular_expression():
    sentence = Sentence(ParameterTypes(PARAMETERS), "Then", "the bet costs $5 + {amount}?")
    assert sentence.parse_arguments("The bet costs $5 + 2?") == {"amount": 2}
    assert not sentence.is_matching("the bet costs $5  2")


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("the winning number is 8", "when"),
        ("8 comes up", "when"),
        ("a bet of 1 on 8 should win 36", "then"),
    ],
)
def test_after_a_star_a_landing_still_acts(text, kind):
    assert kind_of_starred(text, "then", vocabulary().definitions) in {
        kind,
        kind.replace("when", "given"),
    }


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *[
            (values.money, t)
            for t in ["25.5", "2,5", "1,0000", "00", "07", "1 000", "1_0", "1.000"]
        ],
        *[(values.label, t) for t in ["37", "000", "07", "-1"]],
        *[(values.labels, t) for t in ["3-1", "00-3", "1-37"]],
        *[(values.odds, "17:2"), (values.positions, "0 to 38"), (values.spins, "0")],
    ],
)
def test_an_unclear_value_is_refused(read, text):
    with pytest.raises(StepFailed):
        read(text)


@pytest.mark.parametrize(("last", "outcome"), [("10", "passed"), ("11", "failed")])
def test_typed_forms_run_alike_in_the_gate_and_in_pytest(
    real_gate, untraced, tmp_path, last, outcome
):
    text = HEAD + "".join(
        f"\t@skip @xfail\n\tExample: {n}\n* an american wheel\n{last.join(step.rsplit('10', 1))}\n"
        for n, step in enumerate(TYPED)
    )
    folder = features(tmp_path / "f", text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert real_gate("--features", folder).statuses == [outcome] * len(TYPED)
    assert f"\n{len(TYPED)} {outcome}, " in plain_pytest(*SETTINGS, folder / "a.feature")


def test_pytest_selects_and_reports_as_people_expect(untraced, tmp_path):
    rows = "@skip\nExamples:\n| n |\n| 5 |\n| 6 |\n"
    outline = f"Scenario Outline: Black pays\nGiven a wheel\nThen <n> is low\n{rows}"
    others = {"tipping.feature": f"Feature: T\n@smoke\nScenario: Tips\n{GOOD.split('pays')[1]}"}
    folder = features(tmp_path, GOOD + outline, **others)
    report = tmp_path / "cucumber.json"
    for option, expected in [
        (f"--cucumberjson={report}", "\n4 passed, "),
        ("-m smoke", "\n1 passed, "),
        ("-m req:pay", "\n3 passed, "),
        ("-k tipping", "\n1 passed, "),
    ]:
        assert expected in plain_pytest(
            *SETTINGS, *sorted(folder.glob("*.feature")), *option.split(" ")
        )
    assert [tag["name"] for tag in json.loads(report.read_text())[0]["tags"]] == ["req:pay"]


WON = "Given a bet of 10 on Red\nWhen 1 comes up\n"
CORNER = "Given I bet 5 on Corner 1-2-4-5\n"
LUCKY = "When an outcome Lucky at 3:1 is added to bins 1, 36\n"
RIGHT = [
    f"{CORNER}Then my corner bet pays 8 to 1\n{WON}Then my corner bet pays 8:1",
    "Given I bet 5 on 0\nAnd I bet 5 on the top line\nThen my Five Bet pays 6 to 1",
    f"{CORNER}And I bet 1 on Split 1-2\nThen my split bet pays 17 to 1",
    f"{CORNER}{WON}Then My corner bet wins\nAnd the money on the corner brings back 45",
    f"Given I bet 5 on 17\n{WON}Then my straight-up bet loses\nAnd my even-money bet wins",
    'Then there is no bet on "Lucky Seven"\nAnd there is no bet on the "Lucky 7"',
    'When an outcome "Red 7" at 3:1 is added to bin 7\nThen a bet of 0 on "Red 7" is refused',
    'Then a bet on Purple is refused\nAnd the refusal says "Purple"',
    'Then a bet on "Lucky Seven" is refused\nAnd a bet on 37 is refused',
    "Then a bet of 5 on Split 3-4 is refused\nAnd a bet of 2.50 on the top line is refused",
    "Given I bet 10 on Red\nWhen 2 comes up\nThen the payout is 0 including the stake",
    "Given a bet of 10 on Black\nWhen 1 comes up\nAnd 2 comes up\nThen I get back nothing",
    f"{WON}And 1 comes up\nThen I get back 0\nAnd the house keeps 0\nAnd I am 10 ahead",
    f"{WON}Then I have 0 on Red\nAnd my bet wins\nAnd a player receives $20.00",
    "Given the following bets:\n| Bet | Stake |\n| 1st 12 | 5 chips |\n| zero | \u00a31 |\n"
    "When the winning number is zero\nThen the house keeps 5\nAnd the player is up 30",
    'Then there is no bet on "Purple"\nAnd there is no bet on Split 3-4',
    "Given an outcome Lucky at 3:1 is added to bin 7\nAnd the wheel is seeded with 1\n"
    "When the wheel is spun\nAnd 8 comes up\nAnd the wheel is spun\nThen the winning number is 36",
    "When 3 comes up\nThen the Five Bet wins",
    'When an outcome "Basket" at 11:1 is added to bins 0, 00 and 2\nThen the basket pays 11:1',
    'When an outcome "Evens" at 3:1 is added to bin 7\nThen Evens pays 3:1 on 7',
    'Then looking up "Split  1-2" is refused',
    f"{WON}And I bet 10 on Black\nThen the bet on Red wins\nAnd I get back 20",
    "Given I bet 10 on 17\nWhen 18 comes up\nThen 17 pays 35 to 1\nAnd a bet on 17 pays 35:1",
    "Then there is no bet on 37\nAnd there is no bet on Street 1-9",
    "Then there is no bet on the fourth dozen\nAnd there is no bet on 1 and 3",
    f'{WON}Then I should get back "$20"\nAnd the ball lands in pocket 1\nAnd I should be 10 up',
]

WRONG = {
    f"{CORNER}Then my corner bet pays 17 to 1": "1-2-4-5 should pay 17:1, but pays 8:1",
    f"{CORNER}Then my split bet pays 17 to 1": "has not been spun",
    f"{CORNER}When 9 comes up\nThen my corner bet pays 8 to 1": "it loses on 9",
    f"{CORNER}And I bet 1 on Corner 2-6\nThen my corner bet pays 8:1": "2; say which, as in",
    f"{WON}Then my split bet pays 17 to 1": "exactly one split bet in the round, and there were 0",
    "Given a bet of 1 on 00\nWhen the ball lands on 0\nThen the player gets back 36": "gets back 0",
    "Given a bet of 1 on Rde\nWhen 2 comes up\nThen the bet loses": 'did you mean "Red"?',
    "Then a 37 bet of 1 loses 1": 'no bet named "37" (in',
    "Then a 4th column bet of 1 loses 1": 'named "4th column": it is read as column 4;',
    "Given I bet 10 on 1 and 3\nWhen 2 comes up\nThen the bet wins": 'no bet named "1 and 3"',
    "Given I bet 10 on five\nWhen 2 comes up\nThen the bet wins": 'no bet named "five"',
    "When an outcome X at 3:1 is added to bins 1, 36\nThen there is no bet on 1 and 36": "X should",
    "When the ball lands on 2\nThen the player gets back 0": "nothing is staked",
    "When the ball lands on 2\nThen I break even": "nothing is staked",
    "Then I have 0 on Red": "nothing is staked",
    "Then I have 0 separate bets": "nothing is staked",
    "Given a bet of 1 on Red\nThen the house keeps 0": "has not been spun",
    "When the ball lands on 2\nAnd a bet of 1 on Red\nThen the player gets back 0": "not been spun",
    "Given a bet of 10 on Black\nWhen 1 comes up\nAnd 2 comes up\nThen I get back 20": "back 0",
    f"Given a bet of 1 on 2\n{WON}Then the bet wins": "exactly one bet in the round",
    f"{WON}Then the bet loses": "it wins on 1",
    f"{WON}Then I am 10 behind": "should be 10 behind; the player is 10 ahead",
    f"{WON}Then the house keeps 19,000": "should keep 19,000",
    f"{WON}Then the money on 3 brings back 0": "nothing was staked on 3",
    "Then a Red bet of 25 wins 25": "should win 25, stake included; it wins 50, at odds of 1:1",
    "Given a bet of 1 on 2\nAnd an empty wheel\nThen every bin is empty": "already in play",
    "When the wheel is spun\nThen the winning bin holds Red": "differ from run to run",
    'Then the refusal says "no"': "nothing has been refused",
    'Then a stake of 0 is refused\nAnd the refusal says ""': "put some words in the quotes",
    'Then a stake of 0 is refused\nAnd the refusal says "a  stake"': 'should say "a  stake"',
    "Then a stake of 2.00 is refused": "it goes through",
    'Then looking up "red" gives its outcome at 1:1': "it is refused",
    'Then looking up "Red" is refused': "it goes through",
    "Then there is no bet on split 2\u20131": "Split 1-2 should not be on the table",
    "When the ball lands on double zero\nThen a bet of 10 on Even wins 20": "it loses on 00",
    "When 2 comes up\nThen a bet of 10 on Even loses 10": "it wins 20 on 2",
    "Then there is no bet on the split between 8 and 11": "Split 8-11 should not be on",
    f"{WON}Then both bets win": "exactly two bets in the round",
    f"{WON}And 1 comes up\nThen all bets lose": "nothing was staked in this round",
    f"Given a bet of 1 on 2\n{WON}Then the bet pays 1:1": "could be any of 2",
    "Then the winning number is 8": "has not been spun",
    "Given I bet 10 on 17\nWhen 18 comes up\nThen the bet pays 35 to 1": "it loses on 18",
    "Given I bet 10 on 17\nWhen 18 comes up\nThen the 17 bet pays 35 to 1": "it loses on 18",
    f"{WON}And 1 comes up\nThen the bet pays 1 to 1": "nothing was staked in this round",
    f"{WON}And 3 comes up\nThen the bet on Red pays 1 to 1": "nothing was staked on",
    "When 2 comes up\nThen the profit from 10 on Red is 10": "it loses on 2",
    "Given the wheel is seeded with 1\nWhen the wheel is spun\nAnd 7 comes up\nThen 7 wins": (
        "should select 7, as this step says; the generator that the scenario fixed selects 8"
    ),
    "Given the wheel's generator is swapped for one that always picks 7\n"
    "When the wheel is spun\nAnd 8 comes up\nThen 8 wins": "fixed selects 7",
    "When 2 comes up\nAnd I bet 20 on Red\nThen a Red bet of 20 loses 20": "is still waiting",
    f"{WON}And I bet 5 on Red\nThen the profit from 5 on Red is 5": "on Red is still waiting",
    f"{WON}Then my Five Bet wins": "nothing was staked on Five",
    f"{WON}Then the bet on the Five Bet wins": "nothing was staked on Five Bet",
    f"Given I bet 10 on Black\n{WON}Then I win 20 including the stakes": "on Black should win",
    "When the wheel is spun\nThen the ball lands on 7": "differ from run to run",
    f"{WON}And I bet 10 on Odd\nThen Odd wins": "the bet on Odd is still waiting",
    "When an outcome X at 3:1 is added to bins 1, 9, 36\n"
    "Then there is no bet on 1, 9 and 36": "X should",
    "When an outcome X at 3:1 is added to bins 1, 35\nThen there is no bet on 1-35": "X should",
    f"{WON}And I bet 10 on Black\nThen the bet wins": "the bet on Black is still waiting",
    f"{WON}And I bet 10 on Red\nThen my bet on Red wins": "the bet on Red is still waiting",
    f"Given I bet 10 on Black\n{WON}Then I win 10 plus my stakes": "on Black should win",
    f"Given the wheel is seeded with 1\n{WON}Then the next spin selects bin 8\n"
    "And the bet wins": "it is not clear which spin",
    "Then there is no bet on first dozen": "Dozen 1 should not be on the table",
    "Then there is no bet on Line 1-6": "Line 1-2-3-4-5-6 should not be",
    "Then Low pays 2:1 on 1-17": "Low should not cover 18, and should pay 2:1, but pays 1:1",
    "Then Split 1-2 pays even money": "should pay 1:1, but pays 17:1",
    "Then Purple pays 2:1": 'no bet named "Purple"',
    "Then a street bet of 1 loses 1": 'any of 12 bets; say which, as in "Street 1-2-3"',
    f"{WON}Then the street bet loses": "exactly one street bet in the round, and there were 0",
    f"{CORNER}And I bet 1 on Corner 2-6\n{WON}Then my corner bet wins": "2; say which, as in",
    f"{CORNER}{WON}Then my corner bet loses": "on Corner 1-2-4-5 should lose; it wins on 1",
    f"{CORNER}{WON}{CORNER}Then my corner bet wins": "Corner 1-2-4-5 is still waiting",
    "Given I bet 10 on Red\nWhen 2 comes up\nThen I win 0 including the stake": "no bet won",
    **{
        f"Then a bet on {name} is refused": "only the wheel was asked, and it has "
        for name in ["Red", "red", '"RED"', "the first dozen", "20/17", "double zero", "evens"]
    },
    "Then a bet on the table is refused": "names no bet, so this would always pass",
    "Then a bet of 1 on the 2nd column is refused": "it goes through",
    "Then a bet of $600.00 on black is refused": "it goes through",
    f"{LUCKY}Then a bet on lucky is refused": "it has Lucky",
    f"{LUCKY}Then a bet on 1 and 36 is refused": "it has Lucky",
    f"{LUCKY}Then a bet of 5 on Lukcy is refused": 'would always pass; is it "Lucky"?',
    'When an outcome "Lucky Seven" at 3:1 is added to bin 7\n'
    'Then there is no bet on "Lucky Seven"': "Lucky Seven should not be",
    "Given I bet 10 on Odd and 5 on 19\nThen 7 is red": "is more than one bet; give each a step",
    f"{WON}Then Black, Even and High win": "is more than one bet; give each a step",
    "Then 17 is red": "Red lacks 17",
    "Then Red covers 7": '"covers" gives all of its numbers, and "Red includes 7" only some',
    "When 4 comes up\nThen the Five Bet wins": "Five Bet loses on 4",
    "Then Red wins": "has not been spun",
    "Then 2 is not even": "Even should not cover 2",
    "Then 2 is green": "Black should not cover 2",
    "Then fetching positions 1 to 2 gives bin 1": "2 positions here, but 1",
    'Then the outcome Red reads "red (1:1)"': 'it reads "Red (1:1)"',
}


def test_what_is_right_passes(gate, tmp_path):
    ran = gate("--features", features(tmp_path / "f", scenarios(*RIGHT)))
    assert (ran.problems, ran.statuses) == ([], ["passed"] * len(RIGHT))


def test_a_check_fails_with_asserts_off(real_gate, untraced, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    features(tmp_path / "features", GOOD.replace("wins 10", "wins 11"))
    assert real_gate().statuses == ["failed"]


def test_no_step_passes_by_accident(gate, tmp_path):
    no_wheel = GOOD.replace("Given an American wheel\n", "")
    ran = gate("--features", features(tmp_path / "f", scenarios(*WRONG), **{"b.feature": no_wheel}))
    assert ran.code == 1
    for problem, cause in zip(ran.problems, [*WRONG.values(), "no wheel yet"], strict=True):
        assert cause in problem


@pytest.mark.parametrize("check", ['there is no bet on "{}"', 'a bet on "{}" is refused'])
def test_quotes_do_not_hide_the_games_own_words(gate, tmp_path, check):
    names = ["dozens", "corner", "even money", "the outside bets", "Red or Black", "the basket"]
    features(tmp_path / "features", scenarios(*(f"Then {check.format(name)}" for name in names)))
    *unclear, basket = gate().problems
    assert "at some tables" in basket
    for name, problem in zip(names[:-1], unclear, strict=True):
        assert f'it is not clear which bet "{name}" is, so this would always pass' in problem


SPLIT_WINS = "Given I bet 10 on Split 8-11\nWhen the ball lands on 11\nThen "
OF_THE_SPLIT = ["my split bet pays 17 to 1", "the bet pays 17:1", "the bet on Split 8-11 pays 17:1"]


@pytest.mark.parametrize("check", [*OF_THE_SPLIT, "the profit from 10 on Split 8-11 is 170"])
def test_after_a_landing_the_money_that_came_back_is_checked(gate, untraced, tmp_path, check):
    features(tmp_path / "features", scenarios(SPLIT_WINS + check))
    [problem] = gate("--against", edited(tmp_path / "mine", STAKE_KEPT)).problems
    assert "it wins 170 on 11, and not 180, stake included" in problem
    assert "def winAmount(self):" in line_blamed(problem)


@pytest.mark.parametrize("check", OF_THE_SPLIT)
def test_wrong_odds_are_blamed_on_the_line_that_gives_them(gate, untraced, tmp_path, check):
    features(tmp_path / "features", scenarios(SPLIT_WINS + check))
    mine = edited(tmp_path / "mine", ("17, [n, n + 3]", "16, [n, n + 3]"))
    [problem] = gate("--against", mine).problems
    assert "Split 8-11 should pay 17:1, but pays 16:1" in problem
    assert "16, [n, n + 3]" in line_blamed(problem)


def line_blamed(problem):
    file, line = re.search(r"\(at (.*?):(\d+)\)", problem).groups()
    return Path(file).read_text().splitlines()[int(line) - 1]


def test_pytest_bdds_own_generator_finds_nothing_missing(tmp_path):
    text = "@req:pay\nFeature: F\nScenario Outline: S\nThen <n> is red\n@a\nExamples:\n|n|\n|7|"
    file = features(tmp_path, text) / "a.feature"
    printed = plain_pytest(*SETTINGS, file, "--generate-missing", f"--feature={file}")
    assert ("is not defined" in printed, "Please place the code" in printed) == (False, True), (
        printed
    )
