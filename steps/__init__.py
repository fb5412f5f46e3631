"""The sentences that features may use, bound to the library's public API."""

import pytest

SUBJECTS = [f"{__name__}.{subject}_steps" for subject in ("wheel", "table", "bet", "name", "code")]
"""The modules of step definitions, in the order that ``roulette-gate --steps`` lists them."""

pytest.register_assert_rewrite(*SUBJECTS)
