"""The practice scene: a scratch game with scripted dice, which is never stored."""

from votive.core.form import Form
from votive.core.game import AnyGame, Lesson
from votive.core.refusal import require
from votive.table.dice_source import DiceSource
from votive.table.history import History


class Practice:
    def __init__(self, game: AnyGame, players: tuple[str, ...]) -> None:
        self.story = History(game)
        self.story.play(game.start(Form({}), players), {}, at=0)
        self._lessons = list(game.lessons)

    @property
    def lesson(self) -> Lesson:
        return self._lessons[0]

    def allow(self, verb: str) -> None:
        require(
            verb == self.lesson.verb,
            "Not yet: follow the line on the screen, or end the practice in the menu.",
        )

    def cup(self) -> DiceSource:
        cup = DiceSource()
        cup.queue += self.lesson.faces
        return cup

    def learn(self, verb: str) -> None:
        if verb == self.lesson.verb and self._lessons[1:]:
            del self._lessons[0]
