"""The coverage that `make test` measures slows a test, and most tests add nothing to it."""

import os
from contextlib import contextmanager
from unittest.mock import patch

from coverage import Coverage


@contextmanager
def no_tracing():
    with patch.dict(os.environ):
        meter = os.environ.pop("COVERAGE_PROCESS_CONFIG", None) and Coverage.current()
        if meter:
            meter.stop()
        try:
            yield
        finally:
            if meter:
                meter.start()
