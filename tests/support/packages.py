"""Games in packages of their own, laid out as pip would install them."""

import sys
import tomllib
from contextlib import contextmanager
from importlib import invalidate_caches

from votive import plugins
from votive.adventures import packaged
from votive.cli.game import template


def lay_out(folder, *edits):
    """A new game, with each pair of `edits` replaced in its code. Returns its module's folder."""
    code, project, _ = template.write(folder)
    text = code.read_text("utf-8")
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    code.write_text(text, "utf-8")
    offer(folder, tomllib.loads(project.read_text("utf-8"))["project"]["entry-points"][plugins.GROUP])
    return code.parent


def offer(folder, entry_points):
    name = folder.name.replace("-", "_")
    (info := folder / f"{name}-1.dist-info").mkdir(exist_ok=True)
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    lines = (f"{key} = {value}\n" for key, value in entry_points.items())
    (info / "entry_points.txt").write_text(f"[{plugins.GROUP}]\n{''.join(lines)}")


@contextmanager
def installed(*folders):
    """This process sees those games, as it would after a restart."""
    before = list(sys.path)
    sys.path += map(str, folders)
    _forget()
    try:
        yield
    finally:
        sys.path[:] = before
        _forget()


def _forget():
    for cached in (plugins.offered, plugins.games, packaged.in_language):
        cached.cache_clear()
    for name in [name for name in sys.modules if name.startswith("votive_game_")]:
        del sys.modules[name]
    invalidate_caches()
