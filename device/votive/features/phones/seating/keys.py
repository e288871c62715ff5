"""Who may connect. Each company of players has its own key, cookies and GM, good for its own games only."""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NewType

from msgspec import Struct, field

from votive.core import roster
from votive.core.words import find
from votive.storage.folder import DataFolder

# One browser, known by a hash of its cookie, so that nothing stored can be sent back as a cookie.
Phone = NewType("Phone", str)

MOST_COMPANIES = 50
MOST_OWN_BROWSERS = 16


def random_word(length: int) -> str:
    """No letter of it can be mistaken for another, since someone may have to type it into a TV."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(length))


class Company(Struct):
    key: str = field(default_factory=partial(random_word, 16))
    signing: str = field(default_factory=partial(secrets.token_hex, 32))
    games: list[str] = []  # Their ids.
    names: list[str] = []  # Everyone who has played in them.
    gms: list[str] = []  # The browsers in the GM's seat, oldest first.
    invited: list[str] = []  # They fetched the GM's link but opened no page, as a chat's preview does.
    linked: list[str] = []  # Those of `gms` that came by the GM's link.


class Kept(Struct, omit_defaults=True):
    gm_key: str
    companies: list[Company] = []  # The one at the table is last.
    own_browsers: list[str] = []  # The menu opened these. In the GM's seat, they keep it for any company.
    # Before there were companies, the device had one of each of these.
    key: str = ""
    signing: str = ""
    gm: str = ""
    more_gms: list[str] = []


class Keys:
    def __init__(self, data: DataFolder, earlier_game: str = "") -> None:
        """`earlier_game` is the id of the open game, if that began before there were companies."""
        self._file = data.small_file("phones.json", Kept)
        kept = self._file.value or Kept(random_word(26))
        first = Company()
        if kept.key and earlier_game:
            gms = [kept.gm, *kept.more_gms] if kept.gm else []
            first = Company(kept.key, kept.signing, [earlier_game], gms=gms)
        self._kept = Kept(kept.gm_key, kept.companies or [first], kept.own_browsers)
        self.ticket = ""  # A key to the GM's seat that works once.
        if self._kept != self._file.value:
            self._save()

    @property
    def company(self) -> Company:
        return self._kept.companies[-1]

    @property
    def gm_key(self) -> str:
        return self._kept.gm_key

    def new_ticket(self) -> str:
        self.ticket = random_word(26)
        return self.ticket

    def add_own_browser(self, phone: Phone) -> None:
        self._kept.own_browsers = [*self._kept.own_browsers, phone][-MOST_OWN_BROWSERS:]
        self._save()

    def follow(
        self, game: str, players: Collection[str], staying: Collection[str], is_unplayed: Callable[[], bool]
    ) -> None:
        """Make this game's company the current one. If that is a switch, only GMs in `staying` move over."""
        old, companies = self.company, self._kept.companies
        # Any group may be called Player 1 and Player 2.
        names = [name for name in players if not find(name, roster.stand_ins())]
        all_known = all(find(name, old.names) for name in names)
        if game in old.games[1:] and not all_known and is_unplayed():
            old.games.remove(game)  # It was begun under the last group's names, and then given its own.
        new = next((each for each in companies if game in each.games), None)
        new = new or (old if not old.games or (all_known and len(names) == len(players)) else Company())
        newcomers = [name for name in names if not find(name, new.names)]
        if new is old and game in new.games and not newcomers:
            return
        new.games, new.names = list(dict.fromkeys([*new.games, game])), new.names + newcomers
        if new is not old:
            staying = {*staying, *self._kept.own_browsers}
            new.gms += [phone for phone in old.gms if phone in staying and phone not in new.gms]
            new.linked += [phone for phone in old.linked if phone in staying and phone not in new.linked]
            old.gms = [phone for phone in old.gms if phone not in staying]
        self._kept.companies = [*(each for each in companies if each is not new), new][-MOST_COMPANIES:]
        self._save()

    def replace(self) -> None:
        """Give this company's games a new key, and the GM a new link."""
        *others, old = self._kept.companies
        self._kept = Kept(random_word(26), [*others, Company(games=old.games, names=old.names)])
        self._save()

    def set_gms(self, gms: Sequence[str], invited: Sequence[str] = ()) -> None:
        company = self.company
        company.linked = [phone for phone in gms if phone in (*company.linked, *company.invited)]
        company.gms, company.invited = list(gms), list(invited)
        self._save()

    def new_cookie(self) -> str:
        return self._signed(secrets.token_urlsafe(24))

    def phone(self, cookie: str) -> Phone | None:
        """Whose cookie this is, if it is good for the company at the table. Any thread may ask."""
        phone = phone_of(cookie)
        ours = same(cookie, self._signed(cookie.partition(".")[0]))
        return phone if ours or phone in self.company.gms else None

    def _signed(self, token: str) -> str:
        signature = hmac.new(self.company.signing.encode(), token.encode(errors="replace"), "sha256")
        return f"{token}.{signature.hexdigest()}"

    def _save(self) -> None:
        self._file.save(self._kept)


def phone_of(cookie: str) -> Phone:
    return Phone(hashlib.sha256(cookie.encode(errors="replace")).hexdigest())


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())
