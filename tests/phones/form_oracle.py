"""Forms are opened, the game moves, and they are sent. Each must make the move that it showed, or stop.

The oracle knows nothing of how forms are guarded. It plays the shown values on the game as it was when
they were shown, and compares whom the table is then told of, and where typed words land, with the real move.
"""

import random
import re
from collections import Counter
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tests.phones.form_users import Buttons, Page, seat_all
from votive.cli.game.actions import any_action, any_seat_change, any_value
from votive.core import roster
from votive.core.action import TABLE, Action, player
from votive.core.move import Situation
from votive.core.refusal import Refusal

SEATS = ("GM", "Ann", "Bo", "Di")
ON_THE_ROLL = {
    "burn",
    "brink",
    "accept",
    "martyr",
    "seize",
    "hand-over",
    "reassign",
    "reroll",
    "luck",
    "absorb",
}
FACE = 2
WORDS = "typed words"


class Moment:
    """The game as it stands, kept so that a move can later be played on it."""

    def __init__(self, rig):
        table, wall = rig.table, rig.clock.wall()
        self.game, self.state, self.notes, *_ = table.record()
        story, self.people = table.story, roster.of(self.state)
        self.situation = Situation(
            self.state,
            self.notes,
            now=wall,
            real_dice=table.settings.real_dice,
            story=lambda: story,
        )
        facts = table.facts()
        self.things = {*facts.get("foes", ()), *facts.get("tasks", ())}

    def named_in(self, words):
        names = (*self.people.everyone, "GM", *self.things)
        return {self.people.id_of(name) for name in names if re.search(rf"\b{re.escape(name)}\b", words)}

    def told_of(self, told):
        return self.named_in(" ".join(f"{each.who} {each.text}" for each in told))

    @property
    def in_the_roll(self):
        return self.named_in(repr(self.state.roll))

    def written(self, notes, words):
        return {key for key, text in notes.items() if text in words and text != self.notes.get(key)}


def judge(form, shown_args, then, now, table):
    """`form` showed these values `then`, and has just been played on the game as it stood `now`."""
    situation = replace(then.situation, actor=form.actor)
    try:
        meant = then.game.decide(situation, Action(form.verb, shown_args), lambda sides: FACE)
    except Refusal:
        return  # It showed that it could not be sent, and so promised nothing.
    after = table.record()
    words = [text for text in shown_args.values() if WORDS in str(text)]
    assert now.written(after.notes, words) <= then.written(meant.written, words), (
        f"{form.verb} wrote elsewhere"
    )
    if meant.events:
        now.things = then.things = now.things | then.things
        meant_for = then.told_of(then.game.told(meant.events, {}))
        went_to = now.told_of(
            now.game.told(msgspec.json.decode(after.moves[-1].body, type=list[now.game.all_events]), {})
        )
        # Many moves begin by accepting whatever roll is open.
        assert went_to - now.in_the_roll <= meant_for, f"{form.verb} touched someone else"
        assert meant_for - then.in_the_roll <= went_to, f"{form.verb} missed someone"
    if form.verb in ON_THE_ROLL:
        assert now.state.roll == then.state.roll
    if "offer" in shown_args:
        was, twist = (moment.state.twists[int(shown_args["offer"])] for moment in (then, now))
        assert (twist.to, twist.text) == (was.to, was.text)


def agree(values, others):
    """A field may appear, once there is something to choose in it."""
    return values | others == others | values


def any_answers(table, verb, actor, chance, documents):
    """Most fields are left as they start, since those are the ones that a move can swap."""
    answers, place = {}, 0
    while fields := table.offer(verb, answers, actor).fields[place:]:
        field, place = fields[0], place + 1
        if field.kind == "text" and not field.value:
            answers[field.key] = f"{WORDS} {chance.random():.6f}"
        elif field.thrown or field.kind == "document" or chance.random() < 0.2:
            answers[field.key] = any_value(field, chance, documents)
    return answers


def play(rig, seats, game, manner, rounds, opening=""):
    """Returns how often each verb's form was sent after the game had moved, and how often one stopped."""
    chance, table, dice, sent = random.Random(7), rig.table, rig.device.dice.queue, Counter()
    favourites, documents = manner.get("favourites", ()), manner.get("documents", ())

    def others_act(moves):
        for _ in range(moves):
            with suppress(Refusal):
                seating = chance.random() < 0.2
                table.do(
                    any_seat_change(table, chance)
                    if seating
                    else any_action(table, chance, favourites, documents)
                )

    for number in range(rounds):
        if number % 12 == 0 or opening:
            table.do(Action("new", {"game": game, "players": SEATS[1:], **manner.get("options", {})}))
            table.do(Action("set", {"real_dice": number % 48 == 12}))
            seat_all(seats)
        for line in filter(None, opening.split("; ")):
            if line.startswith("buy-"):  # Only a player's purchase waits for an answer.
                verb, *pairs = line.split()
                table.do(Action(verb, dict(pair.split("=") for pair in pairs), player("Ann")))
            else:
                rig.do(line)
        others_act(0 if opening else chance.randint(0, 5))
        phone = chance.choice([*seats.actors(), "GM", None])
        actor, then, opened = seats.seated(phone) if phone else TABLE, Moment(rig), []
        for verb in (verb.name for verb in then.game.all_verbs):
            with suppress(Refusal):
                answers = any_answers(table, verb, actor, chance, documents)
                args = {field.key: field.answer for field in table.offer(verb, answers, actor).fields}
                form = (
                    Page(rig, seats, phone, verb, **answers)
                    if phone
                    else Buttons(rig.device.context.menus, verb, **answers)
                )
                opened.append((form, args, form.look()))
        table.do(Action("remember", {"text": "Nothing else has changed."}))
        for form, _, values in opened:
            assert agree(values, form.look()), f"{form.verb} changed a value by itself"
            assert not form.stopped(), f"{form.verb} stopped for no reason"

        others_act(chance.randint(1, 3))
        chance.shuffle(opened)
        for form, args, values in opened:
            now, length = Moment(rig), table.moves_standing
            try:
                values_now = form.look()
                if form.stopped():
                    sent["stopped"] += 1
                    continue
                dice.clear()
                dice.extend([FACE] * 80)
                form.send()
            except Refusal:
                continue
            finally:
                dice.clear()
            assert agree(values, values_now), f"{form.verb} changed a value by itself"
            judge(form, args, then, now, table)
            sent[form.verb] += 1
            if table.moves_standing > length:
                table.do(Action("undo"))
    return sent
