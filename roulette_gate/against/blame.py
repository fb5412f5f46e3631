"""Find the line of a solution on which a fault is to be mended.

A wrong answer is blamed on the member that gave it. A wrong bet is blamed on the line, of those
that ran while the builder placed it, that placed the fewest other bets.

    place("Red", 1, REDS) calls wheel.addOutcome(...)  ->  Red is blamed on the line of place(...)
"""

import inspect
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from traceback import walk_stack
from types import FrameType
from typing import Any

from roulette_bdd.failures import Part, Place

from . import proxies
from .code import Code
from .tracebacks import is_users_code

_FIELDS = ("", "bins", "rng")
_DEEPEST_CALL = 12
"""Further out than this, a caller is pytest's."""


def place_of(code: Code, member: str) -> Place | None:
    """Return where ``member`` is defined; for a field, where it is set; or else its class."""
    role, _, name = member.partition(".")
    owner = code.classes.get(role)
    names = [*code.spellings_in_use(member), name]
    if name in _FIELDS:
        names.append("__init__")
    for thing in *(getattr(owner, own, None) for own in names), owner:
        if place := defined_at(code, thing):
            return place
    return None


def defined_at(code: Code, thing: Any) -> Place | None:
    try:
        thing = inspect.unwrap(getattr(thing, "fget", thing))
        file = inspect.getfile(thing)
        _, line = inspect.getsourcelines(thing)
    except (OSError, TypeError):
        return None
    return Place(file, line) if is_users_code(file, code.root) else None


def placing_lines(code: Code, build: Callable[[], object]) -> dict[str, Place]:
    """Watch the builder pass outcomes about. A bet's own line is the one fewest bets share."""
    lines = defaultdict[str, dict[Place, None]](dict)

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return":
            for name in _outcomes_passed(code, frame):
                lines[name] |= dict.fromkeys(_callers(code, frame))

    sys.setprofile(watch)
    with suppress(BaseException):
        build()
    sys.setprofile(None)
    sharers = Counter(place for places in lines.values() for place in places)
    return {name: min(places, key=sharers.__getitem__) for name, places in lines.items() if places}


def _outcomes_passed(code: Code, frame: FrameType) -> list[str]:
    function = frame.f_code
    if function.co_name in ("__eq__", "__hash__"):
        return []
    if not is_users_code(function.co_filename, code.root):
        return []
    arguments = map(frame.f_locals.get, function.co_varnames[: function.co_argcount])
    outcomes = [thing for thing in arguments if isinstance(thing, code.classes["Outcome"])]
    named = [outcome for outcome in outcomes if code.own_name(outcome, Part.OUTCOME_NAME)]
    return [proxies.Outcome(code, outcome).name for outcome in named]


def _callers(code: Code, frame: FrameType) -> list[Place]:
    stack = islice(walk_stack(frame.f_back), _DEEPEST_CALL)
    places = [Place(caller.f_code.co_filename, line) for caller, line in stack]
    return [place for place in places if is_users_code(place.file, code.root)]
