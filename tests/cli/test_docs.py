"""The manual says what the product does."""

import re
import tomllib

import msgspec
import pytest

from tests.support.needs import ROOT
from votive import games
from votive.app.config import Config, load

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_config_page_lists_every_key_with_its_default(tmp_path):
    (listing,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/configuration.md").read_text("utf-8"), re.S)
    assert tomllib.loads(listing) == msgspec.json.decode(msgspec.json.encode(Config()))
    (tmp_path / "config.toml").write_text(listing, "utf-8")
    assert load(tmp_path / "config.toml") == Config()


@pytest.mark.parametrize("game", games.catalog().values(), ids=lambda game: game.id)
def test_each_action_is_in_the_manual(game):
    text = "".join(
        (ROOT / "docs" / page).read_text("utf-8") for page in (f"games/{game.id}.md", "headless.md")
    )
    assert [verb.name for verb in game.verbs if not re.search(rf"`{verb.name}[` ]", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
