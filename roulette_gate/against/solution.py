"""A reader's solution as the code that is judged: what is only noted, and what is to blame."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Any

from ..implementation import Implementation
from ..plan import Plan, comes_after
from ..problems import Place, Unusable
from ..results import Found, Result, Status, TableBet, table_of
from ..specification import Case
from ..steps.machinery import bet_names, checks, game
from ..tracebacks import describe, failed_import, origin
from . import proxies
from .calling import place_of
from .causes import python_2_cause, unhashable_cause
from .code import Code, NotWritten
from .finding import Finder
from .importing import Importer
from .library import Library
from .placing import placing_lines
from .sources import read_sources
from .spellings import plain


class SolutionGame(game.Game):
    library: Library

    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.differences: list[str] = []

    def new_wheel(self) -> Any:
        return self.library.any_wheel()

    def expect_text(self, part: str, what: str, got: str, wanted: str) -> None:
        """Text that differs is noted, and the scenario goes on."""
        try:
            super().expect_text(part, what, got, wanted)
        except checks.Mismatch as difference:
            self.differences.append(str(difference))

    def missing(self, name: str) -> Exception:
        """A bet of the book's that is not there is the solution's fault, and not the scenario's."""
        bet = bet_names.meant_name(name, self.library.book)
        if bet is None:
            return super().missing(name)
        cause = self.library.naming.causes.get(bet, f"{bet} is missing from the table")
        numbers = self.library.book[bet].numbers
        fault = checks.WrongBet(bet, f"The table should have {bet}", cause, numbers=0)
        fault.numbers = numbers
        return fault


class Solution(Implementation):
    repeats_exactly = False
    library: Library

    def __init__(self, library: Library, importer: Importer, plan: Plan) -> None:
        super().__init__(importer.home, library)
        self._importer, self._plan = importer, plan
        self._game = SolutionGame(library)

    def new_game(self) -> game.Game:
        self.library.translator.proxies.clear()
        self._game = SolutionGame(self.library)
        return self._game

    def files(self) -> list[str]:
        return sorted({str(module.__file__) for module in self._importer.loaded()})

    def notes(self) -> list[str]:
        code = self.library.code
        return [*code.notes, *filter(None, ["; ".join(code.respellings)])]

    def table(self) -> list[TableBet]:
        book = self.library.book
        return sorted(bet._replace(is_extra=bet.name not in book) for bet in super().table())

    def passed(self) -> Result:
        differences, self._game.differences = self._game.differences, []
        return Result(Status.NOTED, ". ".join(differences)) if differences else super().passed()

    def failed(self, error: BaseException, case: Case, step: int | None) -> Result:
        if isinstance(error, NotWritten):
            return self._not_written(error, case, step)
        result, code = super().failed(error, case, step), self.library.code
        if cause := python_2_cause(error):
            raise Unusable(*(origin(error, self.home) or Place(str(self.home))), cause)
        if isinstance(error, checks.Mistake):
            return result
        if result.is_wrong_bet:
            naming = self.library.naming
            name = naming.book_name_of.get(naming.involved.get(result.bet, ""), result.bet)
            alike = (
                result.got if result.bet in naming.causes else result.got.removeprefix(result.bet)
            )
            result = result._replace(code=self._placing_lines.get(name), alike=alike)
        elif cause := unhashable_cause(error, code.parts["Outcome"]):
            code.blame(code.parts["Outcome"], "__eq__")
            is_about_equality = (
                step is not None and case.steps[step].kind == "then" and not result.code
            )
            status = Status.FAILED if is_about_equality else Status.UNDECIDED
            return Result(status, cause, step, code.last_place(), alike=cause)
        elif isinstance(error, checks.Mismatch):
            result = result._replace(alike=_kind_of(error))
            if "Wheel()" in error.got:
                code.blame(code.parts["Wheel"], "__init__")
        else:
            said = result.message if result.code else describe(error, "the gate's call to it")
            result = result._replace(message=said, alike=said)
        return result._replace(code=result.code or code.last_place())

    def _not_written(self, missing: NotWritten, case: Case, step: int | None) -> Result:
        """A requirement of an earlier chapter cannot be held up by what a later one delivers."""
        requirements = self._plan.spec.requirements
        chapters = [requirements[id].chapter for id in case.claims if id in requirements]
        is_earlier = chapters and all(comes_after(missing.chapter or "", c) for c in chapters)
        if missing.is_due and not is_earlier:
            place = self.library.code.last_place() if missing.chapter == "builder" else None
            return Result(Status.UNDECIDED, str(missing), step, place, alike=str(missing))
        return Result(Status.INAPPLICABLE, str(missing).partition(". ")[0], step)

    @cached_property
    def _placing_lines(self) -> dict[str, Place]:
        code, translator = self.library.code, self.library.translator

        def name_of(thing: object) -> str | None:
            is_outcome = isinstance(thing, code.parts["Outcome"]) and code.own_name(thing, "name")
            return proxies.Outcome(translator, thing).name if is_outcome else None

        return placing_lines(self.library.american_wheel, name_of, self.home)


def _kind_of(failure: checks.Mismatch) -> str:
    """Failures are alike if one line of the steps raised them."""
    trace, lines = failure.__traceback__, []
    while trace:
        if trace.tb_frame.f_code.co_name != "expect":
            lines.append(f"{trace.tb_frame.f_code.co_qualname}:{trace.tb_lineno}")
        trace = trace.tb_next
    return lines[-1]


_BOOK_CALLS = {"Wheel": (), "Outcome": ("name", "odds"), "Bet": ("amount", "outcome")}


def load_solution(
    path: Path,
    plan: Plan,
    reference: Implementation,
    scratch: Path,
    measured: Callable[[Path], AbstractContextManager[None]],
) -> Solution:
    """``reference`` is the project's library, which only lends the book's names."""
    book = table_of(reference.library.american_wheel())
    importer = Importer(path, read_sources(path))
    importer.move_in(scratch)
    finder = Finder(path, importer)
    try:
        with measured(importer.home):
            finder.find_all()
    except Unusable:
        raise
    except BaseException as error:
        file, line, cause = failed_import(error, importer.home, path)
        cause = python_2_cause(error) or cause
        if isinstance(error, ModuleNotFoundError) and file == str(path):
            cause += ", or, if only this file needs it, give --against the folder"
        raise Unusable(file, line, cause) from None
    code = Code(finder.parts, importer.home, dict.fromkeys(finder.notes))
    solution = Solution(Library(code, book, plan.scope.chapter), importer, plan)
    solution.found = [_describe(part, code, Place(str(path))) for part in code.parts]
    return solution


def _describe(part: str, code: Code, fallback: Place) -> Found:
    thing = code.parts[part]
    name, place = getattr(thing, "__name__", part), place_of(thing, code.home) or fallback
    given = _BOOK_CALLS.get(part)
    call = code.call_for(thing, given or (), ("wheel",) if given is None else ())
    call.require_possible(part, given or (), place)
    if plain(name) != plain(part):
        code.notes[f"{part} is called {name}"] = None
    if call.stand_ins:
        code.notes[f"{name} needs more than the book gives it: {', '.join(call.stand_ins)}"] = None
    return Found(part, place, f"{name}({call})")
