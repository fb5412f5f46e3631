"""A hint keeps the writer's values and meaning. What is ambiguous gets both readings."""

from unicodedata import normalize

import pytest

from tests.gate.support import GOOD, REGISTER, TWO, features, read, scenarios


def cause(tmp_path, step):
    [problem] = read(features(tmp_path, scenarios(f"{step}\nThen 7 is red"))).problems
    return problem.cause


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("When the ball land on 7", "When the ball lands on 7"),
        ("When the ball landed on double zero", "When the ball lands on double zero"),
        ("When ball lands on 7", "When the ball lands on 7"),
        ("Then a Dozen 2 bet of \u00a37 won 21", "Then a Dozen 2 bet of \u00a37 wins 21"),
        ("Then I will be 10 ahead", "Then I am 10 ahead"),
        ("Then the house collects $10", "Then the house keeps $10"),
        ("Given I wager $25 on the first dozen", "Given I bet $25 on the first dozen"),
        ("Then my bet on black was lost", "Then my bet on black loses"),
        ("Then the house keep 10", "Then the house keeps 10"),
        ("Then the player recieves 70", "Then the player receives 70"),
        ("Given an Amercan wheel", "Given an American wheel"),
        ("Then my bet is a loser", "Then my bet loses"),
        ("Then all bets won", "Then all bets win"),
        ("When the croupier spins the wheel", "When the wheel is spun"),
        ("Then the odds for a split are 17 to 1", "Then a split pays 17 to 1"),
        ("Then the player loses $10", "Then the player is $10 behind"),
        ("Then the casino wins 10", "Then the house keeps 10"),
        ("Then the player ends up level", "Then the player breaks even"),
        ("Then 0 and 00 ar green", "Then 0 and 00 are green"),
    ],
)
def test_a_typo_is_mended_in_the_writers_own_sentence(tmp_path, typed, hint):
    assert cause(tmp_path, typed).endswith(f'did you mean "{hint}"?')


@pytest.mark.parametrize(
    "typed",
    [
        "Then it is raining",
        "Then the limit is 500",
        "Then the house loses 10",
        "Then the bet does not win",
        "Given I have 100 chips",
        "Then the player forfeits 10",
        "Then the house wins",
        "Then 0 and 00 pay the house",
        "Given I bet on Red",
        "Given I bet 10",
        "Then a player does not win 10",
    ],
)
def test_what_is_near_nothing_or_only_its_opposite_gets_the_list(tmp_path, typed):
    assert cause(tmp_path, typed).endswith("roulette-gate --steps lists the sentences")


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("a Red bet of <a> wons <b>", 'did you mean "Then a Red bet of <a> wins <b>"?'),
        ("a bet of <b> on 1 won <a>", 'did you mean "Then a bet of <b> on 1 wins <a>"?'),
        ("a Red bet of <a> pays <b>", 'write "the player gets back <b>" if it does'),
    ],
)
def test_in_an_outline_a_hint_keeps_the_placeholders(tmp_path, step, said):
    text = scenarios(f"Then {step}\nExamples:\n| a | b |\n| 1 | 1 |\n| 2 | 4 |")
    [problem] = read(features(tmp_path, text)).problems
    assert f'"{step}"' in problem.cause
    assert said in problem.cause


@pytest.mark.parametrize("tag", ["@req:pay,tip", "@req:pay, @req:tip"])
def test_each_id_needs_its_own_tag(tmp_path, tag):
    folder = features(tmp_path, GOOD.replace("@req:pay", tag), **{"requirements.toml": TWO})
    [problem] = read(folder).problems
    assert "each ID needs its own tag, with only a space between them: @req:pay" in problem.cause


@pytest.mark.parametrize(("theirs", "ours"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_is_one_letter_however_it_was_saved(real_gate, untraced, tmp_path, theirs, ours):
    steps = 'from pytest_bdd import then\n@then("the caf\u00e9 is open")\ndef _(): pass'
    files = {"requirements.toml": REGISTER.replace("pay", '"caf\u00e9"'), "own.py": steps}
    text = scenarios("Then the caf\u00e9 is open").replace("pay", "caf\u00e9")
    saved = {name: normalize(ours, content) for name, content in files.items()}
    features(tmp_path / "f", normalize(theirs, text), **saved)
    tags = normalize("NFD", "@req:caf\u00e9")
    ran = real_gate("--features", "f", "--extra-steps", "f/own.py", "--tags", tags)
    assert (ran.code, ran.statuses) == (0, ["passed"])


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *[("I win $10", "$10"), ("the player is paid 175", "175"), ("the payout is 60", "60")],
        *[("a Red bet of 5 pays 10", "10"), ("the bet wins 5 chips", "5 chips")],
    ],
)
def test_winnings_that_may_include_the_stake_get_both_readings(tmp_path, typed, amount):
    said = cause(tmp_path, f"Then {typed}")
    assert f'"the player gets back {amount}"' in said
    assert f'"the player is {amount} ahead"' in said


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Given I bet 5 on the basket", "at some tables"),
        ("Then there is no bet on the basket", "at some tables"),
        ("Then there is no bet on Splitt 1-2", 'is it "Split 1-2"?'),
        ("Then a bet on Blakc is refused", 'mean "Then a bet on black is refused"?'),
        ("Then a bet of 5 on the corner is refused", "it is not clear which bet"),
        ("Then there is no bet on Blakc", 'is it "Black"?'),
        ("Then a Red bet of 25.5 wins 50", '"25.5" is not a whole number'),
        ("Then Red pays 2:3", "is not odds to 1"),
        *[
            (f"Then there is no bet on {name}", "it is not clear which bet")
            for name in [
                "the first street",
                "seventeen",
                "nought",
                "07",
                "corner 1",
                "line 1-4",
                "red 7",
                "splits",
            ]
        ],
        ("Then the player gets back 20 # with the stake", "a remark needs a line of its own"),
        ("Given a bet of 10 on Red # for luck", "a remark needs a line of its own"),
        ("Then 7 is lucky", "a number can be red, black"),
        ("Then there is no bet on colours", "it is not clear which bet"),
        *[
            (f"Then there is no bet on {words}", "names no kind of bet and no numbers")
            for words in ["the table", "the layout", "it", "Blk", "green"]
        ],
        ("Then 17 and 20 win", "may be one bet or several"),
    ],
)
def test_an_unclear_value_is_refused_as_that(tmp_path, typed, said):
    assert said in cause(tmp_path, typed)


@pytest.mark.parametrize(
    ("text", "is_to_write"), [("the house keeps records", True), ("the house keeps 2.5", False)]
)
def test_a_step_that_nothing_reads_is_called_that_first(tmp_path, text, is_to_write):
    [problem] = read(features(tmp_path, scenarios(f"Then {text}"))).problems
    assert problem.cause.startswith(f'no step reads "{text}"')
    assert bool(problem.missing_step) == is_to_write


def test_one_run_shows_all_that_can_be_known(gate, tmp_path):
    bets = "Given I bet 1 on Blak\nAnd I bet 1 on Purple\n"
    text = scenarios(f"{bets}Then I am rich", f"{bets}Then I break even", start="")
    told = [p.split(": ", 1) for p in gate("--features", features(tmp_path, text)).problems]
    starts = [cause[:26] for _, cause in told]
    assert sorted(starts) == sorted(
        ['no step reads "I am rich";']
        + ["there is no wheel yet; beg"] * 2
        + ["the wheel has no bet named"] * 4
    )


@pytest.mark.parametrize(
    ("typed", "closest"),
    [
        ("When the wheel stops on 8", "When the ball stops on 7"),
        ("Then I lose my $5", "Then I lose my stake"),
        ("Given a $2 split bet on 8 and 11", "Given a 10 bet on Red"),
        ("Given Alice has bet 10 on Red", "Given the player has bet 10 on Red"),
        ("Then the bet is refused", "Then a bet on Purple is refused"),
    ],
)
def test_a_near_miss_is_shown_the_closest_sentences_as_just_that(tmp_path, typed, closest):
    shown = cause(tmp_path, typed).partition("the closest, which may mean something else, are")[2]
    assert f'"{closest}"' in shown
    assert shown.count('", "') <= 2


@pytest.mark.parametrize(
    ("typed", "opposite"),
    [
        ("The bet is refused", "wins"),
        ("the bet is accepted", "refused"),
        ("I am 10 down overall", "ahead"),
        ("the house pays 175", "keeps"),
        ("the house wins", "bet wins"),
        ("High does not include 18", "includes"),
        ("the bet doesn't win", "wins"),
        ("my Red bet is a losing one", "wins"),
    ],
)
def test_the_opposite_is_never_offered(tmp_path, typed, opposite):
    assert opposite not in cause(tmp_path, f"Then {typed}").replace(typed, "")


def test_what_is_near_nothing_is_shown_nothing(tmp_path):
    assert "closest" not in cause(tmp_path, "Then the moon is made of cheese")


def test_a_column_that_a_table_lacks_is_not_also_an_unknown_bet(gate, tmp_path):
    tables = "Examples:\n| bet |\n| Red |\nExamples:\n| back |\n| 2 |"
    text = scenarios(f"Then a bet of 1 on <bet> wins <back>\n{tables}", "Then 7 is red")
    problems = gate("--features", features(tmp_path / "f", text)).problems
    assert ["has no column" in problem for problem in problems] == [True, True]


@pytest.mark.parametrize(
    ("row", "remedy"),
    [
        ("| 1 | 2 |", 'the column "c" has no cell'),
        (r"| a \| b |", 'the columns "b", "c" have no cell'),
        ("| 1 | 2 | 3", "end it with |"),
    ],
)
def test_a_short_row_is_told_which_column_it_lacks(tmp_path, row, remedy):
    step = f"Then a <a> bet of <b> wins <c>\nExamples:\n| a | b | c |\n{row}"
    [problem] = read(features(tmp_path, scenarios(step))).problems
    assert problem.cause.endswith(f"but the heading has 3; {remedy}")


def test_a_remark_is_named_even_if_it_speaks_of_money(tmp_path):
    [problem] = read(features(tmp_path, scenarios("Then it is so # the bet pays 20"))).problems
    assert problem.cause.startswith("a remark needs a line of its own")
