"""The classes and members that the book names, and the other ways that readers spell them."""

from collections.abc import Collection

from roulette_bdd.failures import Part

MANUAL = 'the manual\'s page "Checking your own solution"'

SPELLINGS = {
    # The book's name, and the others accepted. Letter case and underscores never matter.
    "BinBuilder": ["WheelBuilder"],
    "buildBins": ["build", "buildWheel"],
    "rng": ["random", "generator"],
    "choose": ["next", "spin"],
    "get": ["getBin", "getItem"],
    "addOutcome": ["add"],
    "getOutcome": ["findOutcome", "getOutcomeByName", "lookup"],
    "amountBet": ["amount", "betAmount", "stake"],
    "winAmount": ["getWinAmount"],
    "loseAmount": ["lossAmount", "getLoseAmount"],
}
ARGUMENTS: dict[str, tuple[str, ...]] = {
    # What the book passes to each class and method. Any other member takes nothing.
    Part.WHEEL: (),
    Part.OUTCOME: ("name", "odds"),
    Part.BET: ("amount", "outcome"),
    Part.ADD_OUTCOME: ("number", "outcome"),
    Part.GET: ("number",),
    Part.GET_OUTCOME: ("name",),
    Part.OUTCOME_WIN_AMOUNT: ("amount",),
    Part.BET_SETTLE: ("number",),
}
METHODS = {*ARGUMENTS, Part.CHOOSE, Part.BUILD_BINS, Part.BET_WIN_AMOUNT, Part.BET_LOSE_AMOUNT}


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def spellings_among(name: str, members: Collection[str]) -> list[str]:
    """Return the ``members`` that may be the book's ``name``, the likeliest first."""
    accepted = [plain(spelling) for spelling in (name, *SPELLINGS.get(name, ()))]
    found = [own for own in members if plain(own) in accepted]
    return sorted(found, key=lambda own: (accepted.index(plain(own)), own != name, own[0] == "_"))


def is_recognised(member: str) -> bool:
    """Tell whether ``member`` is one of the book's names, however it is spelt."""
    return any(spellings_among(part.rpartition(".")[2], [member]) for part in Part)
