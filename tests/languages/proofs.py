"""Proofread a language on the smallest screen and phone: python -m tests.languages.proofs CODE FOLDER [GAME]

It plays a night of each game, saves contact sheets, and prints each word that is broken or cut off.
"""

import re
import shlex
import tempfile
from functools import partial
from io import BytesIO
from pathlib import Path

import click
import pygame
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.languages.nights import NIGHTS
from tests.languages.phones import NARROW, PhoneReader
from tests.languages.screens import SMALL, Proofreader
from tests.phones.browsers import FLAGS, Person
from tests.phones.rigs import Live
from tests.support import needs
from votive.chronicle import export
from votive.console.dialogs import PageDialog
from votive.console.form_dialog import FormDialog, fits_buttons
from votive.core.documents.entries import read_all
from votive.core.settings import LANGUAGES
from votive.features.phones.switch import HEADLESS
from votive.screen.picture import screenshot
from votive.table import adventure_copy

LATIN = {"A": "Marta", "B": "Tobias", "C": "Ines", "D": "Leo", "FOE": "Golem", "TEXT": "Lorem"}
CYRILLIC = {"A": "Марта", "B": "Борис", "C": "Зоя", "D": "Дима", "FOE": "Голем", "TEXT": "Фонарь"}
UNSHOWN = ("fix-", "tag", "skill", "card", "task", "away", "adjust", "accept-twist", "faint", "build")
SHOWN_FORMS = {"roll", "cards", "risk", "attack", "check", "foe", "build-skills", "play-as"}
SHEET = (1640, 1312)  # The most that a contact sheet measures.


class Proof:
    """One night. Menus, forms and pages that all games share are read in the night of Ten Candles."""

    def __init__(self, browser, live, monkeypatch, code, game, *, in_pseudo=False, pictures=False):
        self._browser, self._live, self._code, self._game = browser, live, code, game
        self._names = CYRILLIC if code == "ru" else LATIN
        self._in_pseudo, self._wants_pictures = in_pseudo, pictures
        self.screen = Proofreader(monkeypatch, in_pseudo=in_pseudo)
        self.screen.read.add(HEADLESS)
        self.phone = PhoneReader(in_pseudo=in_pseudo)
        self.screens, self.phones = [], []

    @property
    def faults(self):
        on_phones = (f"phone, {fault}" for fault in self.phone.faults)
        return sorted([*self.screen.faults, *on_phones])

    def play(self):
        self._live.call(self._begin)
        for line in NIGHTS[self._game].strip().splitlines():
            if line.strip() == "= phones":
                self._read_menus()
                self._read_phones()
            else:
                typed = re.sub("[A-Z]+", lambda found: self._names[found[0]], line.strip())
                self._live.call(partial(self._do, line=typed))
        snapshot = self._live.call(lambda rig: export.Snapshot(rig.table.record()))
        with self._browser.new_context(**NARROW) as context:
            page = context.new_page()
            page.set_content(b"".join(export.render(snapshot, "html")).decode())
            self._read_page(page, shown=True)

    def _do(self, rig, line, *, shown=True):
        rig.do(line)
        if not line.startswith("dice"):
            # The flat layout has no room for two long sentences of the pseudo-language beside the dice.
            arrangements = ("upright",) if self._in_pseudo else ("upright", "flat")
            self._read_screen(rig, arrangements, shown=shown and not line.startswith(UNSHOWN))

    def _read_screen(self, rig, arrangements=("upright",), *, shown):
        rig.do("show")
        self.screen.look(rig.display, arrangements)
        if shown and self._wants_pictures:
            self.screens.append(screenshot(rig.display, SMALL))

    def _begin(self, rig):
        """With the game's translated adventure, if it has one."""
        self._do(rig, f"set language={self._code}", shown=self._game == "ten-candles")
        entries = rig.table.adventures.entries().values()
        self.screen.read.update(entry.title for entry in entries)
        titles = [entry.title for entry in entries if entry.game == self._game and entry.translated_title]
        players = ",".join(self._names[each] for each in "ABCD")
        adventure = f"adventure={shlex.quote(titles[0])}" if titles else ""
        self._do(rig, f"new {self._game} players={players} {adventure}")
        if titles:
            self._do(rig, "skip")
            terms = rig.catalog[self._game].ready_made.character
            first, *_ = read_all(adventure_copy.of(rig.table.notes).characters, terms)
            self._do(rig, f"play-as who={self._names['A']} character={shlex.quote(first)}")

    def _read_menus(self):
        menus = self._live.rig.device.console.menus

        def read(rig, opening, shown):
            opening()
            self._read_screen(rig, shown=shown)
            menus.close()

        offers, pages = self._live.call(lambda rig: (rig.table.offers(), rig.table.pages()))
        self._live.call(partial(read, opening=self._live.rig.device.console.open_menu, shown=True))
        dialogs = [
            (FormDialog(menus, offer.verb, {}), offer.verb in SHOWN_FORMS)
            for offer in offers
            if self._reads(offer.verb) and fits_buttons(offer.fields)
        ]
        for page in pages:
            dialogs.append(
                (PageDialog(page.title, page.rows), page.kind == "odds" or page.owner == self._names["A"])
            )
        for dialog, shown in dialogs:
            self._live.call(partial(read, opening=partial(menus.open, dialog), shown=shown))

    def _reads(self, verb):
        own = self._live.rig.catalog[self._game].verbs
        return self._game == "ten-candles" or verb in (each.name for each in own)

    def _read_phones(self):
        seen = set()
        for seat in (self._names["A"], "GM"):
            phone = self._live.seat(seat)
            person = Person(self._browser, "about:blank", **NARROW)
            home = str(phone.http.base_url)
            person.context.add_cookies(
                [{"name": "votive", "value": phone.http.cookies["votive"], "url": home}]
            )
            person.page.goto(home)
            person.catch_up()
            for place in reversed(range(person.page.locator("nav button").count())):
                self._read_tab(person, place, seen, shown=place == 0 or (seat != "GM" and place in (2, 3)))
            assert person.faults == []
            person.context.close()

    def _read_tab(self, person, place, seen, *, shown):
        page = person.page
        page.locator("nav button").nth(place).dispatch_event("click")
        if page.locator("#look:not([hidden])").count():
            expect(page.locator("#look details").first).to_be_attached()
        self._read_page(page, shown=shown)
        state = page.evaluate("fetch('/state').then(reply => reply.json())")
        verbs = page.locator("[data-verb]:visible").evaluate_all("all => all.map(each => each.dataset.verb)")
        for offer in state["offers"]:
            wanted = offer["verb"] in verbs and self._reads(offer["verb"])
            if wanted and offer["asks"] and offer["verb"] not in seen:
                seen.add(offer["verb"])
                page.evaluate("async offer => (await import('/static/form.js')).openForm(offer)", offer)
                expect(page.locator("dialog :is(.field, .problem:not(:empty))").first).to_be_attached()
                self._read_page(page, shown=offer["verb"] in SHOWN_FORMS, whole=False)
        page.evaluate("document.querySelector('dialog').close()")

    def _read_page(self, page, *, shown, whole=True):
        self.phone.look(page)
        if shown and self._wants_pictures:
            picture = pygame.image.load(BytesIO(page.screenshot(full_page=whole)))
            self.phones.append(picture.subsurface(picture.get_rect().clip(0, 0, 320, SHEET[1])))


def save_sheets(pictures, stem):
    """In columns, each filled from the top."""
    sheets, left, top = [[]], 0, 0
    for picture in pictures:
        if top + picture.get_height() > SHEET[1]:
            left, top = left + picture.get_width() + 8, 0
        if left + picture.get_width() > SHEET[0]:
            sheets, left = [*sheets, []], 0
        sheets[-1].append((picture, picture.get_rect(left=left, top=top)))
        top += picture.get_height() + 8
    for number, places in enumerate(sheets, 1):
        sheet = pygame.Surface(places[0][1].unionall([area for _, area in places]).size)
        sheet.fill("grey30")
        sheet.blits(places)
        pygame.image.save(sheet, f"{stem}-{number}.png")


@click.command(help=__doc__)
@click.argument("code", type=click.Choice([*LANGUAGES]))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("games", nargs=-1, type=click.Choice([*NIGHTS]))
def main(code, folder, games):
    folder.mkdir(parents=True, exist_ok=True)
    faults = set()
    with sync_playwright() as playwright:
        expect.set_options(timeout=60_000)
        browser = playwright.chromium.launch(executable_path=needs.chromium("it lays out pages"), args=FLAGS)
        for game in games or NIGHTS:
            with (
                tempfile.TemporaryDirectory() as data,
                Live(data) as live,
                pytest.MonkeyPatch.context() as patch,
            ):
                proof = Proof(browser, live, patch, code, game, pictures=True)
                proof.play()
            save_sheets(proof.screens, folder / f"{game}-screen")
            save_sheets(proof.phones, folder / f"{game}-phone")
            for fault in sorted(set(proof.faults) - faults):
                click.echo(f"{game}: {fault}")
            faults.update(proof.faults)
    click.echo(f"Faults: {len(faults)}. The contact sheets are in {folder}.")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
