"""A reader's solution as the code that is judged: what is only noted, and what is to blame."""

import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any

from ..chapters import comes_after
from ..implementation import Implementation, Measured, steady
from ..problems import Place, Unusable
from ..results import Failure, Found, Kind, Result, Status
from ..specification import Case
from ..steps.machinery import bet_names, checks, game
from ..table import TableBet
from ..tracebacks import describe, failed_import, is_users_code, origin
from . import proxies
from .code import ARGUMENTS, SPELLINGS, Code, NotWritten, plain, spellings_among
from .finding import MANUAL, Finder
from .importing import Importer
from .library import Library
from .names import Table

_BUILD = "BinBuilder.buildBins"
_SO_FAR = ". If you have got as far as the Wheel chapter, add --chapter wheel"
_PYTHON_2 = re.compile(
    r"name '(xrange|raw_input|unicode|basestring|long|cmp|reduce)' is not defined"
    r"|no attribute '(iteritems|itervalues|iterkeys|has_key)'|Missing parentheses in call to"
    r"|multiple exception types must be parenthesized|No module named '(sets|cPickle|__builtin__)'"
    r"|super\(\) takes at least"
)


class SolutionGame(game.Game):
    library: Library
    differences = ""

    def new_wheel(self) -> Any:
        return self.library.any_wheel()

    def expect_text(self, part: str, what: str, got: str, wanted: str) -> None:
        """Text that differs is noted, and the scenario goes on."""
        try:
            super().expect_text(part, what, got, wanted)
        except checks.Mismatch as difference:
            self.differences += f"{'. ' * bool(self.differences)}{difference}"

    def missing(self, name: str) -> Exception:
        """A bet of the book's that is not there is the solution's fault, and not the scenario's."""
        bet = bet_names.meant_name(name, self.library.book)
        if bet is None:
            return super().missing(name)
        naming = self.library.naming
        cause = naming.causes.get(bet, f"{bet} is missing from the table")
        off = dict.fromkeys(["numbers", "odds"], ("missing", naming.involved.get(bet)))
        numbers = self.library.book[bet].numbers
        return checks.WrongBet(bet, f"The table should have {bet}", cause, off, numbers)


class Solution(Implementation):
    """Finds and imports the code at ``path``. ``book`` only lends the book's names for the bets."""

    repeats_exactly = False
    library: Library

    def __init__(self, path: Path, chapter: str | None, book: Table, measured: Measured) -> None:
        self._importer = importer = Importer(path)
        importer.move_in()
        finder = Finder(path, importer)
        try:
            with measured(importer.home):
                finder.find_all(chapter)
        except Unusable:
            raise
        except BaseException as error:
            _refuse_python_2(error, importer.home)
            file, line, cause, *_ = failed_import(error, path, importer.home).problem
            if isinstance(error, ModuleNotFoundError) and file == str(path):
                cause += ", or, if only this file needs it, give --against the folder"
            raise Unusable(file, line, cause) from None
        self._code = Code(finder.parts, importer.home, chapter)
        self._code.notes |= dict.fromkeys(finder.notes)
        super().__init__(importer.home, Library(self._code, book, finder.by_name))
        self.found = [self._describe(part, Place(str(path))) for part in finder.parts]
        self._game = SolutionGame(self.library)
        try:
            find_spec("roulette")
        except ModuleNotFoundError:  # so a team's step that imports it gets the solution
            sys.modules["roulette"] = self.library  # type: ignore[assignment]

    def _describe(self, part: str, fallback: Place) -> Found:
        code, thing, given = self._code, self._code.parts[part], ARGUMENTS.get(part, ())
        name, place = getattr(thing, "__name__", part), code.defined_at(thing) or fallback
        call = code.call_for(thing, given, *[] if part in ARGUMENTS else ["wheel", "seed"])
        if not call.is_possible:
            cause = f"the book calls {part}({', '.join(given)}), but yours takes "
            remedy = f"point --against at an adapter module, as in {MANUAL}"
            raise Unusable(*place, f"{cause}({', '.join(call.parameters)}); {remedy}")
        if plain(name) != plain(part):
            code.notes[f"{part} is called {name}"] = None
        if part in ARGUMENTS and (more := ", ".join(call.stand_ins.values())):
            code.notes[f"{name} needs more than the book gives it: {more}"] = None
        return Found(part, place, f"{name}({call})")

    def new_game(self) -> game.Game:
        self._code.proxies.clear()
        self._game = SolutionGame(self.library)
        return self._game

    def files(self) -> list[str]:
        return sorted(str(module.__file__) for module in self._importer.loaded())

    def notes(self) -> list[str]:
        return [*self._code.notes, *filter(None, ["; ".join(self._code.respellings)])]

    def table(self) -> list[TableBet]:
        bets = (bet for bet in super().table() if bet.name not in self.library.side_bets)
        return sorted(bet._replace(is_extra=bet.name not in self.library.book) for bet in bets)

    def is_refusal(self, error: BaseException) -> bool:
        return False

    def passed(self) -> Result:
        differences, self._game.differences = self._game.differences, ""
        return Result(Status.NOTED, steady(differences)) if differences else super().passed()

    def failed(self, error: BaseException, case: Case, step: int | None) -> Result:
        if not isinstance(error, NotWritten):
            return super().failed(error, case, step)
        # A requirement of an earlier chapter cannot be held up by what a later one delivers.
        are_earlier = [comes_after(error.chapter, r.chapter) for r in case.requirements]
        if (are_earlier and all(are_earlier)) or not error.is_due:
            return Result(Status.INAPPLICABLE, str(error), step)
        failure = Failure(Kind.UNWRITTEN, str(error), alike=error.chapter)
        if error.chapter == "builder":
            failure = failure._replace(got=f"{error}{_SO_FAR}", code=self._code.place_of(_BUILD))
        return Result(Status.UNDECIDED, failure, step)

    def failure(self, error: BaseException, case: Case) -> Failure:
        _refuse_python_2(error, self.home)
        failure = super().failure(self._plain_cause(error) or error, case)
        if failure.kind is Kind.WRONG_BET:
            naming = self.library.naming
            name = naming.book_name_of.get(naming.involved.get(failure.bet, ""), failure.bet)
            code = self._placing_lines.get(name, self._code.place_of(_BUILD))
            return failure._replace(code=code, is_tangle=failure.bet in naming.causes)
        got, code = failure.got, failure.code
        is_told = origin(error, self.home) or isinstance(error, NameError)
        if not (failure.kind is Kind.CRASH and is_told):
            got = describe(error, "the gate's call to it") if failure.kind is Kind.CRASH else got
            code = next(filter(None, map(self._code.place_of, failure.parts)), None)
        got = re.sub(rf"{re.escape(proxies.MARKER)}\d+", "...", got)
        return failure._replace(got=got, code=code)

    def _plain_cause(self, error: BaseException) -> checks.Unfit | None:
        """Recognise a crash that only shows a part to be missing, wherever it was met."""
        code, outcome = self._code, self._code.parts["Outcome"].__name__
        if isinstance(error, TypeError) and f"unhashable type: '{outcome}'" in str(error):
            got = f"{outcome} has __eq__ without __hash__; add one, or frozen=True"
            return checks.Unfit("Outcome.__hash__", "A set should be able to hold an outcome", got)
        if isinstance(error, AttributeError) and error.name:
            owners = (part for part, found in code.parts.items() if type(error.obj) is found)
            names = [name for name in SPELLINGS if spellings_among(name, [error.name])]
            for member in (f"{owner}.{name}" for owner in owners for name in names):
                if not code.own_name(error.obj, member):
                    return code.lack(error.obj, member)
        return None

    @cached_property
    def _placing_lines(self) -> dict[str, Place]:
        """Watch the builder pass outcomes about. A bet's own line is the one fewest bets share."""
        code, lines = self._code, defaultdict[str, dict[Place, None]](dict)
        outcome, home = code.parts["Outcome"], self.home

        def watch(frame: FrameType, event: str, _: object) -> None:
            source = frame.f_code
            is_own = event == "return" and is_users_code(source.co_filename, home)
            if not is_own or source.co_name in ("__eq__", "__hash__"):
                return
            for thing in map(frame.f_locals.get, source.co_varnames[: source.co_argcount]):
                if isinstance(thing, outcome) and code.own_name(thing, "Outcome.name"):
                    stack = islice(walk_stack(frame.f_back), 12)  # further out, it is pytest's
                    callers = ((caller.f_code.co_filename, line) for caller, line in stack)
                    own = (Place(*at) for at in callers if is_users_code(at[0], home))
                    lines[proxies.Outcome(code, thing).name] |= dict.fromkeys(own)

        sys.setprofile(watch)
        with suppress(BaseException):
            self.library.american_wheel()
        sys.setprofile(None)
        sharers = Counter(place for places in lines.values() for place in places)
        return {name: min(at, key=sharers.__getitem__) for name, at in lines.items() if at}


def _refuse_python_2(error: BaseException, home: Path) -> None:
    if _PYTHON_2.search(str(error)):
        said = error.msg if isinstance(error, SyntaxError) else error
        cause = f"this looks like Python 2 ({said}); the gate runs Python 3, so port it first"
        raise Unusable(*(origin(error, home) or Place(str(home))), cause)
