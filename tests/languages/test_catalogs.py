"""The template, and each translation against it."""

import pytest
from babel.messages import Catalog

from scripts.catalogs import LOCALES, TEMPLATE, checks, files, marks
from votive.core.language import ENGLISH
from votive.core.settings import LANGUAGES

DICE = ("{name} loses {count:words} die.", "{name} loses {count:words} dice.")


@pytest.fixture(scope="module")
def found():
    return marks.everywhere()


def test_every_mark_can_be_translated(found):
    assert [fault for mark in found for fault in mark.faults] == []


def test_the_template_is_fresh(found):
    assert files.written(files.template(found)) == TEMPLATE.read_bytes(), "Run: python -m scripts.catalogs"


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_each_translation_fits_its_english(path):
    assert list(checks.faults(files.read(path))) == []


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_every_text_is_translated(code):
    missing = checks.untranslated(files.read(LOCALES / f"{code}.po"), files.read(TEMPLATE))
    assert not missing, f"Run python -m scripts.catalogs, and translate {len(missing)} in {code}.po."


def test_a_text_that_is_absent_empty_or_fuzzy_is_untranslated():
    template, catalog = Catalog(), Catalog(locale="de")
    for text in ("Absent", "Empty", "Fuzzy", "Done"):
        template.add(text)
    catalog.add("Empty", "")
    catalog.add("Fuzzy", "Unscharf", flags=["fuzzy"])
    catalog.add("Done", "Fertig")
    assert checks.untranslated(catalog, template) == ["Absent", "Empty", "Fuzzy"]


@pytest.mark.parametrize(
    ("code", "english", "translation", "fault"),
    [
        ("de", "{name} fails.", "{name} scheitert.", None),
        ("de", "{name} fails.", "{Name} scheitert.", "lacks {name}"),
        ("de", "{name} fails.", "{name} scheitert {how}.", "{how}"),
        ("de", "{name} fails.", "{name scheitert.", "brace"),
        ("de", "{name} fails.", "{name} {name.__class__}", "{name.__class__}"),
        ("de", "{name} fails.", "{name:words} scheitert.", "cannot format"),
        ("de", DICE, ("{name} verliert einen Würfel.", "{name} verliert {count} Würfel."), None),
        ("de", DICE, ("{name} verliert einen Würfel.", "{name} verliert Würfel."), "lacks {count}"),
        ("ru", DICE, ("{name}: {count} кубик", "{name}: {count} кубика"), "3 plural forms"),
        # Russian's first form also serves 21.
        ("ru", DICE, ("{name}: кубик", "{name}: {count} кубика", "{name}: {count} кубиков"), "lacks {count}"),
    ],
)
def test_a_wrong_translation_is_named(code, english, translation, fault):
    catalog = Catalog(locale=code)
    catalog.add(english, translation)
    assert [fault in each for each in checks.faults(catalog)] == ([True] if fault else [])


def test_a_wrong_plural_rule_is_named():
    catalog = Catalog(locale="pl")
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    assert "nplurals=3" in next(checks.faults(catalog))


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ('TITLE = tr("Candles")', "imported"),
        ('def f(title=tr("Candles")): pass', "imported"),
        ('def f(): tr(f"{who} fails.")', "whole text"),
        ('def f(): plural(2, ONE, "{count} dice")', "whole text"),
        ('def f(): tr("{name} fails.", who=who)', "placeholders"),
    ],
)
def test_a_mark_that_no_catalog_could_serve_is_named(tmp_path, source, fault):
    (path := tmp_path / "words.py").write_text(source)
    (mark,) = marks.in_python(path, path.name)
    assert fault in mark.faults[0]


def test_a_mark_keeps_its_context_and_its_note(tmp_path):
    (path := tmp_path / "words.py").write_text(
        '# Translators: A verb,\n# not a noun.\nA = Message("Roll", "key")'
    )
    assert list(marks.in_python(path, "a.py")) == [
        marks.Mark("a.py", ("Roll",), "key", "A verb, not a noun.")
    ]


def test_a_note_above_a_constant_is_for_each_text_in_it(tmp_path):
    (path := tmp_path / "words.py").write_text(
        '# Translators: Foes.\nA = (\n  Message("Guard"),\n  Message("Boss"),\n)\nB = Message("Roll")'
    )
    assert [mark.note for mark in marks.in_python(path, "a.py")] == ["Foes.", "Foes.", ""]


def test_a_note_is_about_its_own_text(found):
    notes = {mark.texts[0]: mark.note for mark in found if mark.texts}
    assert "servants" in notes["Staff"]
    assert "servants" not in notes["Twists"]
    assert len({mark.context for mark in found if mark.texts == ("Skip this one",)}) == 2
