"""One pocket of the wheel."""

from collections.abc import Iterable, Iterator

from .outcome import Outcome, require_outcome, require_same_odds


class Bin:
    """The outcomes that win together, in the order they were added. Compared by identity.

    ``label`` is what a wheel prints on the bin, from "0" to "36" or "00"; off a wheel it is "".
    """

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.label = ""
        self._by_name: dict[str, Outcome] = {}
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        """Hold ``outcome``, once. Use ``Wheel.addOutcome`` to make its name known to a wheel."""
        require_outcome(outcome)
        require_same_odds(self._by_name.setdefault(outcome.name, outcome), outcome)

    def __contains__(self, outcome: object) -> bool:
        return isinstance(outcome, Outcome) and outcome.name in self._by_name

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def __copy__(self) -> "Bin":
        """Return a bin that can be added to without changing this one."""
        twin = Bin(self)
        twin.label = self.label
        return twin

    def __repr__(self) -> str:
        return f"Bin({list(self)})"
