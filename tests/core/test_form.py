import pytest

from votive.core.action import Incomplete, Offer
from votive.core.form import draft, submit
from votive.core.refusal import Refusal, require
from votive.core.words import tidy

PACKS = {"Ann": ("Rope", "Bo's lamp", "Salt, coarse"), "Bo": ()}


def climb(form):
    who = form.one_of("who", "Who", ("Ann", "Bo", "Cy"), barred={"Cy": "Cy is asleep."})
    gear = form.many_of("gear", "Gear", PACKS[who])
    height = form.integer("height", "Height", 1, 9, start=4)
    require(gear or height < 5, "That needs gear.")
    return who, gear, height, form.flag("quietly", "Quietly")


def test_typed_words_and_typed_values_read_the_same():
    typed = submit(climb, {"WHO": "ann", "gear": "rope, BO’S LAMP", "height": " 7", "quietly": "Yes"})
    assert typed == submit(climb, {"who": "Ann", "gear": ["Rope", "Bo's lamp"], "height": 7, "quietly": True})
    assert typed == ("Ann", ("Rope", "Bo's lamp"), 7, True)
    assert submit(climb, {"who": "Ann", "gear": "salt, coarse", "height": 1})[1] == ("Salt, coarse",)


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        ({"who": "Cy"}, "Cy is asleep."),
        ({"who": "Anne"}, "Did you mean Ann?"),
        ({"who": "Bo", "gear": "Rope"}, "nothing to choose"),
        ({"gear": "Rope,rope"}, "Rope twice"),
        ({"height": 10}, "from 1 to 9"),
        ({"height": "1e1"}, "from 1 to 9"),
        ({"height": True}, "from 1 to 9"),
        ({"quietly": "maybe"}, "yes or no"),
        ({"hieght": 1}, "Did you mean height?"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(args, reason):
    with pytest.raises(Refusal) as refused:
        submit(climb, {"who": "Ann", "height": 1} | args)
    assert reason in refused.value.typed


def test_every_missing_answer_is_named_at_once():
    with pytest.raises(Incomplete) as gap:
        submit(climb, {})
    assert gap.value.keys == ("who", "height")


def test_a_draft_follows_earlier_answers_and_drops_outdated_ones():
    offer = draft(climb, {"who": "Bo", "gear": ["Rope"], "height": 8}, Offer("climb", "Climb"))
    assert [(field.key, field.value) for field in offer.fields] == [("who", "Bo"), ("height", 8)]
    assert offer.problem == "That needs gear."


def test_text_is_made_one_printable_line():
    assert tidy(" Zoe\u0308\r\n\tran\0 \u202e\ud800 ") == "Zoë ran"
    assert tidy("\u200b") == ""


def test_a_choice_that_looks_blank_can_still_be_chosen_among_several():
    assert submit(lambda ask: ask.many_of("who", "Who", ["\u3164", "Bo"]), {"who": ["\u3164", " "]}) == (
        "\u3164",
    )
