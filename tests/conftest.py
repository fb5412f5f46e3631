import pytest

from tests import dev_extra
from tests.tracing import no_tracing


@pytest.fixture
def untraced():
    with no_tracing():
        yield


def pytest_terminal_summary(terminalreporter):
    dev_extra.print_what_was_skipped(terminalreporter)
