"""The pages' own words. Their English is in words.json, and the table's catalog has the translations."""

import html
from functools import cache
from importlib import resources

import msgspec

from votive.core import language
from votive.core.language import Message, tr

CONTEXT = "phone page"
FOLDER = resources.files("votive_assets") / "phones"


def index_html() -> str:
    """The page, with its English words in it. Other languages follow in the event stream."""
    english = msgspec.json.encode(_english()).decode().replace("<", "\\u003c")
    noscript = html.escape(tr("These pages need JavaScript."))
    page = (FOLDER / "index.html").read_text("utf-8")
    return page.replace("{noscript}", noscript).replace("{english}", english)


def translated() -> bytes:
    """As JSON, by their keys in words.json."""
    words = {key: tr(Message(text=text, context=CONTEXT)) for key, text in _english().items()}
    return msgspec.json.encode({"language": language.current(), "words": words})


def language_tag() -> str:
    """The table's language, as HTML names it."""
    return language.current().replace("_", "-")


@cache
def _english() -> dict[str, str]:
    entries = msgspec.json.decode((FOLDER / "words.json").read_bytes())
    return {key: entry["text"] for key, entry in entries.items()}
