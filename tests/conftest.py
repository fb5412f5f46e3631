import pytest

from tests.tracing import no_tracing


@pytest.fixture
def untraced():
    with no_tracing():
        yield
