"""The plugin for a team's pytest. A wheel carries the files of steps/ here too."""

from ..paths import STEPS

if str(STEPS) not in __path__:  # in a clone, they lie at the top
    __path__.append(str(STEPS))
