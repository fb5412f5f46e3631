import pytest

from roulette import errors, validation


@pytest.mark.parametrize("name", ["whole_number", "positive_number"])
def test_the_validators_can_still_be_imported_from_errors(name):
    assert getattr(errors, name) is getattr(validation, name)


def test_other_names_are_missing():
    with pytest.raises(AttributeError, match=r"^module 'roulette\.errors' has no attribute 'x'$"):
        _ = errors.x
