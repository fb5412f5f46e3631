"""Refuse a run in which the name of a judged module gave another file, such as a stale install.

src/casino/table.py is judged, but casino.table is site-packages/casino/table.py  ->  refused
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from ..model.problems import GATE, Unusable
from ..paths import INSTALLED_LIBRARY, LIBRARY, OWN_PACKAGES
from .importing import Importer

_NEVER_JUDGED = {*OWN_PACKAGES, *sys.stdlib_module_names}


def refuse_imports_from_elsewhere(importer: Importer, shown: Callable[[Path], str]) -> None:
    for name, judged in importer.files_by_module_name().items():
        file = getattr(sys.modules.get(name), "__file__", None)
        if file is None or name.partition(".")[0] in _NEVER_JUDGED:
            continue
        if not importer.is_own(file) and os.path.realpath(file) != os.path.realpath(judged):
            raise Unusable(str(judged), None, _cause(name, shown(Path(file)), shown(judged)))


def refuse_an_earlier_built_in(solution: Path) -> None:
    """Call this before a team's pytest imports ``solution``. A step may hold the wrong code."""
    imported = getattr(sys.modules.get(LIBRARY.name), "__file__", None)
    if imported and Path(imported).parent == INSTALLED_LIBRARY != solution:
        cause = "`import roulette` gave the built-in library before yours could be loaded"
        raise Unusable(GATE, None, f"{cause}; put the plugin first in pytest_plugins")


def _cause(name: str, imported: str, judged: str) -> str:
    if imported == judged:
        cause = f"a copy of this file is judged, but `import {name}` gave {imported} itself"
        return f"{cause}; let Python's path find it, or add --in-place"
    cause = f"this file is judged, but `import {name}` gave {imported}"
    return f"{cause}; uninstall that one, or take its folder off Python's path"
