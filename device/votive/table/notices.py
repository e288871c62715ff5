"""The one line in which the table says what is not part of the game."""

from votive.core.part import Change
from votive.table.announcer import Announcer
from votive.table.clock import Clock


class Notices:
    """A passing notice covers a report, and a report covers a request."""

    def __init__(self, clock: Clock, announcer: Announcer) -> None:
        self._clock, self._announcer = clock, announcer
        self._passing = self._report = self._request = ""
        self.text = ""  # Whichever of the three is on show.
        self.ends: float | None = None  # When the passing notice goes, if there is one.

    def say(self, text: str) -> None:
        """Show a sentence for long enough to be read by candlelight."""
        self._passing, self.ends = text, self._clock.now() + 4 + min(len(text), 200) / 20
        self._settle()

    def report(self, text: str) -> None:
        """Show a sentence until someone acts, since nobody may be looking yet."""
        self._passing, self.ends, self._report = "", None, text
        self._settle()

    def request(self, text: str) -> None:
        """Show a sentence whenever there is no other, until an empty one withdraws it."""
        self._request = text
        self._settle()

    def dismiss(self) -> None:
        """Someone has acted, so what was said has been read."""
        self.report("")

    def expire(self, now: float) -> None:
        if self.ends is not None and now >= self.ends:
            self.report(self._report)

    def _settle(self) -> None:
        before, self.text = self.text, self._passing or self._report or self._request
        if self.text != before:
            self._announcer.announce(Change.NOTICE)
