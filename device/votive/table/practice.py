"""The practice scene: a scratch game with scripted dice, which is never stored."""

import os

from votive.core.form import Form
from votive.core.game import AnyGame, Lesson
from votive.core.language import tr
from votive.core.refusal import require
from votive.storage.journal import Journal
from votive.table.dice_source import DiceSource
from votive.table.history import History


class Practice:
    def __init__(self, game: AnyGame, players: tuple[str, ...]) -> None:
        self.key = f"practice{os.urandom(4).hex()}"  # Tells it from every other, across restarts too.
        self.history = History(game, Journal())
        self.history.play(game.start(Form({}), players), {}, at=0)
        self._lessons = list(game.lessons)

    @property
    def lesson(self) -> Lesson:
        return self._lessons[0]

    def allow(self, verb: str) -> None:
        require(
            verb == self.lesson.verb,
            tr("Not yet: follow the line on the screen, or end the practice in the menu."),
        )

    def dice(self) -> DiceSource:
        return DiceSource(queue=self.lesson.faces)

    def learn(self, verb: str) -> None:
        if verb == self.lesson.verb and self._lessons[1:]:
            del self._lessons[0]
