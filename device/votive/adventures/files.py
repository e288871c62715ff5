"""From a file of any kind to an adventure's text and outline. All of it blocks."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from votive.adventures.outline import Outline
from votive.background.capped import ChildFailed, ChildTimedOut, call_capped
from votive.core import language, limits
from votive.core.documents import decoding
from votive.core.language import Message, plural, tr
from votive.core.refusal import Refusal, refuse_if, require, required
from votive.core.words import sentences, tidy
from votive.storage import catalogs
from votive.storage.names import portable

SECONDS, MEGABYTES = 120, 400
# These keep a text quick to read, whatever is in it.
MOST_LINES, MOST_BRACKETS, LONGEST_LINE = 5_000, 5_000, 20_000
UNPACKED_BYTES = 150 * 2**20

LOCKED = Message("The file is locked with a password. Save a copy without one.")
SCANNED = Message("The PDF is scanned: it has pictures of pages, and no text. Use one with text.")
BOMB = Message("The file unpacks to far more than any adventure needs, so it was not opened.")
SAVE_AS = Message("Save it as .docx, PDF, Markdown or plain text.")

_PDF, _ZIP = b"%PDF-", b"PK\3\4"
_OLD_WORD = b"\xd0\xcf\x11\xe0"  # Word also locks a .docx in this container.
_OTHER_FORMATS: dict[bytes | tuple[bytes, ...], Message] = {
    _OLD_WORD: Message("The file is in Word's old .doc format."),
    b"{\\rtf": Message("The file is rich text, not plain text."),
    (b"<!doctype", b"<html"): Message("The file is a web page, not plain text."),
}


def too_big() -> str:
    return tr("The file is over the limit of {size} MB.", size=limits.ADVENTURE_BYTES // 2**20)


def read(path: Path) -> Outline:
    with naming(path):
        return outline_of(text_of(load(path)), path.name)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's path before any Refusal, for a terminal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{tidy(str(path))}: {refusal}") from refusal


def load(path: Path) -> bytes:
    try:
        require(path.is_file() or not path.exists(), tr("That is not a file."))
        require(path.stat().st_size <= limits.ADVENTURE_BYTES, too_big())
        return path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Refusal(tr("The file cannot be read: {cause}.", cause=cause)) from error


def stem(name: str) -> str:
    """A file's name without its endings, or the number that tells copies apart."""
    endings = r"(?: \(\d+\)|\.(?:md|markdown|te?xt|docx|pdf))+$"
    return re.sub(endings, "", portable(name), flags=re.I) or "Unnamed"


def is_slow_to_read(raw: bytes) -> bool:
    return len(raw) > limits.DOCUMENT_BYTES or raw.startswith((_PDF, _ZIP))


def text_of(raw: bytes) -> str:
    """Its words as Markdown, without pictures. A big or packed file is read in a capped child process."""
    require(len(raw) <= limits.ADVENTURE_BYTES, too_big())
    require(not (raw.startswith(_OLD_WORD) and "EncryptedPackage".encode("utf-16-le") in raw), LOCKED)
    start = raw[:32].lstrip(b"\xef\xbb\xbf \r\n").lower()
    for signature, what_it_is in _OTHER_FORMATS.items():
        require(not start.startswith(signature), _save_it_otherwise(what_it_is))
    if not is_slow_to_read(raw):
        return _markdown(raw)
    try:
        text, fault = call_capped(convert, raw, language.current(), seconds=SECONDS, megabytes=MEGABYTES)
    except ChildTimedOut:
        raise Refusal(tr("The file takes too long to read. Save only the pages that you need.")) from None
    except ChildFailed:
        raise Refusal(
            tr("The file needs too much memory to read. Save only the pages that you need.")
        ) from None
    refuse_if(fault)
    return text


def convert(raw: bytes, code: str) -> tuple[str, str]:
    """For the child process: the text, or else the reason in that language."""
    language.use(code, catalogs.ours(code))
    try:
        return _markdown(raw), ""
    except Refusal as refusal:
        return "", str(refusal)
    except MemoryError:
        raise
    except Exception:  # Each library has a dozen of its own for a broken file.
        return "", tr("The file is damaged, or was cut short. Save or copy it again.")


def _markdown(raw: bytes) -> str:
    from_its_format = _from_pdf if raw.startswith(_PDF) else _from_zip if raw.startswith(_ZIP) else _from_text
    text = re.sub(r"data:image/[\w.+-]+;base64,[\w+/=]*", "data:image", from_its_format(raw))
    too_long = tr("The file has over {size} KB of text. Shorten it.", size=limits.DOCUMENT_BYTES // 1024)
    require(len(text.encode()) <= limits.DOCUMENT_BYTES, too_long)
    return text


def _from_pdf(raw: bytes) -> str:
    from votive.adventures import pdf

    text = required(pdf.markdown(raw), LOCKED)
    require(re.search(r"[^\W\d]{2}", text), SCANNED)
    return text


def _from_zip(raw: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        require(sum(member.file_size for member in archive.infolist()) <= UNPACKED_BYTES, BOMB)
        is_word = any(name.startswith("word/") for name in archive.namelist())
    require(is_word, _save_it_otherwise(Message("The file is an OpenDocument, Pages or zip file.")))
    from votive.adventures import word

    return word.markdown(raw)


def _from_text(raw: bytes) -> str:
    return required(decoding.decode(raw), _save_it_otherwise(Message("The file is not plain text.")))


def _save_it_otherwise(what_it_is: Message) -> str:
    return sentences(tr(what_it_is), tr(SAVE_AS))


def outline_of(text: str, file_name: str) -> Outline:
    from votive.adventures import reader  # Its libraries would slow every start.

    lines = text.splitlines()
    require(
        len(lines) <= MOST_LINES,
        plural(
            MOST_LINES,
            "The file has over {count} line. Shorten it.",
            "The file has over {count} lines. Shorten it.",
        ),
    )
    require(
        max(map(len, lines), default=0) <= LONGEST_LINE,
        plural(
            LONGEST_LINE,
            "One paragraph has over {count} character. Break it up with empty lines.",
            "One paragraph has over {count} characters. Break it up with empty lines.",
        ),
    )
    require(
        text.count("[") <= MOST_BRACKETS, tr("The file has over {most} square brackets.", most=MOST_BRACKETS)
    )
    try:
        return reader.read(text, stem(file_name))
    except RecursionError:
        raise Refusal(tr("The file nests its marks too deeply. Is it the right file?")) from None
