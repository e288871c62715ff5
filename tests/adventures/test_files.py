import io
import json

import docx
import pytest
from click.testing import CliRunner
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image

from tests.support.adventures import pdf, private, public, read, saved, zipped
from tests.support.needs import ROOT
from tests.support.process import run
from votive.adventures import files
from votive.cli.adventure import check
from votive.core.documents import loose_toml
from votive.core.refusal import Refusal

SHEDS = ROOT / "assets/adventures/ten-candles"
WINDOWS = dict.fromkeys(("de", "es", "fr", "it", "pt_BR"), "cp1252") | {"pl": "cp1250", "ru": "cp1251"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_it_reads_alike_however_it_was_saved(mill, encoding, line_end):
    assert read(mill.replace("\n", line_end).encode(encoding)) == read(mill)


@pytest.mark.parametrize("language", WINDOWS)
def test_each_language_reads_as_windows_saves_it(language):
    whole = (SHEDS / f"the-lambing-shed.{language}.md").read_text("utf-8").replace("\u202f", "\xa0")
    for text in (whole, "\n".join(whole.splitlines()[:3])):
        assert read(text.encode(WINDOWS[language])) == read(text)


def test_only_the_ordinary_text_of_a_word_file_is_public():
    document = docx.Document()
    document.add_heading("Mill", 0)
    opening = document.add_paragraph("The wheel turns.")
    opening.add_run(" HUSH --> hidden").font.hidden = True
    document.styles.add_style("Unseen", 2).font.hidden = True
    opening.add_run(" HUSH by style", "Unseen")
    opening._p.append(
        parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>HUSH deleted</w:delText></w:r></w:del>")
    )
    document.add_comment(opening.runs[0], "HUSH in a comment")
    document.add_paragraph("HUSH in a sidebar.", document.styles.add_style("Sidebar", 1))
    document.add_table(1, 1).cell(0, 0).text = "HUSH in a table."
    document.add_picture(io.BytesIO(saved(lambda file: Image.new("L", (9, 9)).save(file, "png"))))
    document.add_heading("Warnings", 1)
    document.add_paragraph("Fire", "List Bullet")
    document.add_paragraph().add_run("Who did it?").bold = True
    document.add_paragraph("HUSH under a bold line")
    footnotes = f"<w:footnotes {nsdecls('w')}><w:p><w:r><w:t>HUSH below</w:t></w:r></w:p></w:footnotes>"
    part = docx.opc.part.Part(docx.opc.packuri.PackURI("/word/footnotes.xml"), "text/xml", footnotes.encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    found = read(saved(document.save))
    assert public(found) == repr(("Mill", ("The wheel turns.",), (), ("Fire",), ()))
    assert private(found).count("HUSH") == 8


def test_a_pdf_s_white_text_small_print_and_notes_are_the_gm_s():
    lines = (
        *("/F 24 Tf 50 750 Td (Mill)", "/F 12 Tf 50 700 Td (The wheel has turned all week, by it-)"),
        *(
            "50 686 Td (self, though the race is dry.)",
            "1 g 50 600 Td (HUSH.)",
            "0 g /F 8 Tf 50 50 Td (HUSH.)",
        ),
    )
    found = read(
        pdf("\n".join(f"BT {line} Tj ET" for line in lines), "/Annots[<</Subtype/Text/Contents(HUSH)>>]")
    )
    assert (found.title, found.opening) == (
        "Mill",
        ("The wheel has turned all week, by itself, though the race is dry.",),
    )
    assert private(found).count("HUSH") == 3


LOCK = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -1/O({'o' * 32})/U({'u' * 32})>>"
BAD = {
    "empty": lambda: b" \n",
    "scanned": lambda: saved(lambda file: Image.new("L", (99, 99)).save(file, "pdf")),
    "password": lambda: pdf("", trailer=LOCK),
    "locked": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    r"old \.doc": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "unpacks": lambda: zipped("word/document.xml", bytes(files.UNPACKED_BYTES + 1)),
    "OpenDocument": lambda: zipped("content.xml", "Mill"),
    "damaged": lambda: b"PK\x03\x04\0\0",
    "cut short": lambda: b"%PDF-1.7",
    "rich text": lambda: b"{\\rtf1 Mill}",
    "not plain text": lambda: b"\x89PNG\0\0\1\2",
    "256 KB of text": lambda: b"a " * 150_000,
    "30 MB": lambda: bytes(31 * 2**20),
    "too deeply": lambda: b"*" * 9_000 + b"a" + b"*" * 9_000,
    "5000 lines": lambda: b"a\n" * 6_000,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(BAD[cause]())


def test_a_file_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(files, "SECONDS", 0)
    with pytest.raises(Refusal, match="too long"):
        read(pdf(""))


def test_the_check_command(mill, tmp_path):
    (tmp_path / "mill.md").write_text(mill, encoding="utf-16")
    found = json.loads(CliRunner().invoke(check, [str(tmp_path / "mill.md"), "--json"]).stdout)
    assert list(found) == ["title", "opening", "goal", "warnings", "pages", "foes", "gm_notes"]
    assert (found["title"], found["warnings"]) == ("The Dry Mill", ["Fire", "Crushing"])
    assert found["gm_notes"].endswith("Zoë is the miller now.\n\nThe twist: She wants an apprentice.")
    missing = run("adventure", "check", tmp_path / "no\x1bne.md", "--json")
    assert (missing.returncode, missing.stdout) == (2, "")
    assert "none.md: The file cannot be read" in missing.stderr


def test_an_escape_in_a_file_s_name_is_never_repeated(rig, tmp_path):
    path = tmp_path / "Mi\x1b[2Jll.md"
    assert "\x1b" not in rig.refuse(f"add-adventure file='{path}'")
    path.write_text("It turns.")
    assert "“Mi[2Jll”" in rig.do(f"add-adventure file='{path}'")["notice"]


@pytest.mark.parametrize(
    ("language", "name"), [("fr", "Irène"), ("es", "Iñigo"), ("pl", "Paweł"), ("ru", "Аня")]
)
def test_a_sheet_s_one_name_reads_as_windows_saves_it_in_the_table_s_language(rig, language, name):
    rig.do(f"set language={language}")
    sheet = f'name = "{name}"\nflaw = "Greed"\n'
    assert loose_toml.decode(sheet.encode(WINDOWS[language])) == sheet


def test_a_child_process_refuses_in_the_table_s_language(rig):
    rig.do("set language=de")
    with pytest.raises(Refusal, match="Die Datei ist beschädigt"):
        read(b"%PDF-1.7")
