"""Offering the speech model at the table, and fetching it while play goes on."""

import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from votive.background.child import Child
from votive.console.menus import DEVICE, Menus
from votive.core.display import Menu
from votive.core.language import Message, tr
from votive.core.part import Change, MenuEntry, Part
from votive.core.words import percent
from votive.features.context import Context
from votive.features.story.consent import Step, Then
from votive.speech import install, models
from votive.speech.transcriber import Transcriber

COMMAND: tuple[str, ...] = (sys.executable, "-P", "-m", "votive.speech.fetch")
READY = Message("The speech model is here. From now on, the words are written down too.")
FAILED = Message("The speech model could not be installed. Voices are kept, and their words can come later.")
CAUSES = {
    "offline": Message("Votive cannot reach the internet. Voices are kept, and their words can come later."),
    "full": Message("The disk has no room for the model. Voices are kept, and their words can come later."),
}


class ModelFetch(Part):
    def __init__(self, context: Context, transcriber: Transcriber, *, may_download: bool) -> None:
        self._context, self._transcriber, self.may_download = context, transcriber, may_download
        self._child: Child | None = None
        self._cause = FAILED
        self.progress = 0.0
        self.outcome: Message | None = None  # Of the latest try.

    def offer(self, then: Then) -> None:
        """Offer a missing model, unless a download was tried. `then` is called as the table goes on."""
        if self._wanted and not self._child and not self.outcome:
            self._ask(then)
        else:
            then()
            if models.lacks_a_wheel():
                self._context.say(tr(models.NO_WHEEL))

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._wanted:
            done = percent(Fraction(round(self.progress * 100), 100)) if self._child else ""
            yield MenuEntry(tr("Fetch the speech model…"), self._open, done, group=str(DEVICE))

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.process.wait()
            install.remove_leftovers()

    @property
    def _wanted(self) -> bool:
        return self.may_download and self._transcriber.unable == models.NO_MODEL

    def _open(self) -> None:
        menus = self._context.menus
        if self._child:
            menus.open(Progress(menus, self, menus.close))
        else:
            self._ask(menus.close)

    def _ask(self, then: Then) -> None:
        def rows() -> list[MenuEntry]:
            # Translators: MB is megabytes.
            size = tr("{size} MB", size=install.RELEASES[models.default_size()].megabytes)
            fetch = offer.way_out(tr("Fetch the model"), partial(self._start, then), size)
            return [fetch, offer.way_out(tr("Not now"), then)]

        lines = (
            tr("Votive can write down what you say, if it first downloads a speech model."),
            tr("The model runs on this device, so no sound leaves it."),
        )
        offer = Step(self._context.menus, rows, tr("Write the words down too?"), lines)
        self._context.menus.open(offer)

    def _start(self, then: Then) -> None:
        self.progress, self.outcome, self._cause = 0.0, None, FAILED
        self._child = Child(COMMAND, lambda child, line: self._context.put(partial(self._heard, line)))
        self._context.menus.open(Progress(self._context.menus, self, then))

    def _heard(self, line: float | str | None) -> None:
        if isinstance(line, str):
            self._cause = CAUSES.get(line, FAILED)
        elif line is not None:
            self.progress = max(self.progress, line)
        elif self._child:
            self._child = None
            self._transcriber.unable = models.why_not()
            self.outcome = self._cause if self._transcriber.unable else READY
            if not isinstance(self._context.menus.top, Progress):
                self._context.say(tr(self.outcome))
            self._context.announce(Change.VOICE)


class Progress(Step):
    """It stays when the download ends, so that a tap meant for it cannot answer the next question."""

    def __init__(self, menus: Menus, fetch: ModelFetch, then: Then) -> None:
        def rows() -> list[MenuEntry]:
            return [self.way_out(tr("Play on") if fetch.outcome else tr("Play on meanwhile"), then)]

        super().__init__(menus, rows)
        self._fetch = fetch

    def menu(self) -> Menu:
        menu = super().menu()
        if outcome := self._fetch.outcome:
            return replace(menu, title=tr("The speech model"), lines=(tr(outcome),))
        line = tr("There is no need to wait. Voices are kept, and get their words when it is here.")
        return replace(menu, title=tr("Fetching the speech model"), lines=(line,), level=self._fetch.progress)
