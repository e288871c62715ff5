"""A made-up language, 40% longer than English, in which no marked word has a plain Latin letter."""

import math
import re
from functools import cache
from gettext import NullTranslations

from votive.adventures import packaged
from votive.core.documents import entries
from votive.storage import catalogs
from votive.table import prologue

CODE = "ru"  # Its lists, dates and durations have no Latin letters either.
_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LETTERS = str.maketrans(_PLAIN, "áбçďéфğĥíĵķĺмñóþφŕšţúνŵхýžÁБÇĎÉФĞĤÍĴĶĹМÑÓÞΦŔŠŢÚΛŴХÝŽ")
_PIECES = re.compile(r"\{[^}]*\}|[A-Za-z]+")


class Pseudo(NullTranslations):
    was_used = False

    def __init__(self):
        super().__init__()
        Pseudo.was_used = True
        forget()

    def gettext(self, message):
        return pseudo(message)

    def pgettext(self, context, message):
        return pseudo(message)

    def ngettext(self, one, many, count):
        return pseudo(one if count == 1 else many)


@cache
def pseudo(text):
    """The words grow, and not their number, as German's do."""
    bare = re.sub(r"\{[^}]*\}", "", text)
    growth, seen, added = 0.4 * len(bare) / max(1, len(re.findall("[A-Za-z]", bare))), 0, 0

    def longer(match):
        nonlocal seen, added
        if (word := match[0]).startswith("{"):
            return word
        seen += len(word)
        more = math.ceil(seen * growth) - added
        added += more
        return (word + (word.lower() * 9)[:more]).translate(_LETTERS)

    return _PIECES.sub(longer, text)


def forget():
    """These caches go by a language's code, which the pseudo-language shares with Russian."""
    for cached in (packaged.in_language, entries._read_all, entries._by_label, prologue._paginated):
        cached.cache_clear()


def install(monkeypatch):
    """From now on, `set language=ru` brings the pseudo-language."""
    monkeypatch.setattr(catalogs, "load", lambda code: Pseudo() if code == CODE else NullTranslations())


def unmarked(text):
    """The words that no catalog could translate. Give the players and their typed texts no Latin letters."""
    return re.findall(r"[A-Za-z]{2,}", text)
