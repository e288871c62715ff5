"""Beginning a night, with one question to a page. Each opens over the last, so BACK goes back one."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from votive.adventures.adventure import Playable
from votive.adventures.paging import paged
from votive.console.dialogs import Answer, Choice
from votive.console.pickers import ListPicker
from votive.core.action import Action, Field, Offer
from votive.core.language import tr
from votive.core.refusal import refuse_if
from votive.core.words import duration, listed, sentences
from votive.features import machine
from votive.features.adventure_review import review_for_the_gm
from votive.features.context import Context
from votive.features.keepsake import Keepsake
from votive.features.night import introductions
from votive.features.story.consent import Consent

TEASER_CHARACTERS = 130
LENGTHS = (120, 150, 180, 210, 240, 300)  # Minutes.


class Questions:
    def __init__(self, context: Context) -> None:
        self._context, self._table, self._menus = context, context.table, context.menus
        self._last = dict(context.preferences.night)
        self._minutes = self._last_minutes = int(str(self._last.pop("minutes", 0)))
        self._answers: dict[str, object] = {}  # The fields of the command `new`.

    def begin(self) -> None:
        again = self._last | {"players": self._context.preferences.group}
        offer = self._table.offer("new", again)
        if not self._last or offer.outdated or offer.problem:
            self._ask_game()
            return
        afresh = tr("Choose the game, the players, the dice and the rest.")
        self._ask(
            tr("Begin a night"),
            Answer(tr("Same as last time"), self._summary(offer), partial(self._start, again)),
            Answer(tr("Something different"), afresh, self._ask_game),
        )

    def next_table(self) -> None:
        """Only the people and their voices are asked about, and no earlier name is suggested."""

        def chosen(players: tuple[str, ...]) -> None:
            refuse_if(self._table.offer("next-table", {"players": players}).problem)
            self._ask_voices(partial(start, players), said_no=False)

        def start(players: tuple[str, ...]) -> None:
            listen = self._table.settings.listen
            if keepsake := self._context.find(Keepsake):
                keepsake.save_quietly()
            self._table.do(Action("next-table", {"players": players, "guided": True}))
            self._table.do(Action("set", {"listen": listen}))
            self._table.write_notes({introductions.NOTE: "yes"})

        self._ask_who(self._table.offer("next-table", {}), chosen)

    def _ask_game(self) -> None:
        def chosen(game: str) -> None:
            self._answers = {"game": game}
            self._ask_adventure(game)

        answers = (
            Answer(game.title, str(game.about), partial(chosen, game.id), game.id == self._last.get("game"))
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
            *(self._adventure(name, entries[name]) for name in fitting),
            Answer(tr("A story of our own"), own_story, partial(self._ask_players, ""), had_none),
        )

    def _adventure(self, name: str, entry: Playable) -> Answer:
        choose = partial(self._ask_players, name)
        if name in self._table.adventures.unreviewed():
            about = tr("The GM first checks what the table will see of it.")
            return Answer(name, about, partial(review_for_the_gm, self._menus, name, choose))
        teaser = "".join(paged(entry.load().opening[:1], TEASER_CHARACTERS)[:1])
        return Answer(entry.translated_title or name, teaser, choose, name == self._last.get("adventure"))

    def _ask_players(self, adventure: str) -> None:
        def chosen(players: tuple[str, ...]) -> None:
            self._answers["players"] = players
            refuse_if(self._offer().problem)
            self._ask_rules([field for field in self._offer().fields if _is_a_rule(field)])

        self._answers["adventure"] = adventure
        seated = self._answers.get("players", self._context.preferences.group)
        self._ask_who(self._offer(players=seated), chosen)

    def _ask_who(self, offer: Offer, chosen: Callable[[tuple[str, ...]], None]) -> None:
        field = next(field for field in offer.fields if field.key == "players")
        how = tr("Go clockwise from the GM's left, and leave the GM out.")
        self._menus.open(ListPicker(self._menus, field, chosen, question=tr("Who is playing?"), lines=(how,)))

    def _ask_rules(self, fields: list[Field]) -> None:
        """A game describes a choice by the remarks that its form makes of that choice alone."""
        if not fields:
            self._ask_length()
            return
        field, *later = fields

        def chosen(value: str) -> None:
            self._answers[field.key] = value
            self._ask_rules(later)

        remarks = {each: self._offer(**{field.key: each.value}).remarks for each in field.choices}
        common = set.intersection(*map(set, remarks.values()))
        answers = (
            Answer(
                each.label,
                sentences(*(remark for remark in remarks[each] if remark not in common)),
                partial(chosen, each.value),
                each.value == field.value,
            )
            for each in field.choices
        )
        self._ask(tr("Which rules?") if field.key == "rules" else field.label, *answers)

    def _ask_length(self) -> None:
        def chosen(minutes: int) -> None:
            self._minutes = minutes
            if not minutes and self._last_minutes:
                self._table.do(Action("set", {"burn_down": False}))  # It was chosen only to keep that time.
            if minutes and self._context.games[str(self._answers["game"])].scene_lengths:
                self._ask_burn_down()
            else:
                self._ask_dice()

        def about(minutes: int) -> str:
            ends = datetime.fromtimestamp(self._context.clock.wall() + minutes * 60)
            hour = tr("That is until {time}.", time=f"{ends:%H:%M}") if machine.knows_the_time() else ""
            return sentences(tr("It includes the set-up."), hour)

        self._ask(
            tr("How long do you have?"),
            Answer(tr("As long as it takes"), tr("Nobody watches the clock."), partial(chosen, 0)),
            *(
                Answer(duration(each * 60), about(each), partial(chosen, each), each == self._minutes)
                for each in LENGTHS
            ),
        )

    def _ask_burn_down(self) -> None:
        def chosen(burn_down: bool) -> None:
            self._table.do(Action("set", {"burn_down": burn_down}))
            self._ask_dice()

        tell = tr("A few small words say how the night stands. Choose this with real candles.")
        burn = tr("It gutters for a minute, and then ends the scene. The night ends on time.")
        self._ask(
            tr("If you fall behind?"),
            Answer(tr("Only tell the GM"), tell, partial(chosen, False)),
            Answer(tr("Let a candle burn down"), burn, partial(chosen, True), self._table.settings.burn_down),
        )

    def _ask_dice(self) -> None:
        def chosen(real_dice: bool) -> None:
            self._table.do(Action("set", {"real_dice": real_dice}))
            said_no = bool(self._last) and not self._table.settings.listen
            self._ask_voices(partial(self._start, self._answers), said_no=said_no)

        real = tr("You throw them, and tell Votive how they fell.")
        self._ask(
            tr("Whose dice?"),
            Answer(
                tr("Votive's dice"),
                tr("They fall on the screen, and count themselves."),
                partial(chosen, False),
            ),
            Answer(tr("Our own dice"), real, partial(chosen, True), self._table.settings.real_dice),
        )

    def _ask_voices(self, then: Callable[[], None], *, said_no: bool) -> None:
        if consent := self._context.find(Consent):
            consent.ask(then, said_no=said_no)
        else:
            then()

    def _start(self, answers: dict[str, object]) -> None:
        keys = {field.key for field in self._table.offer("new", answers).fields}
        self._table.do(Action("new", answers | dict.fromkeys(keys & {"guided", "safety"}, True)))
        self._table.write_notes({introductions.NOTE: "yes"})
        self._table.do(Action("finish-in", {"minutes": self._minutes}))
        preferences = self._context.preferences
        preferences.remember_night({**preferences.night, "minutes": self._minutes})

    def _summary(self, offer: Offer) -> str:
        settings = self._table.settings
        shown = (field for field in offer.fields if field.key in ("game", "adventure") or _is_a_rule(field))
        chosen = [each.label for field in shown for each in field.choices if each.value == field.value]
        return sentences(
            tr(
                "{game}, with {names}.", game=", ".join(chosen), names=listed(self._context.preferences.group)
            ),
            tr("You have {time}.", time=duration(self._minutes * 60)) if self._minutes else "",
            tr("You throw your own dice.") if settings.real_dice else "",
            tr("Voices are kept.") if settings.listen else tr("No voices are kept."),
        )

    def _offer(self, **more: object) -> Offer:
        return self._table.offer("new", self._answers | more)

    def _ask(self, question: str, *answers: Answer) -> None:
        self._menus.open(Choice(self._menus, question, answers))


def _is_a_rule(field: Field) -> bool:
    return field.kind == "one_of" and not (field.rare or field.fixed or field.key == "game")
