"""A hint keeps the writer's values, or there is none. What is ambiguous gets both readings."""

import pytest

from .support import features, read, scenarios


def cause(tmp_path, step):
    [problem] = read(features(tmp_path, scenarios(f"{step}\nThen 7 is red"))).problems
    return problem.cause


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("When the ball land on 7", "When the ball lands on 7"),
        ("When the ball landed on double zero", "When the ball lands on double zero"),
        ("When ball lands on 7", "When the ball lands on 7"),
        ("Then a Dozen 2 bet of \u00a37 should win 21", "Then a Dozen 2 bet of \u00a37 wins 21"),
        ("Then I should be 10 ahead", "Then I am 10 ahead"),
        ("Then the house keep 10", "Then the house keeps 10"),
        ("Then the player recieves 70", "Then the player receives 70"),
        ("Given an Amercan wheel", "Given an american wheel"),
    ],
)
def test_a_slip_is_mended_in_the_writers_own_sentence(tmp_path, typed, hint):
    assert cause(tmp_path, typed).endswith(f'did you mean "{hint}"?')


@pytest.mark.parametrize(
    "typed",
    [
        *["Then the house takes 10", "When I double my bet", "Given a European wheel"],
        *[
            "Then it is raining",
            "Then the limit is 500",
            "When the ball misses 7",
            "Then the bet is refused",
        ],
    ],
)
def test_a_different_thing_is_never_offered(tmp_path, typed):
    assert cause(tmp_path, typed).endswith("roulette-gate --steps lists the sentences")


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
        ("Then 7 is lucky", "a number can be red, black"),
    ],
)
def test_an_unclear_value_is_refused_as_that(tmp_path, typed, said):
    assert said in cause(tmp_path, typed)


def test_one_run_shows_all_that_can_be_known(gate, tmp_path):
    bets = "Given I bet 1 on Blak\nAnd I bet 1 on Purple\n"
    text = scenarios(f"{bets}Then I am rich", f"{bets}Then I break even", start="")
    told = [p.split(": ", 1) for p in gate("--features", features(tmp_path, text)).problems]
    starts = [cause[:28] for _, cause in told]
    assert sorted(starts) == sorted(
        ['no step reads "I am rich"; r']
        + ["there is no wheel yet; begin"] * 2
        + ['the wheel has no bet named "'] * 4
    )
