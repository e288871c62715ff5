"""Drawing what random play comes upon, on the screen, the OLED and the terminal."""

import msgspec

from votive.cli import plain_text
from votive.cli.game.bare_table import BareTable
from votive.cli.game.laws import BrokenLaw, law
from votive.console.dialogs import PageDialog
from votive.console.form_dialog import FormDialog
from votive.console.menus import Menus
from votive.core.action import Offer
from votive.core.display import Display
from votive.core.part import Part
from votive.features.oled import frame as oled
from votive.screen.drawing.paint import dark
from votive.screen.picture import Picture

SMALLEST = (480, 320)


class Drawing:
    """Each view is drawn once, and so is each page and each shape of each form."""

    def __init__(self) -> None:
        self.views: set[str] = set()
        self.pages: set[str] = set()
        self.forms: set[tuple[str, tuple[str, ...]]] = set()  # Each as its verb and its fields' keys.
        self._picture, self._surface = Picture(), dark(*SMALLEST)

    def draw(self, table: BareTable) -> None:
        view = table.view()
        if repr(view) not in self.views:
            self.views.add(repr(view))
            for interlude in (None, *view.interludes):
                self._draw(Display(view, selected=view.seats[0].name, interlude=interlude))
        for page in table.pages():
            if page.title not in self.pages:
                self.pages.add(page.title)
                self._draw(Display(view, menu=PageDialog(page.title, page.rows).menu()))
        for offer in table.offers():
            if (shape := (offer.verb, tuple(field.key for field in offer.fields))) not in self.forms:
                self.forms.add(shape)
                _phones_can_read(offer)
                law(offer.label in plain_text.explain(offer), f"The help for {offer.verb} lacks its label.")
                dialog = FormDialog(Menus(table, table.clock, Part()), offer.verb, {})
                self._draw(Display(view, menu=dialog.menu(), hints=dialog.hints))

    def _draw(self, display: Display) -> None:
        self._picture.show(display, 0)
        self._picture.draw(self._surface, 0)
        for height in (32, 64):
            oled.compose(display, height, 0, 0, 0)
        law(plain_text.table(display, buttons=True), "The terminal shows nothing.")


def _phones_can_read(offer: Offer) -> None:
    try:
        msgspec.json.decode(msgspec.json.encode(offer), type=Offer)
    except msgspec.ValidationError as error:
        raise BrokenLaw(
            f"The form of {offer.verb} is wrong: {error}. Labels and choices must be text."
        ) from None
