"""Saying a public text in place of spelling it. Only the words are kept."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from votive.console.menus import Dialog, TextBox
from votive.core.buttons import TALK
from votive.core.display import Display, Hint, Menu
from votive.core.language import plural, tr
from votive.features.context import Context
from votive.features.story.listening import Purpose
from votive.features.story.recorder import Recorder
from votive.features.story.words import job_for
from votive.speech.transcriber import Transcriber

FEW_WORDS = 4  # So few are a name or a title, which wants no full stop.


class Dictation:
    def __init__(self, context: Context, recorder: Recorder, transcriber: Transcriber) -> None:
        self._context, self._menus = context, context.menus
        self._recorder, self._transcriber = recorder, transcriber

    def for_button(self, button: str) -> Purpose | None:
        dialog = self._menus.top
        box = dialog.text_box if dialog and button in ("burn", TALK) else None
        if dialog is None or box is None or box.secret or self._transcriber.unable:
            return None
        # Translators: The microphone is recording.
        return Purpose(tr("Listening…"), partial(self._let_go, dialog, box), dictation=True)

    def invite(self, display: Display) -> Display:
        # Translators: A button's hint: speak a text in place of spelling it.
        return replace(display, hints=(Hint.speaking("burn", tr("say it")), *display.hints))

    def _let_go(self, under: Dialog, box: TextBox) -> None:
        def heard(sound: bytes) -> None:
            if sound and self._menus.top is waiting:
                job = job_for(name, lambda: sound, self._context.table)
                self._transcriber.ask(job, partial(self._written, waiting, box), urgent=True)
            else:
                self._menus.dismiss(waiting)

        name = self._recorder.keep(heard)
        waiting = Waiting(box.label, partial(self._transcriber.forget, name))
        if self._menus.top is under:
            self._menus.open(waiting)

    def _written(self, waiting: Dialog, box: TextBox, words: str) -> None:
        self._menus.dismiss(waiting)
        if not words:
            self._context.say(tr("Votive heard no words in that. Say it again."))
            return
        if len(words.split()) <= FEW_WORDS:
            words = words.removesuffix(".")
        box.fill(words[: box.most].strip())
        if len(words) > box.most:
            self._context.say(
                plural(
                    box.most,
                    "There is room for {count} character, so the end was cut off.",
                    "There is room for {count} characters, so the end was cut off.",
                )
            )


class Waiting(Dialog):
    timeout = 120.0

    def __init__(self, title: str, on_close: Callable[[], None]) -> None:
        self._title, self._on_close = title, on_close

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.tap("back", tr("never mind")),)

    def menu(self) -> Menu:
        # Translators: Speech is being turned into text.
        return Menu(self._title, (tr("Writing it down…"),))

    def closed(self) -> None:
        self._on_close()
