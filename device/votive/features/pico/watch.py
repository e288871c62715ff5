"""Real candles. A flame that dies or is lit plays whichever verb the View's Lights name."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from votive.console.dialogs import Question
from votive.console.menus import DEVICE, Menus
from votive.core.action import Action
from votive.core.display import Menu
from votive.core.language import plural, tr
from votive.core.part import Change, MenuEntry, Part
from votive.core.view import LIGHTS
from votive.features.context import Context
from votive.features.pico.calibration import Calibration, CalibrationDialog, Levels

NOTE = "flames"
OUT_AFTER = 1.5  # Seconds of darkness. A guttering flame gets that long to recover.
LIT_AFTER = 0.5  # Longer than a match takes to pass by.
LONGEST_GAP = 0.25  # A longer gap between two readings counts as only this long.


class Flame:
    """What one sensor is believed to see."""

    def __init__(self) -> None:
        self.burning = False
        self._doubted: float | None = None  # For how long the sensor has said otherwise.

    def accept(self, seen: bool | None) -> None:
        self.burning, self._doubted = self.burning if seen is None else seen, None

    def watch(self, seen: bool | None, seconds: float) -> bool:
        """True when the flame has just gone out, or just been lit."""
        if seen in (None, self.burning):
            self._doubted = None
            return False
        self._doubted = 0.0 if self._doubted is None else self._doubted + seconds
        if self._doubted < (OUT_AFTER if self.burning else LIT_AFTER):
            return False
        self.accept(seen)
        return True


class Deaths(msgspec.Struct):
    """The note, by each sensor's place from 0."""

    left: dict[int, int] = {}  # How many candles its death left to the game.
    overruled: set[int] = set()  # The GM says that these burn, whatever their sensors see.

    def relit(self, place: int) -> bool:
        """Its sensor sees a flame again. True if that changes anything."""
        known = place in self.left or place in self.overruled
        self.left.pop(place, None)
        self.overruled.discard(place)
        return known

    def follow(self, lit: int, rewound: bool) -> bool:
        """Keep in step with a game that has `lit` candles. True if that changes anything."""
        stale = [place for place, left in self.left.items() if (lit > left) != (place in self.overruled)]
        for place in stale:
            if place not in self.overruled:  # Its death was undone, or corrected.
                self.overruled.add(place)
            elif rewound:  # Redone.
                self.overruled.remove(place)
            else:  # Some other candle has died instead.
                del self.left[place]
        return bool(stale)


class Flames(Part):
    """`read` takes the sensors' levels, and `step` acts on them."""

    def __init__(self, context: Context, calibration: Calibration) -> None:
        self._menus, self._table, self._calibration = context.menus, context.table, calibration
        self._put = context.put
        self._flames = [Flame() for _ in range(LIGHTS)]
        self._levels: Levels = ()
        self._watched_at: float | None = None  # None makes the next reading a baseline, with no event.
        self._died: list[int] = []  # Not yet dealt with.
        self._kindled = False
        self._asking: FlameQuestion | None = None
        self._mismatch = ""
        self._load()

    def on_change(self, change: Change) -> None:
        if change is Change.GAME:
            self._watched_at, self._died = None, []
            self._load()
        elif change.moves_the_game:
            self._follow_game(rewound=change is Change.REWIND)

    def menu_entries(self) -> Iterator[MenuEntry]:
        if self._levels:
            yield MenuEntry(tr("Calibrate the flames"), self._calibrate, group=str(DEVICE))
        if self._sensing:
            yield MenuEntry(tr("Stop watching the flames"), self._stop, group=str(DEVICE))

    def hardware_settings(self) -> tuple[str, ...]:
        return ("confirm_flames", "flicker")

    def read(self, levels: Levels, now: float) -> None:
        """Empty `levels` mean that the sensors are disconnected, not that the candles are out."""
        self._levels = levels
        page = self._menus.top
        if not self._sensing:
            self._watched_at = None
        else:
            self._look(now, locked=self._table.paused or isinstance(page, CalibrationDialog))
        if levels and isinstance(page, CalibrationDialog):
            page.read(levels)

    def step(self, now: float) -> None:
        table = self._table
        if self._watched_at is None or table.paused:
            self._died.clear()
            self._kindled = False
        self._answer_deaths()
        kindled, self._kindled = self._kindled, False
        lights = table.view().lights
        if kindled and lights.on_lit and self._burning >= lights.lit:
            table.do(Action(lights.on_lit))
        self._speak_of_mismatch()

    @property
    def _sensing(self) -> bool:
        return bool(self._levels and self._calibration.sensors)

    @property
    def _seen(self) -> int:
        return sum(flame.burning for flame in self._flames)

    @property
    def _burning(self) -> int:
        return self._seen + len(self._deaths.overruled)

    def _look(self, now: float, locked: bool) -> None:
        gap = None if locked or self._watched_at is None else min(LONGEST_GAP, now - self._watched_at)
        self._watched_at = None if locked else now
        for place, flame in enumerate(self._flames):
            seen = self._calibration.sensors[place].sees_flame(self._levels[place])
            if gap is None:
                flame.accept(seen)
            elif flame.watch(seen, gap):
                if flame.burning:
                    self._kindled = True
                else:
                    self._died.append(place)
                self._put(lambda: None)  # Wakes the loop, so that `step` comes at once.
            if flame.burning and self._deaths.relit(place):
                self._save()

    def _load(self) -> None:
        self._deaths = msgspec.json.decode(self._table.notes.get(NOTE, "{}"), type=Deaths)
        self._follow_game(rewound=True)

    def _follow_game(self, *, rewound: bool) -> None:
        if not self._table.practising and self._deaths.follow(self._table.view().lights.lit, rewound):
            self._save()

    def _save(self) -> None:
        self._table.write_notes({NOTE: msgspec.json.encode(self._deaths).decode()})

    def _costs_a_candle(self, place: int) -> bool:
        lights = self._table.view().lights
        return bool(lights.on_out) and not self._flames[place].burning and self._burning < lights.lit

    def _answer_deaths(self) -> None:
        while self._died and not self._table.settings.confirm_flames:
            self._darken(self._died.pop(0))
        self._died = list(filter(self._costs_a_candle, self._died))
        if self._asking and self._asking.place not in self._died:
            self._menus.dismiss(self._asking)
        if self._died and not self._asking:
            place = self._died[0]
            self._asking = FlameQuestion(self._menus, place, self._darken, self._overrule, self._asked)
            self._menus.open(self._asking)

    def _asked(self, place: int) -> None:
        self._asking, self._died = None, [other for other in self._died if other != place]

    def _darken(self, place: int) -> None:
        if self._costs_a_candle(place):
            self._table.do(Action(self._table.view().lights.on_out))
            self._deaths.left[place] = self._table.view().lights.lit
            self._save()

    def _overrule(self, place: int) -> None:
        self._deaths.overruled.add(place)
        self._save()

    def _speak_of_mismatch(self) -> None:
        table, lights = self._table, self._table.view().lights
        mismatch, standing = "", False
        if self._watched_at is not None and lights.on_out and not table.paused and not self._died:
            # Keep asking until the candles are out, unless only an overruled sensor causes the mismatch.
            mismatch, standing = _mismatch(self._burning, lights.lit), self._seen > lights.lit
        table.notices.request(mismatch if standing and not self._menus.top else "")
        if standing:
            self._mismatch = mismatch
        elif not table.notices.text and not self._menus.top:
            if mismatch and mismatch != self._mismatch:
                table.notices.say(mismatch)
            self._mismatch = mismatch

    def _calibrate(self) -> None:
        self._menus.open(CalibrationDialog(self._menus, self._calibration, lambda: self._levels))

    def _stop(self) -> None:
        def stop() -> None:
            self._menus.close()
            self._table.notices.say(tr("The flames are no longer watched."))
            self._calibration.change(())

        asking = Menu(tr("Stop watching the flames?"), (tr("To start again, calibrate them."),))
        self._menus.open(Question(self._menus, asking, stop))


class FlameQuestion(Question):
    """Only BACK overrules the sensor. Closed in any other way, it has decided nothing."""

    timeout = None

    def __init__(
        self,
        menus: Menus,
        place: int,
        yes: Callable[[int], None],
        no: Callable[[int], None],
        over: Callable[[int], None],
    ) -> None:
        asking = Menu(
            tr("Has candle {number} gone out?", number=place + 1), (tr("Its sensor sees no flame."),)
        )
        super().__init__(menus, asking, partial(yes, place))
        self.place, self._overrule, self._over = place, no, over

    def back(self) -> bool:
        self._overrule(self.place)
        return False

    def closed(self) -> None:
        self._over(self.place)


def _mismatch(burning: int, lit: int) -> str:
    if burning > lit:
        return plural(
            burning - lit,
            "Put out {count} candle, to leave {lit} burning.",
            "Put out {count} candles, to leave {lit} burning.",
            lit=lit,
        )
    if 0 < burning < lit:  # With none at all, tonight's candles are not real ones.
        return plural(
            lit,
            "The game has {count} candle, and the table {burning}. Relight, or darken from the menu.",
            "The game has {count} candles, and the table {burning}. Relight, or darken from the menu.",
            burning=burning,
        )
    return ""
