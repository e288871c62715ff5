"""Beginning a night, with one question to a page. Each opens over the last, so BACK goes back one.

The answers so far are passed from page to page, and take effect only when the night begins.
"""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from votive.adventures.adventure import Playable
from votive.adventures.paging import paged
from votive.console.dialogs import Answer, Choice
from votive.core.action import Action, Args, Field, Offer
from votive.core.language import tr
from votive.core.refusal import refuse_if
from votive.core.words import duration, listed, sentences
from votive.features import machine
from votive.features.adventure_review import review_for_the_gm
from votive.features.context import Context
from votive.features.night import introductions
from votive.features.night.who_is_playing import WhoIsPlaying
from votive.features.story.consent import Consent

TEASER_CHARACTERS = 130
LENGTHS = (120, 150, 180, 210, 240, 300)  # Minutes.


class Night(Struct, frozen=True):
    new: Args  # The fields of the command `new`.
    minutes: int = 0
    settings: Args = {}

    def setting(self, **more: object) -> "Night":
        return replace(self, settings={**self.settings, **more})


class Questions:
    def __init__(self, context: Context) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._last = dict(context.preferences.night)
        self._last_minutes = int(str(self._last.pop("minutes", 0)))
        self._players = context.preferences.group  # Going back does not lose the names that were typed.

    def begin(self) -> None:
        night = Night(self._last | {"players": self._players}, self._last_minutes)
        offer = self._table.offer("new", night.new)
        if not self._last or offer.outdated or offer.problem:
            self._ask_game()
            return
        afresh = tr("Choose the game, the players, the dice and the rest.")
        self._ask(
            tr("Begin a night"),
            Answer(tr("Same as last time"), self._summary(offer), partial(self._start, night)),
            Answer(tr("Something different"), afresh, self._ask_game),
        )

    def next_table(self) -> None:
        """Only the people and their voices are asked about, and no earlier name is suggested."""

        def chosen(players: tuple[str, ...]) -> None:
            refuse_if(self._table.offer("next-table", {"players": players}).problem)
            self._ask_voices(partial(start, players), said_no=False)

        def start(players: tuple[str, ...]) -> None:
            listen = self._table.settings.listen
            self._table.do(Action("next-table", {"players": players, "guided": True}))
            self._table.do(Action("set", {"listen": listen}))
            self._table.write_notes({introductions.NOTE: "yes"})

        self._menus.open(WhoIsPlaying(self._menus, self._table.offer("next-table", {}), chosen))

    def _ask_game(self) -> None:
        usual = self._last.get("game")
        answers = (
            Answer(game.title, str(game.about), partial(self._ask_adventure, game.id), game.id == usual)
            for game in self._context.games.values()
        )
        self._ask(tr("Which game?"), *answers)

    def _ask_adventure(self, game: str) -> None:
        entries = self._table.adventures.entries()
        fitting = [name for name, entry in entries.items() if entry.game in ("", game)]
        fitting.sort(key=lambda name: (not entries[name].game, not entries[name].translated_title))
        had_none = self._last.get("game") == game and not self._last.get("adventure")
        own_story = tr("The GM sets the scene, from a book or from their own notes.")
        self._ask(
            tr("Which adventure?"),
            *(self._adventure(game, name, entries[name]) for name in fitting),
            Answer(tr("A story of our own"), own_story, partial(self._ask_players, game, ""), had_none),
        )

    def _adventure(self, game: str, name: str, entry: Playable) -> Answer:
        choose = partial(self._ask_players, game, name)
        if name in self._table.adventures.unreviewed():
            about = tr("The GM first checks what the table will see of it.")
            return Answer(name, about, partial(review_for_the_gm, self._menus, name, choose))
        teaser = "".join(paged(entry.load().opening[:1], TEASER_CHARACTERS)[:1])
        return Answer(entry.translated_title or name, teaser, choose, name == self._last.get("adventure"))

    def _ask_players(self, game: str, adventure: str) -> None:
        new = {"game": game, "adventure": adventure}

        def chosen(players: tuple[str, ...]) -> None:
            self._players, offer = players, self._offer(new, players=players)
            refuse_if(offer.problem)
            self._ask_rules({**new, "players": players}, *filter(_is_a_rule, offer.fields))

        self._menus.open(WhoIsPlaying(self._menus, self._offer(new, players=self._players), chosen))

    def _ask_rules(self, new: Args, *fields: Field) -> None:
        """A game describes a choice by the remarks that its form makes of that choice alone."""
        if not fields:
            self._ask_length(new)
            return
        field, *later = fields
        remarks = {each: self._offer(new, **{field.key: each.value}).remarks for each in field.choices}
        common = set.intersection(*map(set, remarks.values()))
        answers = (
            Answer(
                each.label,
                sentences(*(remark for remark in remarks[each] if remark not in common)),
                partial(self._ask_rules, {**new, field.key: each.value}, *later),
                each.value == field.value,
            )
            for each in field.choices
        )
        self._ask(tr("Which rules?") if field.key == "rules" else field.label, *answers)

    def _ask_length(self, new: Args) -> None:
        then = self._ask_burn_down if self._context.games[str(new["game"])].scene_lengths else self._ask_dice
        # If last night had a length, burn-down was chosen only to keep it.
        untimed = Night(new, settings={"burn_down": False} if self._last_minutes else {})

        def length(minutes: int) -> Answer:
            ends = datetime.fromtimestamp(self._context.clock.wall() + minutes * 60)
            hour = tr("That is until {time}.", time=f"{ends:%H:%M}") if machine.knows_the_time() else ""
            about, usual = sentences(tr("It includes the set-up."), hour), minutes == self._last_minutes
            return Answer(duration(minutes * 60), about, partial(then, Night(new, minutes)), usual)

        self._ask(
            tr("How long do you have?"),
            Answer(
                tr("As long as it takes"), tr("Nobody watches the clock."), partial(self._ask_dice, untimed)
            ),
            *map(length, LENGTHS),
        )

    def _ask_burn_down(self, night: Night) -> None:
        def chosen(burn_down: bool) -> None:
            self._ask_dice(night.setting(burn_down=burn_down))

        tell = tr("A few small words say how the night stands. Choose this with real candles.")
        burn = tr("It gutters for a minute, and then ends the scene. The night ends on time.")
        self._ask(
            tr("If you fall behind?"),
            Answer(tr("Only tell the GM"), tell, partial(chosen, False)),
            Answer(tr("Let a candle burn down"), burn, partial(chosen, True), self._table.settings.burn_down),
        )

    def _ask_dice(self, night: Night) -> None:
        def chosen(real_dice: bool) -> None:
            said_no = bool(self._last) and not self._table.settings.listen
            self._ask_voices(partial(self._start, night.setting(real_dice=real_dice)), said_no=said_no)

        ours = tr("They fall on the screen, and count themselves.")
        real = tr("You throw them, and tell Votive how they fell.")
        self._ask(
            tr("Whose dice?"),
            Answer(tr("Votive's dice"), ours, partial(chosen, False)),
            Answer(tr("Our own dice"), real, partial(chosen, True), self._table.settings.real_dice),
        )

    def _ask_voices(self, then: Callable[[], None], *, said_no: bool) -> None:
        if consent := self._context.find(Consent):
            consent.ask(then, said_no=said_no)
        else:
            then()

    def _start(self, night: Night) -> None:
        keys = {field.key for field in self._offer(night.new).fields}
        self._table.do(Action("new", {**night.new, **dict.fromkeys(keys & {"guided", "safety"}, True)}))
        self._table.do(Action("set", night.settings))
        self._table.write_notes({introductions.NOTE: "yes"})
        self._table.do(Action("finish-in", {"minutes": night.minutes}))
        preferences = self._context.preferences
        preferences.remember_night({**preferences.night, "minutes": night.minutes})

    def _summary(self, offer: Offer) -> str:
        settings = self._table.settings
        shown = (field for field in offer.fields if field.key in ("game", "adventure") or _is_a_rule(field))
        chosen = [each.label for field in shown for each in field.choices if each.value == field.value]
        return sentences(
            tr("{game}, with {names}.", game=", ".join(chosen), names=listed(self._players)),
            tr("You have {time}.", time=duration(self._last_minutes * 60)) if self._last_minutes else "",
            tr("You throw your own dice.") if settings.real_dice else "",
            tr("Voices are kept.") if settings.listen else tr("No voices are kept."),
        )

    def _offer(self, new: Args, **more: object) -> Offer:
        return self._table.offer("new", {**new, **more})

    def _ask(self, question: str, *answers: Answer) -> None:
        self._menus.open(Choice(self._menus, question, answers))


def _is_a_rule(field: Field) -> bool:
    return field.kind == "one_of" and not (field.rare or field.fixed or field.key == "game")
