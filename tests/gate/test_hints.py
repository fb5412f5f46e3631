"""A hint keeps the writer's values and meaning. What is ambiguous gets both readings."""

import re

import pytest

from .support import features, read, scenarios, vocabulary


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
    ],
)
def test_a_slip_is_mended_in_the_writers_own_sentence(tmp_path, typed, hint):
    assert cause(tmp_path, typed).endswith(f'did you mean "{hint}"?')


@pytest.mark.parametrize(
    "typed",
    [
        "Then it is raining",
        "Then the limit is 500",
        "Then the house loses 10",
        "Then the bet does not win",
    ],
)
def test_what_is_near_nothing_or_only_its_opposite_gets_the_list(tmp_path, typed):
    assert cause(tmp_path, typed).endswith("roulette-gate --steps lists the sentences")


@pytest.mark.parametrize(
    ("typed", "first", "never"),
    [
        (
            "Given a corner bet of $4 covering 1, 2, 4 and 5",
            "Given a bet of $4 on 1, 2, 4 and 5",
            "Then",
        ),
        ("When the croupier spins the wheel", "When the wheel is spun", "Then"),
        ("Then the odds for a split are 17 to 1", "Then every split pays 17 to 1", "Given|When"),
        ("Then the player loses $10", "Then the player is $10 behind", "back|ahead|wins"),
        ("Then the casino wins 10", "Then the house keeps 10", "back|ahead"),
        ("Then the player forfeits 10", "Then the player has 10 on Red", "back|ahead|wins"),
    ],
)
def test_the_nearest_run_and_keep_the_role_and_the_winner(tmp_path, typed, first, never):
    hints = re.findall('"((Given|When|Then) (.*?))"(?: or |\\?$)', cause(tmp_path, typed))
    assert 1 <= len(hints) <= 3
    assert hints[0][0] == first
    for hint, keyword, text in hints:
        assert vocabulary().for_step(text, keyword.lower())
        assert not re.search(never, hint)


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
        ("Then there is no bet on Blakc", 'is it "Black"?'),
        ("Then a Red bet of 25.5 wins 50", '"25.5" is not a whole number'),
        ("Then Red pays 2:3", "is not odds to 1"),
        *[
            (f"Then there is no bet on {name}", "it is not clear which bet")
            for name in [
                "the first street",
                "seventeen",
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
    ],
)
def test_an_unclear_value_is_refused_as_that(tmp_path, typed, said):
    assert said in cause(tmp_path, typed)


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
