"""An open form means what it showed: in random play under the oracle, and in the cases that once failed."""

from collections import Counter

import pytest

from tests.games.test_properties import VARIANTS
from tests.phones.form_oracle import play
from tests.phones.form_users import Page, seat_all
from tests.support.rig import Rig
from votive import games
from votive.core.refusal import Refusal
from votive.features.phones.seating.seats import Seats

# Moments that random play seldom stops at.
OPENINGS = {
    "ten-candles": [
        "dice 1 2 2 2 2 2 2 2 2 2; roll who=Ann",
        "fix-stack who=Ann cards=brink; dice 1 2 2 2 2 2 2 2 2 2; roll who=Ann dire=yes",
        "kill who=Ann; kill who=Bo; away who=Di",
        "snuff" + "; pass ran_out=yes" * 4,
    ],
    "claus-manor": ["adjust who=Ann spirit=6"],
    "10acity-lite": [
        "foe name=Rat rating=5; hurt who=Ann stress=99" + "; finish foe=Rat who=Ann" * 2,
        "foe name=Rat rating=5; hurt who=Ann stress=99; finish foe=Rat who=Ann",
        "end-expedition; buy-stress",
        "fix-character who=Ann luck=2; dice 5; act who=Ann difficulty=5",
        "end-expedition; buy-stress; buy-tag name=Pilot",
        "tag who=Ann name=Pilot; hurt who=Ann stress=99",
    ],
    "candle-in-the-dark": [
        "fix-counters who=Bo armor=2; dice 10; attack who=Ann target=Bo skill=melee effect=9",
        "build who=Ann; build-gear who=Ann type=trinket skill=sorcery; build-finish who=Ann",
    ],
}
RITUAL = "new ten-candles players=Ann,Bo,Cy rules=published guided=yes"


@pytest.fixture
def rig(tmp_path):
    """With no features, since forms need none."""
    with Rig(tmp_path, features=()) as rig:
        yield rig


@pytest.fixture
def seats(rig):
    return Seats(rig.device.context)


def variants(game):
    return [
        variant.values[2]
        for variant in VARIANTS
        if variant.values[0] == game and "quick" not in variant.values[2]
    ]


@pytest.mark.parametrize("game", games.catalog())
def test_what_is_sent_is_what_was_shown(rig, seats, game):
    sent = play(rig, seats, game, variants(game)[-1], 12)
    assert sent.total() - sent["stopped"] > sent["stopped"] > 0


@pytest.mark.long
@pytest.mark.parametrize("game", games.catalog())
def test_it_is_so_of_every_verb(rig, seats, game):
    manners = variants(game)
    sent = sum((play(rig, seats, game, manner, 120 // len(manners)) for manner in manners), Counter())
    for opening in OPENINGS.get(game, ()):
        options = {"rules": "published"} if game == "ten-candles" else {}
        sent += play(rig, seats, game, {"options": options}, 12, opening)
    sent += play(
        rig, seats, game, {"options": {"safety": True}}, 24, "next"
    )  # For the verbs that turn pages.
    adventure = next(name for name, each in rig.table.adventures.entries().items() if each.game == game)
    sent += play(rig, seats, game, {"options": {"adventure": adventure}}, 12, "show")  # For `play-as`.
    assert {verb.name for verb in games.catalog()[game].all_verbs} - sent.keys() == set()


@pytest.mark.parametrize(
    ("game", "part", "broken", "caught"),
    [
        ("ten-candles", "votive.core.move.Move.reach", lambda move: [], "elsewhere|someone"),
        ("10acity-lite", "votive.core.form.shown._still_held", lambda *_: {}, "by itself"),
    ],
)
def test_the_oracle_catches_a_broken_guard(rig, seats, monkeypatch, game, part, broken, caught):
    monkeypatch.setattr(part, broken)
    with pytest.raises(AssertionError, match=caught):
        play(rig, seats, game, variants(game)[0], 120)


@pytest.mark.parametrize("typed", [{}, {"brink": "Arson"}], ids=["not yet drafted", "drafted"])
@pytest.mark.parametrize("change", ["reseat who=Cy after=GM", "join name=Di after=Bo"])
def test_a_brink_goes_to_nobody_but_the_neighbour_who_was_named(rig, seats, typed, change):
    rig.do(RITUAL)
    seat_all(seats)
    bo = Page(rig, seats, "Bo", "cards", **typed)
    rig.do(change)
    bo.draft["fields"][-1]["value"] = "Arson"
    with pytest.raises(Refusal, match="now affect someone or something else"):
        bo.send()
    assert "Arson" not in rig.table.notes.values()


def test_players_who_write_at_once_are_not_interrupted_and_learn_nothing_of_each_other(rig, seats):
    rig.do(RITUAL)
    seat_all(seats)
    pages = [Page(rig, seats, seat, "cards", brink=f"Secret of {seat}") for seat in ("Ann", "Bo", "Cy", "GM")]
    for page, then in zip(pages, ("next", "rename who=Ann name=Anna", "skip", "show"), strict=True):
        page.look()
        assert (page.stopped(), str(page.draft).count("Secret of")) == (
            "",
            str(page.draft).count(f"Secret of {page.phone}"),
        )
        page.send()
        rig.do(then)
    assert rig.table.notes["card/Cy/brink"] == "Secret of Bo"


def test_what_a_page_is_sent_does_not_depend_on_a_secret_that_it_may_not_read(rig, seats):
    drafts = []
    for secret in ("Arson", "Theft"):
        rig.do(RITUAL, f"card who=Ann kind=brink text={secret}")
        seat_all(seats)
        drafts.append(
            [
                Page(rig, seats, "GM", "cards", who="Ann", brink=guess).draft["shown"]
                for guess in ("", "Arson")
            ]
        )
    assert drafts[0] == drafts[1]


@pytest.mark.parametrize(("phone", "verb"), [("Bo", "condition"), ("GM", "impose")])
def test_a_condition_lands_on_the_foe_that_was_shown(rig, seats, phone, verb):
    rig.do("new 10acity-lite players=Ann,Bo", "foe name=Rat rating=5 hp=99", "foe name=Elk rating=5 hp=99")
    rig.do("attack who=Ann foe=Rat safe=yes")
    seat_all(seats)
    page = Page(rig, seats, phone, verb)
    rig.do("attack who=Ann foe=Elk safe=yes", "dice 10")
    page.answers["name"] = "Pinned"
    page.look()
    page.send()
    rig.do("task name=Next points=1")
    assert rig.facts["conditions"] == {"Rat": ["Pinned"]}


def test_an_edit_leaves_alone_the_later_values_that_do_not_depend_on_it(rig, seats):
    rig.do("new 10acity-lite players=Ann,Bo,Cy")
    seat_all(seats)
    page = Page(rig, seats, "Bo", "advantage")
    rig.do("act who=Ann difficulty=9")
    page.answers["for"] = "Cy"
    assert page.look()["difficulty"] == (5, None)


@pytest.mark.parametrize(
    ("verb", "answers", "change", "kept"),
    [
        ("fix-counters", {"life": 1}, "spend-blood who=Ann", "players.Ann.life=1 players.Ann.blood=2"),
        ("set", {"flicker": False}, "set layout=flat", ""),
    ],
)
def test_a_value_that_another_has_changed_is_never_set_back_unawares(rig, seats, verb, answers, change, kept):
    rig.do("new candle-in-the-dark players=Ann,Bo", "fix-counters who=Ann blood=3")
    seat_all(seats)
    page = Page(rig, seats, "GM", verb, **answers)
    rig.do(change)
    layout = rig.table.settings.layout
    page.look()
    assert "has been changed meanwhile" in page.stopped()
    page.send()
    rig.do("show")
    rig.expect(kept)
    assert rig.table.settings.layout == layout
