"""Reading the story at the table, scene by scene: playing a take, amending a line, erasing a voice."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from votive.console.dialogs import Question
from votive.console.form_dialog import FormDialog
from votive.console.menus import IN_THE_MENU, LOOK_UP, Dialog
from votive.core import story
from votive.core.display import Hint, Menu, Row
from votive.core.language import Message, tr
from votive.core.line import StoryLine
from votive.core.part import Intent, MenuEntry, Part
from votive.core.refusal import Refusal, require
from votive.core.words import minutes
from votive.features.context import Context
from votive.features.sound.player import Player


class StoryPage(Part):
    def __init__(self, context: Context, player: Player) -> None:
        self._context, self._player = context, player

    def menu_entries(self) -> Iterator[MenuEntry]:
        table = self._context.table
        if table.story:
            for group in (LOOK_UP,) if table.view().stage == "dark" else (LOOK_UP, ""):
                yield MenuEntry(story.title(table.story), self._open, group=group, first=True)

    def _open(self) -> None:
        self._context.menus.open(Reader(self._context, self._player))


class Reader(Dialog):
    """It opens on the latest line."""

    timeout = 180.0

    def __init__(self, context: Context, player: Player) -> None:
        self._table, self._menus, self._player = context.table, context.menus, player
        self._cursor = len(self._table.story) - 1
        self._played = ""  # The key of the line whose voice was started last.

    @property
    def hints(self) -> tuple[Hint, ...]:
        line = self._line
        play = Hint.tap("ok", tr("stop") if self._playing(line) else tr(Message("play", "a recording")))
        rest = (Hint.steps(tr("move")), Hint.tap("back", tr("go back")), Hint.tap("roll", tr("amend")))
        return (play, *rest, Hint.held("burn", tr("erase"))) if line.voice else rest

    def menu(self) -> Menu:
        rows: list[Row] = []
        cursor, chosen = 0, self._line
        for heading, lines in groupby(self._table.story, lambda line: line.heading):
            rows += [Row(heading, kind="heading")] if heading else []
            for line in lines:
                cursor = len(rows) if line is chosen else cursor
                rows.append(self._row(line))
        return Menu(story.title(self._table.story), rows=tuple(rows), cursor=cursor)

    def claim(self, button: str, held: bool) -> Intent | None:
        if (button, held) != ("burn", True) or not self._line.voice:
            return None
        warning = tr("The words that were written by ear go with it, and neither can be brought back.")
        stays = [tr("The line stays.")] if self._line.kind == "truth" else []
        asking = Menu(tr("Erase this voice?"), (warning, *stays))
        question = Question(self._menus, asking, partial(self._erase, self._line))
        return Intent(tr("erase the voice"), partial(self._menus.open, question))

    def move(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % len(self._table.story)

    def tap(self, button: str) -> None:
        line = self._line
        require(button in ("ok", "roll"), IN_THE_MENU)
        if button == "roll":
            self._menus.open(FormDialog(self._menus, "amend", {"line": str(line.number)}, focus="text"))
        elif self._playing(line):
            self._player.stop()
        elif line.voice:
            self._player.play(self._table.recordings, [line.voice])
            self._played = line.key
        else:
            raise Refusal(tr("That line has no voice to play."))

    def closed(self) -> None:
        self._player.stop()

    @property
    def _line(self) -> StoryLine:
        lines = self._table.story
        require(lines, tr("The story has no lines now."))
        self._cursor = min(self._cursor, len(lines) - 1)
        return lines[self._cursor]

    def _playing(self, line: StoryLine) -> bool:
        return self._player.playing and line.key == self._played

    def _row(self, line: StoryLine) -> Row:
        length = minutes(max(1, line.voice_seconds or 0)) if line.voice else ""
        notes = (
            tr("Truth {number}", number=line.truth) if line.truth else "",
            story.speaker(line.who),
            _fate(line),
            # Translators: This line's recording is being played.
            tr("Playing") if self._playing(line) else length,
            # Translators: The words were written down by speech to text.
            tr("By ear") if line.by_ear else "",
        )
        words = line.words or (tr("Kept as a voice.") if line.voice else tr("Spoken aloud."))
        return Row(words, " · ".join(filter(None, notes)), "quote" if line.stands else "struck")

    def _erase(self, line: StoryLine) -> None:
        self._player.stop()
        self._table.erase(line.voice)
        self._table.notices.say(tr("The voice is erased."))


def _fate(line: StoryLine) -> str:
    if line.struck:
        # Translators: Of a line of the story that the GM has struck out.
        return tr("Struck")
    return tr("Replaced by truth {number}", number=line.replaced_by) if line.replaced_by else ""
