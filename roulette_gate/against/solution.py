"""A reader's solution as the code that is judged: what is only noted, and what is to blame."""

import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

from roulette_bdd import bet_names
from roulette_bdd.failures import Failure, Kind, Part, Place, StepFailed, missing_part, wrong_bet
from roulette_bdd.game import Game

from ..model.chapters import Chapters, comes_after
from ..model.problems import Unusable
from ..model.results import Found, Result, Status
from ..model.specification import Case
from ..model.table import TableBet, table_of
from . import blame, proxies
from .book_api import ARGUMENTS, MANUAL, SPELLINGS, plain, spellings_among
from .code import Code
from .constructors import typo_in_constructor
from .elsewhere import refuse_imports_from_elsewhere
from .finding import Finder
from .implementation import Implementation, Measured, steady
from .importing import Importer, built_in_library
from .library import Library
from .python_2 import refuse_python_2
from .tracebacks import describe, failed_import, origin
from .unwritten import Due, NotWritten

_SO_FAR = ". If you have got as far as the Wheel chapter, add --chapter wheel"
_NO_TABLE = ". To judge only the Wheel and Bet chapters, add --chapter wheel,bet"
_ALWAYS_DUE = (
    ". Only the book's requirements can be not applicable: one of your own is always due, unless "
    f"its chapter in the register is outside --chapter. For other names, see {MANUAL}"
)


class SolutionGame(Game):
    library: Library

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.differences: list[str] = []
        """From the book, of the kind that is only noted."""

    @property
    def judged_path(self) -> Path:
        return self.library.judged_path

    def new_wheel(self) -> Any:
        return self.library.any_wheel()

    def new_outcome(self, name: str, odds: int) -> Any:
        """If Outcome refuses the book's call, the table may have that very outcome to give."""
        try:
            return super().new_outcome(name, odds)
        except Exception:
            with suppress(Exception, NotWritten):
                outcome = self.library.american_wheel().all_outcomes[name]
                if outcome.odds == odds:
                    return outcome
            raise

    def bin_objects(self) -> list[object]:
        wheel: Any = self.wheel
        return list(wheel.raw_bins())

    def prefer(self, part: Part, holds: bool, expected: str, got: str) -> None:
        if not holds:
            self.differences.append(f"{expected}; {got}")

    def find(self, name: str) -> Any:
        outcome = super().find(name)
        if outcome is not None and (own := self.library.naming.misnamed.get(outcome.name)):
            bet = self.library.book[outcome.name]
            cause = f'{bet.name} is named "{own}", which gives other numbers than it covers'
            wanted = f"The table should have {bet.name}"
            raise wrong_bet(bet.name, wanted, cause, {Part.NUMBERS: "misnamed"}, (), bet.numbers)
        return outcome

    def missing(self, name: str) -> StepFailed:
        """A bet of the book's that is not there is the solution's fault, and not the scenario's."""
        bet = bet_names.meant_name(name, self.library.book)
        if bet is None:
            return super().missing(name)
        naming = self.library.naming
        cause = naming.causes.get(bet, f"{bet} is missing from the table")
        differences = dict.fromkeys(
            [Part.NUMBERS, Part.ODDS], ("missing", naming.involved.get(bet))
        )
        numbers = self.library.book[bet].numbers
        return wrong_bet(bet, f"The table should have {bet}", cause, differences, numbers, numbers)


class Solution(Implementation):
    """Finds and imports a solution's classes."""

    repeats_exactly = False
    library: Library

    def __init__(self, importer: Importer, chapters: Chapters | None, measured: Measured) -> None:
        self._importer = importer
        self.path = path = importer.path
        book = table_of(built_in_library().american_wheel())  # it only lends its names for bets
        importer.take_over_imports()
        root = importer.root
        finder = Finder(importer)
        with _importing(path, root), measured(importer.folders):
            finder.find_all(chapters)
        _trap_hashing(finder.classes["Outcome"])
        self._code = Code(finder.classes, root, Due(chapters, finder.find_all))
        self._code.notes |= dict.fromkeys(finder.notes)
        self._place_of = cache(partial(blame.place_of, self._code))  # each look parses a file
        super().__init__(root)
        self.library = Library(self._code, book, finder.by_name)
        self.found = [self._describe(role, Place(str(path))) for role in finder.classes]
        try:
            find_spec("roulette")
        except ModuleNotFoundError:  # so a team's step that imports it gets the solution
            sys.modules["roulette"] = self.library  # type: ignore[assignment]

    def _describe(self, role: str, fallback: Place) -> Found:
        code = self._code
        thing = code.classes[role]
        name = getattr(thing, "__name__", role)
        place = blame.defined_at(code, thing) or fallback
        given = ARGUMENTS.get(role, ())
        offered = () if role in ARGUMENTS else ("wheel", "seed")
        call = code.call_for(thing, given, *offered)
        if typo := typo_in_constructor(thing, call.is_possible):
            raise Unusable(*(blame.defined_at(code, typo.method) or place), typo.cause)
        if not call.is_possible:
            cause = f"the book calls {role}({', '.join(given)}), but yours takes "
            remedy = f"point --against at an adapter module, as in {MANUAL}"
            raise Unusable(*place, f"{cause}({', '.join(call.parameters)}); {remedy}")
        if plain(name) != plain(role):
            code.notes[f"{role} is called {name}"] = None
        if role in ARGUMENTS and (more := ", ".join(call.stand_ins.values())):
            code.notes[f"{name} needs more than the book gives it: {more}"] = None
        return Found(role, place, f"{name}({call})")

    def begin(self, case: Case) -> None:
        self._code.due.is_for_the_book = case.is_shipped

    def new_game(self) -> Game:
        self._code.proxies.clear()
        return SolutionGame(self.library)

    def files(self, step_files: Collection[str] = ()) -> list[str]:
        """In a folder, every module counts, whether or not anything imports it."""
        files = {str(module.__file__) for module in self._importer.loaded()} - set(step_files)
        if self._importer.path.is_dir():
            sources = (each for each in self._importer.sources.values() if not each.is_for_pytest)
            files |= {str(source.file) for source in sources}
        return sorted(files)

    def refuse_other_code(self, shown: Callable[[Path], str]) -> None:
        refuse_imports_from_elsewhere(self._importer, shown)

    def notes(self) -> list[str]:
        notes = list(self._code.notes)
        if self._code.respellings:
            notes.append("; ".join(self._code.respellings))
        return notes

    def table(self) -> list[TableBet]:
        bets = (bet for bet in super().table() if bet.name not in self.library.side_bets)
        return sorted(bet._replace(is_extra=bet.name not in self.library.book) for bet in bets)

    def is_refusal(self, error: BaseException) -> bool:
        return False

    def passed(self, game: Game | None) -> Result:
        if isinstance(game, SolutionGame) and game.differences:
            return Result(Status.NOTED, steady(". ".join(game.differences)))
        return super().passed(game)

    def failed(
        self, error: BaseException, case: Case, step: int | None, game: Game | None
    ) -> Result:
        if not isinstance(error, NotWritten):
            return super().failed(error, case, step, game)
        if not case.is_shipped:
            failure = Failure(Kind.UNWRITTEN, f"{error}{_ALWAYS_DUE}", alike=str(error))
            return Result(Status.UNDECIDED, failure, step)
        # A requirement of an earlier chapter cannot be held up by what a later one delivers.
        are_earlier = [comes_after(error.chapter, r.chapter) for r in case.requirements]
        if all(are_earlier) or not error.is_due:
            return Result(Status.INAPPLICABLE, str(error), step)
        failure = Failure(Kind.UNWRITTEN, str(error), alike=error.chapter)
        if error.chapter == "builder":
            advice = _NO_TABLE if "Bet" in self._code.classes else _SO_FAR
            place = self._place_of(Part.BUILD_BINS)
            failure = failure._replace(got=f"{error}{advice}", code=place)
        return Result(Status.UNDECIDED, failure, step)

    def failure(self, error: BaseException, case: Case, game: Game | None) -> Failure:
        refuse_python_2(error, self.root)
        failure = super().failure(self._plain_cause(error) or error, case, game)
        if failure.kind is Kind.WRONG_BET:
            return self._at_its_placing(failure)
        if failure.kind is Kind.WRONG_ANSWER and game and not failure.bet:
            failure = failure._replace(bet=self._tables_bet_in(game))
        is_crash = failure.kind is Kind.CRASH
        has_own_line = origin(error, self.root) or isinstance(error, NameError)
        if is_crash and not has_own_line:
            failure = failure._replace(got=describe(error, "the gate's call to it"))
        if not (is_crash and has_own_line):
            places = filter(None, map(self._place_of, failure.suspects))
            failure = failure._replace(code=next(places, None))
        return failure._replace(got=re.sub(rf"{re.escape(proxies.MARKER)}\d+", "...", failure.got))

    def _tables_bet_in(self, game: Game) -> str:
        """A wheel that builds itself may keep its own outcome, when a scenario adds a namesake."""
        made = (name for name in game.own_outcomes if name in self.library.book)
        return next(made, "") if self.library.builds_itself else ""

    def _at_its_placing(self, failure: Failure) -> Failure:
        naming = self.library.naming
        name = naming.book_name_of.get(naming.involved.get(failure.bet, ""), failure.bet)
        code = self._placing_lines.get(name, self._place_of(Part.BUILD_BINS))
        return failure._replace(code=code, has_name_clash=failure.bet in naming.causes)

    def _plain_cause(self, error: BaseException) -> StepFailed | None:
        """Recognise a crash that only shows a part to be missing, wherever it was met."""
        code = self._code
        if isinstance(error, _Unhashable):
            outcome = code.classes["Outcome"].__name__
            got = f"{outcome} has __eq__ without __hash__; add one, or frozen=True"
            return missing_part(Part.OUTCOME_HASH, "A set should be able to hold an outcome", got)
        if isinstance(error, AttributeError) and error.name:
            for part in Part:
                owner, _, name = part.partition(".")
                is_owner = type(error.obj) is code.classes.get(owner)
                is_sought = name in SPELLINGS and spellings_among(name, [error.name])
                if is_owner and is_sought and not code.own_name(error.obj, part):
                    return code.lack(error.obj, part)
        return None

    @cached_property
    def _placing_lines(self) -> dict[str, Place]:
        return blame.placing_lines(self._code, self.library.american_wheel)


@contextmanager
def _importing(path: Path, root: Path) -> Iterator[None]:
    try:
        yield
    except Unusable:
        raise
    except BaseException as error:
        refuse_python_2(error, root)
        problem = failed_import(error, path, root).problem
        cause = problem.cause
        if isinstance(error, ModuleNotFoundError) and problem.file == str(path):
            cause += ", or, if only this file needs it, give --against the folder"
        raise Unusable(*problem.place, cause) from None


class _Unhashable(TypeError):
    """Python's own error for this names the class only in its words."""


def _trap_hashing(outcome: Any) -> None:
    def refuse(self: object) -> NoReturn:
        raise _Unhashable(f"unhashable type: '{type(self).__name__}'")

    if outcome.__hash__ is None:
        outcome.__hash__ = refuse
