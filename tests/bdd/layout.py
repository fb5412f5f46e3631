"""The layout, worked out from its rows and columns. It shares no code with the project."""

POCKETS = [*map(str, range(37)), "00"]
REDS = {n for n in range(1, 37) if n % 2 == (n <= 10 or 19 <= n <= 28)}
HALVES = {
    "red": REDS,
    "black": set(range(1, 37)) - REDS,
    "odd": set(range(1, 37, 2)),
    "even": set(range(2, 37, 2)),
    "low": set(range(1, 19)),
    "high": set(range(19, 37)),
}


def layout():
    """Yield the kind, the spoken name and the numbers of each bet."""
    yield from (("straight", pocket, [pocket]) for pocket in POCKETS)
    for kind, wide, deep in [
        ("split", 2, 1),
        ("split", 1, 2),
        ("street", 3, 1),
        ("corner", 2, 2),
        ("line", 3, 2),
    ]:
        for first in (3 * y + x + 1 for y in range(13 - deep) for x in range(4 - wide)):
            block = [first + 3 * y + x for y in range(deep) for x in range(wide)]
            yield kind, f"the {'/'.join(map(str, block))} {kind}", block
    for n, which in enumerate(["first", "second", "third"]):
        yield "dozen", f"the {which} dozen", range(12 * n + 1, 12 * n + 13)
        yield "column", f"the {which} column", range(n + 1, 37, 3)
    yield from (("even-money", name.title(), numbers) for name, numbers in HALVES.items())
    yield "five", "the top line", ["0", "00", 1, 2, 3]


COVERS = {name: set(map(str, numbers)) for _, name, numbers in layout()}
KINDS = {name: kind for kind, name, _ in layout()}
ODDS = {name: 36 // len(cover) - 1 for name, cover in COVERS.items()}
