"""An approval that settles a merge conflict must hold all that either side had signed.

The exception is a text that the sides give in two ways: there, either way will do.
"""

from dataclasses import replace

from .record import Record, Scenario


def still_binding(side: Record, other: Record, now: Record) -> Record:
    """Return ``side``, less each text that the features now have as ``other`` signed it."""
    requirements = {
        name: entry
        for name, entry in side.requirements.items()
        if name not in now.requirements or now.requirements[name] != other.requirements.get(name)
    }
    taken_from_other = _texts(now) & _texts(other) - _texts(side)
    reworded = {name for name, *_ in taken_from_other}
    scenarios = [scenario for scenario in side.scenarios if scenario.name not in reworded]
    return replace(side, requirements=requirements, scenarios=scenarios)


def _texts(record: Record) -> set[tuple[str, ...]]:
    return set(map(_text, record.scenarios))


def _text(scenario: Scenario) -> tuple[str, ...]:
    """Rows are left out, because those of both sides can be kept."""
    return scenario.name, scenario.rule, *scenario.claims, *scenario.steps
