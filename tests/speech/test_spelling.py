"""Respelling, with a judge in place of the model."""

import pytest

from votive.speech.spelling import has_a_name, respelled

NAMES = ("Marguerite Vane", "Siobhan", "Noor", "glimmerwick", "Иван", "Анна")


class Judge:
    """It finds `heard` likeliest, and any other text worse by `doubt`."""

    def __init__(self, heard, doubt=1.0, language="en", openings=None):
        self.heard, self.doubt, self.language, self._openings = heard, doubt, language, openings or {}

    def score(self, text):
        return 0.0 if text == self.heard else -self.doubt

    def openings(self, text, words):
        return self._openings


def spelled(heard, **judge):
    return respelled(heard, NAMES, Judge(heard, **judge), lambda word: word.lower() in ("noon", "the", "at"))


@pytest.mark.parametrize(
    ("heard", "right"),
    [
        ("Margarite's lamp, at Nour.", "Marguerite's lamp, at Noor."),
        ("Miss Vayne lit the glimmerwik.", "Miss Vane lit the glimmerwick."),
    ],
)
def test_a_near_miss_takes_the_table_s_spelling(heard, right):
    assert spelled(heard) == right


def test_a_name_that_is_not_spelled_as_it_sounds_is_found_by_its_first_sound():
    assert spelled("We left Jivoren.") == "We left Jivoren."
    assert spelled("We left Jivoren.", openings={8: {"Siobhan": 0.003}}) == "We left Siobhan."


def test_a_word_that_the_sound_bears_out_stays():
    assert spelled("Margaret is here.", doubt=6) == "Margaret is here."


@pytest.mark.parametrize("heard", ["Noon came at noon.", "The weather vane, the marguerite.", "Two Noors."])
def test_ordinary_words_stay_however_alike_they_sound(heard):
    assert spelled(heard, doubt=0) == heard


def test_a_declined_name_keeps_its_ending():
    assert spelled("Ивана и Анну.", language="ru") == "Ивана и Анну."
    assert has_a_name("Мы ждём Анну.", NAMES, "ru")
    assert not has_a_name("The vane turns at noon.", NAMES, "en")
