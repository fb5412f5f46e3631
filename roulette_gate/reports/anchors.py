"""Anchors made from names, so that a link survives edits elsewhere in the features."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from ..approval.change import Change
from ..problems import Place, Problem
from ..specification import Block, Feature, Requirement, Row, Specification

Placed = TypeVar("Placed", Problem, Change)


class Anchors:
    def __init__(self, spec: Specification) -> None:
        self.of: dict[object, str] = {}
        """The anchor of each requirement (by ID), feature, block, and row (with its feature)."""
        self._taken: Counter[str] = Counter()
        self._places: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._places[spec.register].append((0, "requirements"))
        for requirement in spec.requirements.values():
            self._add(requirement.id, f"req-{_slug(requirement.id)}", spec.register, requirement)
        for feature in spec.features:
            name = Path(feature.file).relative_to(spec.folder).with_suffix("")
            top = self._add(feature, f"feature-{_slug(str(name))}", feature.file, None)
            for block in feature.root.walk() if feature.root else ():
                self._add_block(feature, block, top)
        for places in self._places.values():
            places.sort(key=lambda place: place[0])
        self.problems = self.sort(spec.problems)
        """The problems in the features' text."""

    def sort(self, things: Iterable[Placed]) -> dict[str, list[Placed]]:
        """Sort things by the anchor that they lie under."""
        found = defaultdict(list)
        for thing in things:
            found[self.link(thing.place)].append(thing)
        return found

    def _add_block(self, feature: Feature, block: Block, top: str) -> None:
        if block.kind in ("rule", "background", "scenario"):
            kind = "" if block.kind == "scenario" else f"{block.kind} "
            anchor = self._add(block, f"{top}--{_slug(kind + block.name)}", feature.file, block)
            for row in (row for examples in block.children for row in examples.table[1:]):
                name = f"{anchor}--row-{_slug(' '.join(row.cells))}"
                self._add((feature, row.line), name, feature.file, row)

    def _add(self, key: object, name: str, file: str, at: Requirement | Block | Row | None) -> str:
        self._taken[name] += 1
        self.of[key] = name if self._taken[name] == 1 else f"{name}.{self._taken[name]}"
        self._places[file].append((at.line or 0 if at else 0, self.of[key]))
        return self.of[key]

    def link(self, at: Place) -> str:
        """Return the anchor at or above a place; "" if the page does not show its file."""
        places = self._places.get(at.file, [(0, "")])
        return places[bisect_right(places, at.line or 0, key=lambda place: place[0]) - 1][1]


def _slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.casefold()))[:100] or "untitled"
