"""Reading a game back as a guest saw it. Events and notes never come here, so no secret can."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from votive.chronicle import record
from votive.chronicle.record import Chapter, Character, Chart, Chronicle, Line, Point
from votive.core.language import tr
from votive.core.line import StoryLine
from votive.core.view import ABOUT, Card, Page, Seat, Told, View


class SeenMove(NamedTuple):
    """One move, and the public view after it."""

    at: int
    told: tuple[Told, ...]
    view: View


class ChronicleBuilder:
    """Takes down one move at a time, so that a long campaign's views are never all in memory."""

    def __init__(self, first: SeenMove, story: Iterable[StoryLine]) -> None:
        self._story = iter(story)
        self._first = self._last = first
        self._chapters = [Chapter(first.view.chapter, first.view.lights.lit, [])]
        self._scenes = [first.view.scene]  # One for each chapter.
        self._scene_titles: list[str] = []  # Of the latest chapter, which may hold several scenes.
        self._topics: dict[str, Line] = {}  # The latest line on each.
        self._rolls = 0
        self._seats: dict[str, Seat] = {}  # Everyone who has played, as they were last seen.
        self._fates: dict[str, str] = {}
        self._earlier_lives: list[Character] = []
        self._points: dict[tuple[str, str], list[Point]] = {}
        self.add(first)

    def add(self, move: SeenMove) -> None:
        view, self._last = move.view, move
        if view.scene != self._scenes[-1] and all(told.bookkeeping for told in move.told if not told.said):
            self._go_back_to(view.scene)
        turn = _page_turn(move.told) if self._opens_a_chapter(view) else None
        lines = self._lines(move)
        self._chapters[-1].lines.extend(chain.from_iterable(lines[:turn]))
        if turn is not None:
            opening = list(chain.from_iterable(lines[turn:]))
            self._chapters.append(
                Chapter(view.chapter, view.lights.lit, opening, ritual=view.stage == "ritual")
            )
            self._scenes.append(view.scene)
            self._scene_titles = []
        self._name_chapter(view.scene_title)
        self._rolls += sum(told.cue == "roll" for told in move.told)
        self._follow_the_cast(move)
        self._plot(view)

    def finish(self, game: str, pages: Iterable[Page], messages: Mapping[str, float]) -> Chronicle:
        view = self._last.view
        charts = [Chart(label, who, tuple(points)) for (who, label), points in self._points.items()]
        seated = {seat.name: place for place, seat in enumerate(view.seats)}
        charts.sort(key=lambda chart: seated.get(chart.who, len(seated)))
        left = (
            replace(seat, caption=tr("Left the game"))
            for name, seat in self._seats.items()
            if name not in seated
        )
        return Chronicle(
            game=game,
            title=view.title,
            began=_local(self._first.at),
            latest=_local(self._last.at),
            finished=view.stage == "dark",
            lights=view.lights.lit,
            rolls=self._rolls,
            players=(
                *(self._character(seat, messages.get(seat.name)) for seat in (*view.seats, *left)),
                *self._earlier_lives,
            ),
            others=tuple(self._character(seat, None) for seat in view.others),
            chapters=tuple(chapter for chapter in self._chapters if chapter.lines),
            charts=tuple([chart for chart in charts if not chart.who][:1] or charts),
            pages=tuple(record.Page(page.title, page.rows, page.kind) for page in pages),
        )

    def _opens_a_chapter(self, view: View) -> bool:
        """A round of truths opens no chapter before a scene that has begun already."""
        latest = self._chapters[-1]
        again = view.stage == "ritual" and not latest.ritual and view.scene and view.scene == self._scenes[-1]
        return view.chapter != latest.title and not again

    def _go_back_to(self, scene: str) -> None:
        """A correction has returned to an earlier scene, so that one never ended."""
        if scene not in self._scenes:
            return
        end = len(self._scenes) - self._scenes[::-1].index(scene)
        reopened, *since = self._chapters[end - 1 :]
        lines = chain(reopened.lines, *(chapter.lines for chapter in since))
        kept = [line for line in lines if not _ends_a_scene(line)]
        self._chapters[end - 1 :], self._scenes[end:] = [replace(reopened, lines=kept)], []
        self._scene_titles = [reopened.scene_title] if reopened.scene_title else []

    def _lines(self, move: SeenMove) -> list[list[Line]]:
        """For each of its Tolds: that one's line, and then any that were told of it."""
        lines: list[list[Line]] = [[] for _ in move.told]
        for place, told in enumerate(move.told):
            for topic in self._topics.keys() & told.retracts:
                self._retract(self._topics[topic])
            if told.text:
                line, beat = self._line(told, move), told.said.beat if told.said else None
                lines[place if beat is None else beat].append(line)
                self._topics |= dict.fromkeys(told.topics, line)
        return lines

    def _line(self, told: Told, move: SeenMove) -> Line:
        line = Line(
            _local(move.at),
            told.text,
            told.cue,
            told.who,
            _dice(told, move.view) if told.cue == "roll" or told.thrown else (),
            _burned(told, move.view) if told.card_id else None,
            _held(told.who, told.shows, move.view) if told.shows else None,
            told.bookkeeping,
            told.story,
            told.passing,
        )
        if told.said is None:
            return line
        return replace(_with_words(line, next(self._story)), of_a_beat=told.said.beat is not None)

    def _retract(self, gone: Line) -> None:
        for chapter in self._chapters if gone.story else ():
            chapter.lines[:] = [replace(line, story="") if line is gone else line for line in chapter.lines]

    def _follow_the_cast(self, move: SeenMove) -> None:
        recast = {told.who for told in move.told if told.cue == "kindle"}
        ending = any(told.cue == "death" and not told.who for told in move.told)
        for seat in move.view.seats:
            was = self._seats.get(seat.name, seat)
            renamed = seat.name in self._fates and was.character not in ("", seat.character)
            if renamed or (seat.name in recast and was.standing == "out"):
                self._earlier_lives.append(self._character(was, None))
                self._fates.pop(seat.name, None)
            if seat.standing == "in" and seat.name in self._fates:
                self._fates[seat.name] = ""  # They have been brought back.
            if ending and was.standing != "out" and not self._fates.get(seat.name):
                self._fates[seat.name] = tr(
                    "{name} lasts until the last light.", name=seat.character or seat.name
                )
            self._seats[seat.name] = seat
        self._fates |= {told.who: told.story or told.text for told in move.told if told.cue == "death"}

    def _name_chapter(self, title: str) -> None:
        if title and title not in self._scene_titles:
            self._scene_titles.append(title)
            self._chapters[-1] = replace(self._chapters[-1], scene_title=" · ".join(self._scene_titles))

    def _plot(self, view: View) -> None:
        owners = (("", view.meters), *((seat.name, seat.meters) for seat in view.seats))
        for who, meter in ((who, meters[0]) for who, meters in owners if meters):
            points = self._points.setdefault((who, meter.label), [])
            if points and points[-1].rolls == self._rolls:
                points.pop()
            if not points or (points[-1].value, points[-1].most) != (meter.value, meter.most):
                points.append(Point(self._rolls, meter.value, meter.most))

    def _character(self, seat: Seat, message: float | None) -> Character:
        return Character(
            seat.name,
            seat.character,
            seat.caption,
            seat.standing,
            "" if seat.standing == "in" else self._fates.get(seat.name, ""),
            tuple(record.Meter(meter.label, meter.value, meter.most) for meter in seat.meters),
            tuple(map(_card, seat.cards)),
            message and round(message, 1),
            next((card.text for card in seat.cards if card.id == ABOUT), ""),
        )


def worth_keeping(at_first: Sequence[Page], at_last: Sequence[Page]) -> list[Page]:
    """The pages that play has written on. Reference cards and tables of odds tell no story."""
    return [page for page in at_last if page not in at_first and page.kind == "record"]


def _page_turn(move: Sequence[Told]) -> int:
    """One move can close a chapter and open the next. This is how many of its Tolds close the old one."""
    for place, told in enumerate(move):
        if told.cue == "scene" or told.opens_chapter:
            return place
    closing = (place + 1 for place, told in enumerate(move) if told.text and told.cue not in ("", "story"))
    return max(closing, default=0)


def _ends_a_scene(line: Line) -> bool:
    """A candle going out, or the death that is everyone's."""
    return line.kind == "snuff" or (line.kind == "death" and not line.who)


def _with_words(line: Line, said: StoryLine) -> Line:
    return replace(
        line,
        number=said.number,
        words=said.words,
        struck=said.struck,
        by_ear=said.by_ear,
        voice_seconds=said.voice_seconds,
        truth=said.truth,
        replaces=said.replaces,
        replaced_by=said.replaced_by,
    )


def _burned(told: Told, view: View) -> record.Card:
    return _held(told.who, told.card_id, view) or _card(Card(told.card, spent=True))


def _held(who: str, card_id: str, view: View) -> record.Card | None:
    hand = (card for seat in view.seats if seat.name == who for card in seat.cards)
    return next((_card(card) for card in hand if card.id == card_id), None)


def _dice(told: Told, view: View) -> tuple[record.Die, ...]:
    """The dice as they lay on the table, with their roles; or else, if they were swept up, as thrown."""
    thrown = [(tally.sides, face) for tally in told.thrown for face in tally.faces]
    lying = Counter((die.sides, die.face) for die in view.dice if die.face)
    if lying and Counter(thrown) <= lying:
        return tuple(record.Die(die.sides, die.face, die.role, die.mark) for die in view.dice)
    return tuple(record.Die(sides, face) for sides, face in thrown)


def _card(card: Card) -> record.Card:
    return record.Card(card.title, card.text, card.spent, card.secret)


def _local(at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC).astimezone()
