"""Respelling, with a judge in place of the model."""

import pytest

from votive.speech.spelling import respelled, with_names_from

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
    assert with_names_from("Мы ждём Анну.", "Мы ждём ванну.", NAMES, "ru") == "Мы ждём Анну."


@pytest.mark.parametrize(
    ("plain", "named", "right"),
    [
        ("Shivorn!", "Siobhan!", "Siobhan!"),
        ("Margarit Vein and nor ran.", "Marguerite Vane and Noor ran.", "Marguerite Vane and Noor ran."),
        ("The voice belongs tonight.", "The voice belongs to Noor.", "The voice belongs to Noor."),
        ("Nor came as we slept.", "Noor came as we swept.", "Noor came as we slept."),
    ],
)
def test_only_the_names_are_taken_from_the_text_that_expected_them(plain, named, right):
    assert with_names_from(named, plain, NAMES, "en") == right


@pytest.mark.parametrize(
    "named",
    [
        "Siobhan, Siobhan, Noor, Marguerite,",
        "The vain turns at noon, and we are alone. Noor, Siobhan.",
        "The vain turns at Noor of the old Noor, we are alone.",
        "The vane turns at noon, and we are alone.",
        "",
    ],
)
def test_a_model_that_recites_the_names_or_hears_none_changes_nothing(named):
    plain = "The vain turns at noon, and we are alone."
    assert with_names_from(named, plain, NAMES, "en") == plain
