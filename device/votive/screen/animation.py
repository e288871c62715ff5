"""A Scene as it looks at one moment: what is tumbling, burning, or fading in and out."""

import math
from collections.abc import Sequence

from pygame import Rect

from votive.core.display import Display
from votive.core.view import LIGHTS, Colour, Told
from votive.screen import drift, reading
from votive.screen.art import air, candles, card, emblems, flame, tray
from votive.screen.drawing.canvas import Art, Canvas, art
from votive.screen.drawing.marks import draw_marks
from votive.screen.drawing.paint import BLOOD, clamp, ease, glow, shade, stepped
from votive.screen.scene import Scene
from votive.screen.seats import Place
from votive.screen.timeline import Timeline

_PULSE_SECONDS = 1.4
_VERDICT_SECONDS, _LINE_SECONDS, _CUT_SECONDS = 0.35, 0.7, 0.5
_LATER = 1e12  # A time by which every animation is over.


class Painter:
    """Paints one frame."""

    def __init__(
        self, canvas: Canvas, display: Display, scene: Scene, timeline: Timeline, now: float
    ) -> None:
        self._canvas, self._ink = canvas, canvas.dimmer(ink_level(display))
        self._display, self._scene, self._timeline = display, scene, timeline
        self._now, self._time = now, time_of(display, now)
        self._cues = timeline.cues(self._time)
        # How much shows of the words and dice. They are gone before the lantern's own words come.
        self._opacity = (1 - timeline.quiet.level(now)) * (1 - ease(timeline.lantern.level(now), 0, 0.5))

    def draw(self, flames_at: float) -> None:
        """`flames_at` is the time for the flames and the air, which may lag behind the rest."""
        canvas, display, scene = self._canvas, self._display, self._scene
        flicker = 0 if display.settings.reduced_motion else flames_at
        burns = (each for each in self._cues if each[0].cue == "burn" and each[1] < card.BURN_SECONDS)
        burning = None if display.menu or display.interlude else next(burns, None)
        self._candles(flicker)
        if burning:
            canvas.fade(card.shadow(burning[1]))
        if display.interlude and scene.emblem:
            age = self._time - self._timeline.interlude_at
            emblems.draw(canvas, display.interlude.kind, scene.emblem, age, flicker)
        self._dice()
        self._words(burning)
        draw_hold(self._ink, display, scene, display.view.mood.accent, self._now)
        if burning:
            self._card(*burning)

    def _candles(self, flicker: float) -> None:
        display, scene, timeline, view = self._display, self._scene, self._timeline, self._display.view
        kind, shown_for = display.interlude and display.interlude.kind, self._time - timeline.interlude_at
        before, age = timeline.lit_before, self._time - timeline.lit_at
        if kind == "last-candle":  # It is seen alight before it dies.
            before, age = 1, shown_for - 2 * _CUT_SECONDS
        elif kind == "death" and any(each.kind == "last-candle" for each in view.interludes):
            before, age = 1, 0  # Its own moment is still to come.
        flare = any(told.cue in ("truth", "scene") for told, _ in self._cues)
        change = candles.Change(before if age < flame.SMOKE_SECONDS else view.lights.lit, age, flare)
        behind = self._canvas.dimmer(scene.candlelight)
        candles.draw(behind, scene.stands, display, flicker, change)
        if view.mood.air != "still":
            taken = [*(stand.outline for stand in scene.stands), *scene.written_on(behind.size)]
            air.draw(behind, scene.sky, view.mood, flicker, taken)
        if kind and kind != "ritual" and not scene.lying:  # The candles have moved, so dip to black.
            self._canvas.fade(ease(shown_for, -0.1, _CUT_SECONDS))

    def _dice(self) -> None:
        spots = self._scene.spots
        ages = (self._timeline.dice_age(self._time), self._timeline.verdict_age(self._time))

        def paint() -> None:
            least = 0.5 if any(spot.die.face for spot in spots) else 0.0  # An open roll stays in sight.
            if level := least + (1 - least) * stepped(self._opacity, 8):
                tray.draw(self._ink.dimmer(level), spots, *ages)

        settled = tray.is_settled(*ages)
        self._ink.layer("dice", (spots, self._opacity, None if settled else ages), paint, all_at_once=settled)

    def _words(self, burning: tuple[Told, float] | None) -> None:
        ink, scene, timeline, opacity = self._ink, self._scene, self._timeline, self._opacity
        if self._display.interlude:
            news = ease(self._time - timeline.line_at, 0, _LINE_SECONDS)
        else:
            news = ease(timeline.verdict_age(self._time), 0, _VERDICT_SECONDS)
        truth = stepped(drift.opacity(*timeline.drift_ages(self._time)), 12)
        pulses = [_pulse(place, self._display.view.mood.accent, self._cues) for place in scene.places]
        covered = self._covered_by(burning[0]) if burning else None
        uncovered = card.uncovered(burning[1]) if burning else 1

        def paint() -> None:
            for place, pulse in zip(scene.places, pulses, strict=True):
                if pulse:
                    ink.turned(place.facing).shine(pulse, place.area.center)
                draw_marks(ink, place.marks, opacity * (uncovered if place is covered else 1))
            draw_marks(ink, scene.news, opacity * news)
            draw_marks(ink, scene.words, opacity)
            draw_marks(ink, scene.truth, truth)
            draw_marks(ink, scene.warning)

        ink.layer("words", (scene, opacity, news, truth, pulses, covered, uncovered), paint)

    def _covered_by(self, burn: Told) -> Place | None:
        """Lying flat, a card burns on its owner's seat, where it hides neither dice nor verdict."""
        owners = (place for place in self._scene.places if place.seat.name == burn.who)
        return next(owners, None) if self._scene.lying else None

    def _card(self, burn: Told, age: float) -> None:
        canvas, area, owner = self._canvas, self._scene.sky, self._covered_by(burn)
        if self._scene.lying:
            canvas = canvas.turned(owner.facing if owner else 0)
            side = min(canvas.size)
            area = Rect(0, 0, side, side * 0.26)
            area.midbottom = (owner.area.centerx if owner else canvas.size[0] // 2, canvas.size[1])
        hand = (each for seat in self._display.view.seats if seat.name == burn.who for each in seat.cards)
        written = next((each.text for each in hand if burn.shows and each.id == burn.shows), "")
        card.draw(canvas, area, written or burn.card, age)


def time_of(display: Display, now: float) -> float:
    """The time for animations. With reduced motion, each is over as soon as it begins."""
    return _LATER if display.settings.reduced_motion else now


def ink_level(display: Display) -> float:
    """Words and dice dim with the candles, but never past reading."""
    view = display.view
    if display.menu or display.interlude or view.stage == "setup" or view.lights.meaning:
        return 1.0
    return 0.74 + 0.26 * clamp(view.lights.lit / LIGHTS)


def draw_hold(canvas: Canvas, display: Display, scene: Scene, colour: Colour, now: float) -> None:
    """A fuse that burns along under the words."""
    if (holding := display.holding) and (track := scene.hold):
        done = clamp((now - holding.since) / max(holding.fires - holding.since, 0.001))
        burnt = Rect(track.left, track.top, round(track.width * done), track.height)
        for side in (canvas, canvas.turned(2)) if scene.lying else (canvas,):
            side.fill(shade(reading.LAMPLIGHT, 0.65) if display.lantern else shade(colour, 0.2), track)
            side.fill(colour, burnt)
            side.shine(art(glow, track.height * 14, track.height * 7, colour, 8), burnt.midright)


def _pulse(place: Place, accent: Colour, cues: Sequence[tuple[Told, float]]) -> Art | None:
    """A seat glows for a moment when something happens to it."""
    for told, age in reversed(cues):
        if told.who == place.seat.name and told.cue in ("gain", "harm", "death"):
            level = stepped(math.sin(math.pi * clamp(age / _PULSE_SECONDS) ** 0.6), 5)
            colour = accent if told.cue == "gain" else BLOOD
            return art(glow, *place.area.size, shade(colour, 0.6 * level), 1) if level else None
    return None
