"""Two users of a form, a page and the buttons, with no browser or server between."""

from itertools import count

import msgspec

from votive.console.form_dialog import FormDialog
from votive.core.action import TABLE
from votive.core.part import Change
from votive.features.phones.forms import Drafted, Forms, Sent


def as_json(value, shape):
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


class Page:
    """An open form on a phone. It sends what its user answered, and passes `shown` back unread."""

    ids = count()

    def __init__(self, rig, seats, phone, verb, **answers):
        self.forms, self.phone, self.verb, self.answers = Forms(rig.table, seats), phone, verb, answers
        self.actor, self.draft = seats.seated(phone), {"shown": None}
        self.look()

    def look(self):
        """Each field's value, with the label of what is chosen in it."""
        body = {"verb": self.verb, "args": self.answers, "shown": self.draft["shown"]}
        self.draft = as_json(self.forms.draft(self.phone, as_json(body, Drafted)), dict)
        values = {}
        for field in self.draft["fields"]:
            labels = {each["value"]: each["label"] for each in field["choices"] if field["kind"] == "one_of"}
            values[field["key"]] = field["value"], labels.get(str(field["value"]))
        return values

    def stopped(self):
        return " ".join(self.draft["changes"])

    def send(self):
        args = {each["key"]: "" if each["value"] is None else each["value"] for each in self.draft["fields"]}
        body = {key: self.draft[key] for key in ("verb", "shown", "revision")}
        self.forms.act(self.phone, as_json(body | {"args": args, "id": str(next(self.ids))}, Sent))


class Buttons:
    """An open form on the table's own screen."""

    actor = TABLE

    def __init__(self, menus, verb, **answers):
        self.menus, self.verb, self.dialog = menus, verb, FormDialog(menus, verb, answers)
        self.answers = answers

    def look(self):
        self.dialog.on_change(Change.MOVE)
        return {row.label: row.value for row in self.dialog.menu().rows}

    def stopped(self):
        return " ".join(self.dialog._changes)

    def send(self):
        if rows := self.dialog.menu().rows:
            self.dialog.point(len(rows) - 1)  # Past any real dice.
        try:
            self.dialog.tap("roll")
            if question := self.menus.top:
                question.tap("ok")
        finally:
            self.menus.close()


def seat_all(seats):
    for seat in seats.holders():
        seats.grant(seat, seat)
