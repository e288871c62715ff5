"""The doctor's check of the games that packages offer."""

from collections.abc import Iterator
from importlib.metadata import entry_points

from votive import plugins
from votive.core.refusal import require
from votive.core.words import listed
from votive.features.checkup import Checkup, Finding


def check(checkup: Checkup) -> Iterator[Finding]:
    offered, titles = plugins.offered(), []
    for entry in entry_points(group=plugins.GROUP):
        uninstall = f"Uninstall {entry.dist.name if entry.dist else entry.module}"
        try:
            require(entry in offered.values(), "Another game has that id already.")
            titles.append(plugins.load(entry).title)
        except (Exception, SystemExit) as error:
            cause = " ".join(plugins.cause(error).split())
            see_more = f", or see more with: votive game check {entry.name}"
            fix = uninstall + (see_more if entry in offered.values() else ".")
            yield Finding("fault", f"The game {entry.name} is left out. {cause}", fix)
    yield Finding("ok", f"These load: {listed(sorted(set(titles)))}.")


CHECKS = {"games": check}
