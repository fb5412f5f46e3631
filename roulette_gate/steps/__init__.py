"""In a clone, stands for the top-level steps/, which a wheel carries in this folder's place."""

from ..paths import STEPS

__path__ = [str(STEPS)]
