"""The things that happen by themselves. Each plays an ordinary move, and an undone one starts over."""

import msgspec

from votive.console.console import Console
from votive.core.action import Action
from votive.core.part import Part
from votive.core.view import LIGHTS
from votive.table.history import History
from votive.table.table import Table

GUTTERING = 60.0  # A candle's warning, in seconds.
DYING_SHARE = 0.3  # Like real tea lights, all ten give out in the last part of the night.
SAVE_EVERY = 60.0
RETRY = 2.0
IDLE = 10.0


class Night(msgspec.Struct):
    """The `night` note."""

    luck: list[float]  # From 0 to 1 for each candle, by how many are lit when its turn comes.
    elapsed: float = 0.0
    not_before: float = 0.0


class BurnDown(Part):
    """Candles that die of age, for tables without real flames."""

    def __init__(self, table: Table, console: Console) -> None:
        self._table, self._console = table, console
        self._night: Night | None = None
        self._game, self._rewinds, self._lit = table.number, table.rewinds, 0
        self._since: float | None = None  # When `elapsed` was last brought up to date, while it runs.
        self._saved = 0.0

    def step(self, now: float) -> None:
        table = self._table
        if self._game != table.number:
            self._game, self._night, self._since = table.number, None, None
        if self._night and self._since is not None:
            self._night.elapsed += now - self._since
        lights = table.view().lights
        if not (table.settings.burn_down and lights.on_out and not table.paused):
            self._stop()
            return
        night = self._night = self._night or self._load()
        if table.rewinds != self._rewinds and lights.lit > self._lit:
            night.not_before = night.elapsed + GUTTERING + self._slot()
            self._save()
        elif self._since is None or lights.lit != self._lit:
            night.not_before = max(night.not_before, night.elapsed + GUTTERING)
        self._since, self._rewinds, self._lit = now, table.rewinds, lights.lit
        left = self._dies_at() - night.elapsed
        self._console.guttering = int(0 < left <= GUTTERING + 0.001)
        if left <= 0:
            night.not_before = night.elapsed + GUTTERING
            table.do(Action(lights.on_out))
            table.say("A candle has burned down.")
            self._lit = table.view().lights.lit
        if left <= 0 or night.elapsed - self._saved >= SAVE_EVERY:
            self._save()

    def next_deadline(self) -> float | None:
        if self._night is None or self._since is None:
            return None
        dies = self._dies_at()
        times = (dies - GUTTERING, dies, self._saved + SAVE_EVERY)
        return (
            self._since
            + min((at for at in times if at > self._night.elapsed), default=dies)
            - self._night.elapsed
        )

    def close(self) -> None:
        self._stop()

    def _slot(self) -> float:
        return self._table.settings.night_minutes * 60 * DYING_SHARE / LIGHTS

    def _dies_at(self) -> float:
        """Each candle has a slot of its own, counting back from the night's end."""
        assert self._night
        lit = max(1, self._lit)
        early = (lit - 1 + 0.8 * self._night.luck[lit - 1]) * self._slot()
        return max(self._table.settings.night_minutes * 60 - early, self._night.not_before)

    def _stop(self) -> None:
        if self._since is not None and self._game == self._table.number:
            self._save()
        self._since, self._console.guttering = None, 0

    def _load(self) -> Night:
        assert self._table.story
        if note := self._table.story.notes.get("night"):
            night = msgspec.json.decode(note, type=Night)
        else:
            chance = self._table.cup.chance("night")
            night = Night([round(chance.random(), 3) for _ in range(LIGHTS)])
        self._saved, self._lit = night.elapsed, LIGHTS
        return night

    def _save(self) -> None:
        assert self._night
        self._saved = self._night.elapsed
        self._table.write({"night": msgspec.json.encode(self._night).decode()})


class Deadline(msgspec.Struct, frozen=True, omit_defaults=True):
    """The `deadline` note."""

    key: str
    due: float
    left: float | None = None  # While it is stopped, the seconds that it still has.


class Deadlines(Part):
    """A View's Timer, kept by the wall clock so that it outlasts a restart."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._story: History | None = None
        self._rewinds = 0
        self._check_at: float | None = None

    def step(self, now: float) -> None:
        table, story, wall = self._table, self._table.story, self._table.clock.wall()
        self._check_at = None
        if story is None:
            return
        if story is not self._story:
            self._story, self._rewinds = story, story.rewinds
        deadline = _noted(story)
        if table.paused or table.practice:
            if deadline and deadline.left is None:
                self._note(Deadline(deadline.key, deadline.due, left=deadline.due - wall))
            return
        undone, self._rewinds = story.rewinds != self._rewinds, story.rewinds
        if (timer := table.view().timer) is None:
            self._note(None)
            return
        if deadline and deadline.left is not None:
            deadline = Deadline(deadline.key, wall + deadline.left)
        # One that is further off than its whole length means that the clock was set back.
        if undone or not deadline or deadline.key != timer.key or deadline.due > wall + timer.seconds + 1:
            deadline = Deadline(timer.key, wall + timer.seconds)
        self._note(deadline)
        if wall >= deadline.due - 0.001:
            table.do(Action(timer.verb))
        self._check_at = now + max(0.0, deadline.due - wall)

    def next_deadline(self) -> float | None:
        return self._check_at

    def _note(self, deadline: Deadline | None) -> None:
        if deadline != _noted(self._story):
            self._table.write({"deadline": msgspec.json.encode(deadline).decode() if deadline else ""})


def current_deadline(table: Table) -> Deadline | None:
    """When the View's Timer runs out, if it is running."""
    timer, deadline = table.view().timer, _noted(table.story)
    return deadline if timer and deadline and deadline.key == timer.key and deadline.left is None else None


def _noted(story: History | None) -> Deadline | None:
    note = story.notes.get("deadline") if story else None
    return msgspec.json.decode(note, type=Deadline) if note else None


class Upkeep(Part):
    """Catches up on writes that the disk refused, and checkpoints when the table is idle."""

    polls = True

    def __init__(self, table: Table) -> None:
        self._table = table
        self._version = table.version
        self._due: float | None = None

    def step(self, now: float) -> None:
        table = self._table
        behind = not (table.shelf.saved and table.memory.saved)
        if table.version != self._version:
            self._version, self._due = table.version, now + (RETRY if behind else IDLE)
        if self._due is None or now < self._due:
            return
        self._due = now + RETRY if behind else None
        if behind:
            table.shelf.tidy(keep=table.number)
            if not table.memory.saved:
                table.memory.save()
            if table.shelf.saved:
                table.changed()
        elif table.story and table.story.journal:
            table.story.journal.checkpoint()

    def next_deadline(self) -> float | None:
        return self._due
