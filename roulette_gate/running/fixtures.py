"""A pytest plugin that gives the steps the code that is judged. A team's fixtures come over it."""

import pytest

from roulette_bdd import game

from .recorder import Recorder
from .session import Session


class Fixtures:
    def __init__(self, session: Session, recorder: Recorder) -> None:
        self._session = session
        self._recorder = recorder

    @pytest.fixture(name="library")
    def library_fixture(self) -> object:
        return self._session.judged.library

    @pytest.fixture(name="game")
    def game_fixture(self, library: object) -> game.Game:
        judged = self._session.judged
        file = getattr(library, "__file__", None)
        if library is not judged.library and file not in judged.files():
            cause = "a step file's fixture `library` gives other code than the gate judges"
            self._recorder.refuse(f"{cause}; remove it, and name that code with --against")
        return self._recorder.running.game
