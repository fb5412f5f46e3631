"""Each scenario gets the verdict that a separate model of the game gives it."""

from random import Random

import pytest

from roulette_bdd.sentences import is_built_in
from tests.bdd.layout import POCKETS
from tests.gate.faults import FAULTS
from tests.gate.support import features, read, scenarios, vocabulary

from .oracle import ALWAYS_TRUE, Model

pytestmark = pytest.mark.usefixtures("untraced")

SITUATIONS = ["", "Red", "Red 1", "Black 2", "Red 2", "Red Odd 1", "Red Black 1", "Red Odd 0"]
"""The bets that are placed and where the ball lands. In these, each check is true and false."""


def set_up(situation, draw):
    model = Model(draw)
    for word in situation.split():
        act = model.land if word in POCKETS else model.place
        act(word)
    return model


def play_at_random(draw):
    model = Model(draw)
    for _ in range(draw.randrange(1, 7)):
        action = draw.choices(["bet", "land", "spin", "both", "check"], [5, 3, 1, 1, 2])[0]
        if action == "bet":
            model.place()
        elif action == "land":
            model.land(model.inside(model.waiting[0].bet if model.waiting else "Red"))
        elif action == "spin":
            model.spin()
        elif action == "both":
            model.spin_to_a_named_pocket()
        else:
            true = [text for text, holds in model.checks_of_play() if holds and "spin" not in text]
            model.steps.append(f"Then {draw.choice(true)}")
    return model


def written(model, checks):
    return [("\n".join([*model.steps, f"Then {text}"]), bool(holds)) for text, holds in checks]


def constructed(draw):
    model = Model(draw)
    found = written(model, model.checks_of_the_table())
    found.append(("Given an empty wheel\nThen every bin is empty", True))
    for situation in SITUATIONS:
        model = set_up(situation, draw)
        found += written(model, model.checks_of_play())
    return found


def drawn(draw):
    models = [play_at_random(draw) for _ in range(100)]
    return [written(model, [draw.choice(model.checks_of_play())])[0] for model in models]


def last_function(body):
    text = body.rpartition("\n")[2].partition(" ")[2]
    [definition] = vocabulary().for_step(text, "then")
    return definition.step_func


@pytest.mark.parametrize("seed", range(5))
def test_every_check_is_tried_true_and_false_whatever_the_draw(seed):
    ends = {(last_function(body), holds) for body, holds in constructed(Random(seed))}
    shipped = filter(is_built_in, vocabulary().definitions)
    thens = {known.step_func for known in shipped if known.type == "then"}
    never_false = {last_function(f"Then {text}") for text in ALWAYS_TRUE}
    assert {function for function, holds in ends if holds} == thens
    assert {function for function, holds in ends if not holds} == thens - never_false


@pytest.mark.parametrize("make", [constructed, drawn])
def test_a_true_scenario_passes_and_a_false_one_fails_at_its_last_step(gate, tmp_path, make):
    made = make(Random(1))
    folder = features(tmp_path / "f", scenarios(*(body for body, _ in made), start=""))
    ran = gate("--features", folder)
    lines = {problem["line"] for problem in ran.result["problems"]}
    for (body, holds), status, case in zip(made, ran.statuses, read(folder).cases, strict=True):
        assert status == ("passed" if holds else "failed"), body
        assert (case.steps[-1].line in lines) != holds, body


@pytest.mark.parametrize(("check", "fault"), ALWAYS_TRUE.items())
def test_a_check_that_a_right_library_always_passes_can_fail(gate, tmp_path, planted, check, fault):
    text = scenarios(f"Given a bet of 5 on Red\nWhen 1 comes up\nThen {check}")
    ran = gate("--features", features(tmp_path / "f", text), *planted(FAULTS[fault]))
    assert [problem["line"] for problem in ran.result["problems"]] == [7]
