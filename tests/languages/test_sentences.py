from datetime import date
from gettext import NullTranslations

import pytest

from votive.core import language, words
from votive.core.language import Message, plural, tr
from votive.storage import catalogs


class German(NullTranslations):
    def gettext(self, message):
        return {"Scene {scene:words} begins.": "Szene {scene:words} beginnt."}.get(message, message)

    def pgettext(self, context, message):
        return {("number", "two"): "zwei", ("key", "Roll"): "Würfeln"}.get((context, message), message)


def lost(count):
    return plural(count, "{count:Words} die is lost.", "{count:Words} dice are lost.")


def test_small_numbers_can_be_spelled():
    assert [lost(count) for count in (1, 2, 11)] == [
        "One die is lost.",
        "Two dice are lost.",
        "11 dice are lost.",
    ]


def test_a_sentence_with_no_translation_is_wholly_english():
    language.use("de", German())
    assert tr("Scene {scene:words} begins.", scene=2) == "Szene zwei beginnt."
    assert lost(2) == "Two dice are lost."


def test_a_constant_follows_the_language():
    roll = Message("Roll", "key")
    assert str(roll) == "Roll"
    language.use("de", German())
    assert (str(roll), tr("{verb}!", verb=roll), tr("Roll")) == ("Würfeln", "Würfeln!", "Roll")


def test_what_is_typed_stays_text():
    assert tr("{name} fails.", name="{name} %s {0.__class__}") == "{name} %s {0.__class__} fails."


def test_a_name_that_runs_right_to_left_is_fenced_off():
    assert tr("{name} fails.", name="דנה") == "\u2068דנה\u2069 fails."
    assert words.listed(["Zoë", "علي"]) == "Zoë and \u2068علي\u2069"


def test_lists_durations_and_dates_follow_the_language():
    def said():
        return words.listed("ABC", "or"), words.duration(3_900), words.long_date(date(2026, 3, 1))

    assert said() == ("A, B or C", "1 hour 5 minutes", "1 March 2026")
    language.use("de", German())
    assert said() == ("A, B oder C", "1 Std. 5 Min.", "1. März 2026")


def test_a_catalog_that_cannot_be_read_leaves_english(caplog):
    assert catalogs.load("xx").gettext("Roll") == "Roll"
    assert "xx" in caplog.text


@pytest.mark.parametrize(("code", "said"), [("en", "1.6 km, 1,200"), ("de", "1,6 km, 1.200")])
def test_numbers_have_the_languages_separators(code, said):
    language.use(code, NullTranslations())
    assert tr("{far} km, {total:,}", far=1.6, total=1200) == said


@pytest.mark.parametrize(("code", "said"), [("en", "4 hours."), ("de", "4 Std."), ("pl", "4 godz.")])
def test_an_abbreviation_at_the_end_of_a_sentence_shares_its_full_stop(code, said):
    language.use(code, NullTranslations())
    assert tr("{time}.", time=words.duration(4 * 3600)) == said
