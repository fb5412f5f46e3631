"""Anchors made from names, so that a link survives edits elsewhere in the features."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TypeVar

from roulette_bdd.failures import Place

from ..approval.change import Change
from ..approval.rows import RowChange
from ..model.problems import Problem
from ..model.specification import Block, Feature, Specification
from .subjects import by_subject

Placed = TypeVar("Placed", Problem, Change)

_REGISTER = object()
"""The key of the place above the first requirement."""


class Anchors:
    def __init__(self, spec: Specification) -> None:
        self.of: dict[object, str] = {}
        """The anchor of each requirement (by ID), feature, block, and row (with its feature)."""
        self._struck: dict[int, str] = {}
        self._taken: Counter[str] = Counter()
        self._places: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._add(_REGISTER, "requirements", Place(spec.register))
        for requirement in chain(*by_subject(spec).values()):
            place = Place(spec.register, requirement.line)
            self._add(requirement.id, f"req-{_slug(requirement.id)}", place)
        for feature in spec.features:
            name = Path(feature.file).relative_to(spec.folder).with_suffix("")
            self._add(feature, f"feature-{_slug(str(name))}", Place(feature.file))
            if feature.root:
                self._add_children(feature, feature.root)
        for places in self._places.values():
            places.sort(key=lambda place: place[0])

    def sort(self, things: Iterable[Placed]) -> dict[str, list[Placed]]:
        """Sort things by the anchor that they lie under."""
        found = defaultdict(list)
        for thing in things:
            found[self.link(thing.place)].append(thing)
        return found

    def _add_children(self, feature: Feature, parent: Block) -> None:
        for block in parent.children:
            title = block.name if block.kind == "scenario" else f"{block.kind} {block.name}"
            name = f"{self.of[feature]}--{_slug(title)}"
            self._add(block, name, Place(feature.file, block.first_line))
            if block.kind == "scenario":
                self._add_rows(feature, block)
            else:
                self._add_children(feature, block)

    def _add_rows(self, feature: Feature, scenario: Block) -> None:
        for examples in scenario.children:
            name = f"{self.of[scenario]}--examples-{_slug(examples.name)}"
            self._add(examples, name, Place(feature.file, examples.first_line))
            for row in examples.table[1:]:
                name = f"{self.of[scenario]}--row-{_slug(' '.join(row.cells))}"
                self._add((feature, row.line), name, Place(feature.file, row.line))

    def _add(self, key: object, name: str, at: Place) -> None:
        self.of[key] = self._unique(name)
        self._places[at.file].append((at.line or 0, self.of[key]))

    def _unique(self, name: str) -> str:
        self._taken[name] += 1
        return name if self._taken[name] == 1 else f"{name}.{self._taken[name]}"

    def add_struck_row(self, scenario: Block, row: RowChange) -> str:
        """Return the anchor of a row as it was approved, which its table shows struck out."""
        anchor = self._unique(f"{self.of[scenario]}--was-{_slug(' '.join(row.before.values()))}")
        self._struck[id(row)] = anchor
        return anchor

    def link_to_change(self, change: Change) -> str:
        struck = (self._struck[id(row)] for row in change.rows if id(row) in self._struck)
        return next(struck, self.link(change.place))

    def link(self, at: Place) -> str:
        """Return the anchor at or above a place; "" if the page does not show its file."""
        places = self._places.get(at.file, [(0, "")])
        after = bisect_right(places, at.line or 0, key=lambda place: place[0])
        _, anchor = places[after - 1]
        return anchor


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.casefold()))[:100] or "untitled"
