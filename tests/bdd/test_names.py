"""A name stands only if exactly one bet fits all that it says."""

from itertools import product

import pytest

from roulette import american_wheel
from roulette_bdd import bet_names
from roulette_gate.model.table import table_of

from .layout import COVERS, KINDS, POCKETS

TABLE = table_of(american_wheel())
HAVE_ENDS = {name: cover for name, cover in COVERS.items() if name not in ("Odd", "Even")}
HAVE_ENDS = {n: c for n, c in HAVE_ENDS.items() if n not in ("Red", "Black", "the top line")}


def numbers_meant(typed):
    name = bet_names.meant_name(typed, TABLE)
    return name and set(TABLE[name].numbers)


def ends_of(cover):
    return {min(cover, key=int), max(cover, key=int)}


def exactly(a, b):
    return [cover for cover in COVERS.values() if cover == {a, b} and a != b]


def run(a, b):
    low, high = sorted(map(int, (a, b)))
    numbers = set(map(str, range(low, high + 1)))
    return [cover for cover in COVERS.values() if cover == numbers and low < high]


def run_unless_odds(a, b):
    return [] if b == "1" else run(a, b)


def by_ends(*kinds):
    blocks = [(ends_of(cover), cover) for name, cover in HAVE_ENDS.items() if KINDS[name] in kinds]
    return lambda a, b: [cover for ends, cover in blocks if ends == {a, b}]


ANY_BLOCK = by_ends("split", "street", "corner", "line", "dozen", "even-money")
JOINED = ["{} and {}", "{}, {}", "{}/{}", "{} {}", "{} & {}", "{}+{}"]
FORMS = {
    **dict.fromkeys([*JOINED, "numbers {} and {}"], exactly),
    "{} to {}": run_unless_odds,
    **dict.fromkeys(["numbers {}-{}", "the numbers between {} and {}"], run),
    **dict.fromkeys(["{}-{}", "{} \u2013 {}", "between {} and {}"], ANY_BLOCK),
    **{
        form.replace("KIND", kind): by_ends(kind)
        for kind in ("split", "street", "corner", "line", "dozen")
        for form in ("KIND {}-{}", "the KIND of {} and {}", "KIND {} to {}", "the {}/{} KIND")
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.usefixtures("untraced")
def test_every_pair_of_numbers_means_what_the_layout_says(form):
    for a, b in product(POCKETS, repeat=2):
        fits = FORMS[form](a, b)
        assert numbers_meant(form.format(a, b)) == (fits[0] if fits else None), (a, b)


def test_every_bet_is_known_by_its_spoken_name_and_an_inside_bet_by_its_numbers():
    for name, cover in COVERS.items():
        assert numbers_meant(name) == cover
        assert len(cover) > 12 or numbers_meant(", ".join(sorted(cover))) == cover


@pytest.mark.parametrize(
    ("meant", "typed"),
    {
        "Dozen 1": "first dozen; 1st 12; 1-12; the first twelve numbers; first dozen (1-12)",
        "Dozen 3": "last dozen; 25 to 36; last 12; dozen #3; Dozen3",
        "Column 2": "2nd column; middle column; column bet number 2",
        "Low": "1 to 18; low numbers; Low (1-18); the first 18",
        "Even": "Evens; a bet on even",
        "Split 17-20": "17/20 split; Split 20-17; split bet on the 17 and the 20; Split: 17-20",
        "Street 1-2-3": "street 1-3; 3, 2, 1; 1, 2, and 3; 1-2-3",
        "Corner 1-2-4-5": "corner 1-5; square 1/2/4/5; 1-2 and 4-5",
        "Line 1-2-3-4-5-6": "six line 1-6; six-line 1-6; Line 1-6; double street 1 to 6",
        "Five Bet": "top line; five number bet; 0, 00, 1, 2 and 3; 0, 00, 1-3; the first five",
        "17": "straight up on 17; number 17; 17 straight up; a single number bet on 17",
        "00": "double zero",
        "Street 1-9": "Street 1-9",
        "Dozen 4": "the fourth dozen",
        None: "Purple; basket; red 7; split; neighbours of zero; not red; first bet; 12 numbers; "
        "number five; five; 2 dozen; first street; first dozen 13-24; 17.5; -1; 07; 7 and 7; "
        "top line 1-3; middle 18; 1 to 999; straight on 1 and 2; corner 1",
    }.items(),
)
def test_a_bet_is_known_as_people_say_it(meant, typed):
    assert [name for name in typed.split("; ") if bet_names.book_name(name) != meant] == []


@pytest.mark.parametrize(
    ("typed", "said"),
    {
        "1 and 3": 'it is read as a bet on exactly 1, 3; did you mean "Street 1-2-3"?',
        "1 to 4": 'it is read as a bet on exactly 1-4; did you mean "Split 1-4"?',
        "corner 2-4": 'a corner with the ends 2 and 4; did you mean "Corner 1-2-4-5"?',
        "2 to 1": 'those are odds, which several bets may pay; did you mean "Column 1" or',
        "five": 'did you mean "5" or "Five Bet"?',
        "12 numbers": '"numbers" is not understood there; name a bet as in "17"',
        "36 and 37": "a bet on exactly 36, 37; name a bet",
    }.items(),
)
def test_a_refusal_says_what_was_understood(typed, said):
    assert bet_names.meant_name(typed, TABLE) is None
    assert said in bet_names.unknown_name(typed, TABLE)
