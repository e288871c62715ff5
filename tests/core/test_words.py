from unittest.mock import patch

import pytest
from click.testing import CliRunner

from votive.cli.export import export
from votive.core import words
from votive.core.words import fold, tidy

BLANKS = ["\u3164", "\u2800", "\uffa0", "\u115f\u1160", "\ufe0f", "\u034f", "\u2800\u200d\u3164 \u200b\u3164"]


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_a_name_with_nothing_to_see_is_empty(rig, blank):
    assert tidy(blank) == ""
    assert rig.refuse(f'new ten-candles players="{blank}"') == rig.refuse("new ten-candles players=")
    rig.do("new ten-candles players=Ann")
    assert rig.refuse(f'join name="{blank}"') == rig.refuse('join name=" "')


@pytest.mark.parametrize("name", ["❤\ufe0f", "⠁\u2800⠃", "김민준", "\u115f\u1161", "👩\u200d🚀"], ids=ascii)
def test_a_name_with_anything_to_see_is_kept_whole(name):
    assert tidy(name) == name


@pytest.mark.parametrize("game", ["ten-candles", "candle-in-the-dark", "10acity-lite", "claus-manor"])
def test_a_stored_game_with_blank_names_still_plays(rig, game):
    one, other = BLANKS[:2]
    with patch.object(words, "_BLANK", **{"fullmatch.return_value": None}):
        facts = rig.do(f"new {game} players={one},{other}")["facts"]
    rig.restart()
    assert (rig.facts, [seat.name for seat in rig.table.view().seats]) == (facts, [one, other])
    rig.do(f"away who={other}", f"return who={other}", "press seat2", "press ok")
    assert rig.table.record().length > 2
    assert CliRunner().invoke(export, ["--data-dir", str(rig.options.data)]).exit_code == 0


def test_blank_names_fold_as_ever_since_last_messages_are_filed_by_that():
    assert [fold(blank) for blank in BLANKS[:2]] == BLANKS[:2]
