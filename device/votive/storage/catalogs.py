"""Loading the catalog that the table speaks from: ours, and behind it those that games bring."""

import logging
import struct
from collections.abc import Sequence
from gettext import GNUTranslations, NullTranslations
from importlib import resources
from io import BytesIO
from pathlib import Path
from string import Formatter

from votive import plugins
from votive.core import language
from votive.core.refusal import require

log = logging.getLogger(__name__)


def switch_to(code: str) -> None:
    if code != language.current():
        language.use(code, load(code))


def load(code: str) -> NullTranslations:
    catalog = ours(code)
    for game in plugins.added() if code != language.ENGLISH else ():
        for path in plugins.files(game, f"locales/{code}.po"):
            with plugins.left_out_if_broken(f"The translation {path}"):
                catalog.add_fallback(compiled(path))
    return catalog


def compiled(path: Path) -> GNUTranslations:
    """A game's .po file, read as it is so that its package needs no build step."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        catalog = read_po(file, locale=path.stem, abort_invalid=True)
    for message in [each for each in catalog if each.id]:
        if message.pluralizable and not all(message.string or ("",)):
            catalog.delete(message.id, message.context)
        known = _placeholders(message.id) | ({"count"} if message.pluralizable else set())
        unknown = _placeholders(message.string or "") - known
        require(not unknown, f"The translation of {message.id!r} has a placeholder that the English lacks.")
    write_mo(binary := BytesIO(), catalog)
    return GNUTranslations(BytesIO(binary.getvalue()))


def _placeholders(texts: str | Sequence[str]) -> set[str]:
    parts = Formatter().parse(texts if isinstance(texts, str) else " ".join(texts))
    return {name for _, name, _, _ in parts if name is not None}


def ours(code: str) -> NullTranslations:
    """English has no catalog, and stands in for one that cannot be read."""
    if code == language.ENGLISH:
        return NullTranslations()
    try:
        with (resources.files("votive_assets") / "locales" / f"{code}.mo").open("rb") as file:
            return GNUTranslations(file)
    except (OSError, ValueError, struct.error) as error:
        log.warning("The catalog for %s cannot be read, so the table speaks English: %s", code, error)
        return NullTranslations()
