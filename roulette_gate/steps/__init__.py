"""In a checkout, makes steps/ importable as ``roulette_gate.steps``. A wheel has the real thing."""

from pathlib import Path

from ..modules import import_once

__path__ = [str(Path(__file__).resolve().parents[2] / "steps")]
import_once(Path(__path__[0]))
