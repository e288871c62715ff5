"""Looking through an adventure at the table. The screen is shared, so secrets show only when asked for."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from votive.adventures.adventure import under
from votive.adventures.choices import section_id
from votive.adventures.outline import Section
from votive.adventures.paging import short_rows
from votive.console.dialogs import Question, ask_first
from votive.console.form_dialog import FormDialog
from votive.console.menus import IN_THE_MENU, Dialog, Menus
from votive.core.display import Hint, Menu, Row
from votive.core.language import tr
from votive.core.refusal import require


class ReviewRow(NamedTuple):
    row: Row
    choose: Callable[[], None] | None = None
    on_the_way: bool = False  # Tapping OK through the text stops here.


def review_for_the_gm(menus: Menus, name: str, approved: Callable[[], None]) -> None:
    show = partial(open_review, menus, name, approved)
    after_a_warning(menus, tr("The GM checks what the table will see"), show)


def after_a_warning(menus: Menus, title: str, then: Callable[[], None]) -> None:
    def show() -> None:
        below = menus.top
        then()
        if menus.top and menus.top is not below:
            menus.top.secret = True

    warning = Menu(title, (tr("Everyone can read this screen. Players, look away."),))
    menus.open(Question(menus, warning, show))


class TextDialog(Dialog):
    """Text with things to choose among it. OK goes on through the text, and past what would change it."""

    timeout, secret = 90.0, True

    def __init__(self, menus: Menus, title: str, lines: list[ReviewRow]) -> None:
        self._menus, self._title, self._lines = menus, title, lines
        self._cursor, self._tapped_at = 0, menus.double_tap.tapped_at

    @property
    def hints(self) -> tuple[Hint, ...]:
        ok = tr("choose") if self._lines[self._cursor].choose else tr("go on")
        return (Hint.tap("ok", ok), Hint.steps(tr("scroll")), Hint.tap("back", tr("go back")))

    def menu(self) -> Menu:
        return Menu(self._title, rows=tuple(line.row for line in self._lines), cursor=self._cursor)

    def move(self, steps: int) -> None:
        self._cursor = (self._cursor + steps) % len(self._lines)

    def tap(self, button: str) -> None:
        require(button == "ok", IN_THE_MENU)
        self._menus.double_tap.check_since(self._tapped_at)
        self._tapped_at = self._menus.double_tap.tapped_at
        if choose := self._lines[self._cursor].choose:
            choose()
        else:
            later = range(self._cursor + 1, len(self._lines))
            self._cursor = next((place for place in later if self._lines[place].on_the_way), self._cursor)


def open_review(menus: Menus, name: str, approved: Callable[[], None]) -> None:
    """All that the table will see, and then the row that approves it."""
    library = menus.table.adventures
    outline, review_id, _ = library.review(name)

    def close() -> None:
        for each in (secrets, dialog):
            menus.dismiss(each)

    def approve() -> None:
        close()
        library.approve(name, review_id)
        approved()

    def move(section: Section) -> None:
        close()
        library.move(name, section_id(section), not section.public)
        open_review(menus, name, approved)

    def delete(doomed: str) -> None:
        close()
        menus.open(FormDialog(menus, "delete-adventure", {"adventure": doomed}))

    def side(public: bool, row: str, question: str) -> Iterator[ReviewRow]:
        for section in outline.sections:
            if rows := section.table_rows if public else section.gm_rows:
                cut = short_rows(under(section.title, rows))
                yield from (ReviewRow(Row(*each), on_the_way=True) for each in cut)
            if section.movable and section.public == public:
                ask = partial(ask_first, menus, Menu(question, (section.title,)), partial(move, section))
                yield ReviewRow(Row(row), ask)

    hidden = list(side(False, tr("Show that to the table…"), tr("Show this to the table?")))
    secrets = TextDialog(menus, tr("For the GM"), hidden)
    lines = [
        ReviewRow(Row(tr("Title"), outline.title)),
        *side(True, tr("Keep that for the GM…"), tr("Keep this for the GM?")),
        *(ReviewRow(Row("", caution)) for caution in outline.cautions()),
        ReviewRow(Row(tr("This is right")), approve, on_the_way=True),
    ]
    if hidden:
        show = partial(after_a_warning, menus, tr("Show the GM's notes here?"), partial(menus.open, secrets))
        lines.append(ReviewRow(Row(tr("What only the GM will see…")), show))
    for other, entry in library.entries().items():
        if other != name and not entry.game and entry.title == outline.title:
            lines.append(
                ReviewRow(Row(tr("Replace “{name}” with this…", name=other)), partial(delete, other))
            )
    lines.append(ReviewRow(Row(tr("Delete it…")), partial(delete, name)))
    menus.open(dialog := TextDialog(menus, tr("What the table will see"), lines))
