"""A whole adventure as one HTML page for its GM, with no script and nothing to fetch."""

from importlib import resources

import jinja2

from votive import plugins
from votive.adventures import timed
from votive.adventures.adventure import Adventure
from votive.core import language
from votive.core.documents import entries
from votive.core.language import tr
from votive.core.view import LIGHTS
from votive.core.words import labelled

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def html(adventure: Adventure) -> str:
    source = (resources.files("votive_assets") / "sheet" / "sheet.html").read_text("utf-8")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(source).render(
        adventure=adventure,
        details=_details(adventure),
        timed=timed.notes(adventure),
        untimed=timed.other_notes(adventure),
        language=language.current().replace("_", "-"),
        tr=tr,
        labelled=labelled,
        LIGHTS=LIGHTS,
        POLICY=POLICY,
    )


def _details(adventure: Adventure) -> set[str]:
    """The labels, such as "Gear", that some game reads as part of the character or the foe above."""
    found: set[str] = set()
    for reader in filter(None, (game.ready_made for game in plugins.games().values())):
        for rows, terms in ((adventure.characters, reader.character), (adventure.foes, reader.foe)):
            found |= {label for label, _ in rows if label} - entries.names(rows, terms)
    return found
