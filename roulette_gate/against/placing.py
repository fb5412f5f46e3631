"""Find the line of a solution that places each bet."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from ..problems import Place
from ..tracebacks import is_users_code


def placing_lines(
    build: Callable[[], object], name_of: Callable[[Any], str | None], home: Path
) -> dict[str, Place]:
    """Watch ``build`` pass outcomes about. Of a bet's lines, the one fewest bets share is its own.

    ``name_of`` returns the name of an outcome, and None for anything else.
    """
    lines: dict[str, dict[Place, None]] = defaultdict(dict)
    is_own = cache(lambda file: is_users_code(file, home))

    def watch(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if (
            event != "return"
            or not is_own(code.co_filename)
            or code.co_name[:5] in ("__eq_", "__has")
        ):
            return
        arguments = (frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount])
        for name in filter(None, map(name_of, arguments)):
            caller = frame.f_back
            while caller:
                if is_own(caller.f_code.co_filename):
                    lines[name][Place(caller.f_code.co_filename, caller.f_lineno)] = None
                caller = caller.f_back

    sys.setprofile(watch)
    try:
        with suppress(Exception):
            build()
    finally:
        sys.setprofile(None)
    sharers = Counter(place for places in lines.values() for place in places)
    return {name: min(places, key=sharers.__getitem__) for name, places in lines.items() if places}
