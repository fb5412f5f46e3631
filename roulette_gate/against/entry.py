"""Find, import and describe a solution, ready to be judged."""

from ..plan import Plan
from ..problems import Place, Unusable
from ..results import Found
from ..running.events import Job
from ..running.implementation import Implementation
from ..running.measure import Meter
from ..running.tracebacks import failed_import
from ..table import table_of
from .calling import place_of
from .causes import python_2_cause
from .code import Code
from .finding import Finder
from .importing import Importer
from .library import Library
from .solution import Solution
from .sources import read_sources
from .spellings import plain

_BOOK_CALLS = {"Wheel": (), "Outcome": ("name", "odds"), "Bet": ("amount", "outcome")}


def load_solution(job: Job, plan: Plan, reference: Implementation, meter: Meter) -> Solution:
    """``reference`` is the project's library, which only lends the book's names."""
    book, path = table_of(reference.library.american_wheel()), job.code
    importer = Importer(path, read_sources(path))
    importer.move_in(meter.scratch)
    finder = Finder(path, importer)
    try:
        with meter.importing(importer.home):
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
