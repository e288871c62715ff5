"""What the table's own screen shows of phones: the code to scan, and each ask for a seat."""

from functools import partial

from votive.console.dialogs import Question
from votive.console.menus import Dialog, Menus
from votive.core.action import GM
from votive.core.display import Hint, Menu
from votive.core.language import Message, tr
from votive.core.part import Part
from votive.core.refusal import require
from votive.features.phones.seating.asks import Ask
from votive.features.phones.seating.seats import Seats

JOIN = Message("Join by phone")
GLANCE = 1.0  # An OK sooner than this after a question opens was meant for the page before it.


class JoinCode(Dialog):
    timeout = 180.0
    grabs = True

    def __init__(self, menus: Menus, url: str, advice: Message, title: Message = JOIN) -> None:
        self._menus, self._url, self._advice, self._title = menus, url, advice, title

    @property
    def hints(self) -> tuple[Hint, ...]:
        return (Hint.any_button(tr("close")),)

    def menu(self) -> Menu:
        site, door, key = self._url.removeprefix("http://").rpartition("/join/")
        return Menu(tr(self._title), (tr(self._advice), site + door, key), qr=self._url)

    def tap(self, button: str) -> None:
        self._menus.dismiss(self)


class SeatQuestion(Question):
    """One ask, with the code that its phone shows."""

    def __init__(self, menus: Menus, seats: Seats, ask: Ask, glance: float) -> None:
        lines = [tr("Say yes only if their phone shows this code.")]
        if seats.holders().get(ask.seat):
            lines.append(tr("Another phone has this seat, and will lose it."))
        if ask.seat == GM.name:
            title = tr("Give the GM's seat to a phone?")
        else:
            title = tr("Give {name}'s seat to a phone?", name=ask.seat)
        asking = Menu(title, tuple(lines), banner=ask.code)
        super().__init__(menus, asking, partial(seats.answer, ask.code, True))
        self.ask, self.is_open, self.interrupted = ask, True, False
        self._seats, self._read_at = seats, menus.clock.now() + glance

    def tap(self, button: str) -> None:
        require(self._menus.clock.now() >= self._read_at, tr("Check the code first."))
        super().tap(button)

    def back(self) -> bool:
        self._seats.answer(self.ask.code, False)
        return False

    def closed(self) -> None:
        self.is_open, self.interrupted = False, self._menus.table.paused


class SeatQuestions(Part):
    """Puts the asks to the table one at a time, and never over a menu that someone is using."""

    def __init__(self, menus: Menus, seats: Seats, glance: float) -> None:
        self._menus, self._seats, self._glance = menus, seats, glance
        self._question: SeatQuestion | None = None
        self._left_to_the_gm: set[Ask] = set()

    def step(self, now: float) -> None:
        asks = self._seats.asks.values()
        if self._question and self._question.ask not in asks:
            self.close()
        if self._question and not self._question.is_open:
            question, self._question = self._question, None
            if self._seats.by_post:
                self._left_to_the_gm = {question.ask, *self._left_to_the_gm.intersection(asks)}
            elif not question.interrupted:
                self._seats.answer(question.ask.code, False)
        waiting = [ask for ask in asks if ask not in self._left_to_the_gm]
        if waiting and self._menus.may_ask and isinstance(self._menus.top, JoinCode | None):
            self._question = SeatQuestion(self._menus, self._seats, waiting[0], self._glance)
            self._menus.open(self._question)

    def close(self) -> None:
        if self._question:
            self._menus.dismiss(self._question)
        self._question = None
