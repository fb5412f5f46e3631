"""The headings that the page puts the requirements under."""

import re
from collections import defaultdict

from ..model.specification import Requirement, Specification

_SUBJECTS = {
    "wheel": "The wheel, its bins and their outcomes",
    "builder": "The bets on the table",
    "bet": "Naming, placing and paying a bet",
}


def by_subject(spec: Specification) -> dict[str, list[Requirement]]:
    """Group by chapter, or else by the source up to its first colon or comma."""
    subjects = defaultdict(list)
    for requirement in spec.requirements.values():
        source = re.split("[:,]", requirement.source)[0]
        subjects[_SUBJECTS.get(requirement.chapter, source)].append(requirement)
    return subjects
