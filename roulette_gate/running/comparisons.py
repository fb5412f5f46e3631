"""A pytest plugin that masks both sides of a failed comparison, before pytest shortens them."""

import os
from contextlib import suppress

import pytest

from .redaction import Redactor
from .secrets import secrets_in


class Comparisons:
    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor

    @pytest.hookimpl(tryfirst=True)
    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> list[str] | None:
        """pytest itself explains a comparison that has nothing to hide."""
        self._redactor.add_secrets(secrets_in(os.environ))
        with suppress(Exception):  # a repr may fail
            comparison = f"{left!r} {op} {right!r}"
            if self._redactor.whole_text(comparison) != comparison:
                return [self._redactor.text(comparison)]
        return None
