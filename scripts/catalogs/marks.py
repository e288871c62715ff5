"""Finding the marked texts: in Python, in the phones' words.json, and in the chronicle's templates."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from babel.messages.extract import extract_from_file

from scripts.catalogs import ROOT
from scripts.catalogs.checks import placeholders
from votive.features.phones.web import page_words

NOTE = "Translators:"
_KEYWORDS = {"tr": (1,), "plural": (2, 3)}


@dataclass
class Mark:
    path: str
    texts: tuple[str, ...]  # One, or a singular and a plural.
    context: str = ""
    note: str = ""
    faults: list[str] = field(default_factory=list)


def everywhere() -> list[Mark]:
    readers = {
        "device/votive/**/*.py": in_python,
        "assets/phones/words.json": _in_json,
        "assets/chronicle/*.html": _in_template,
        "assets/sheet/*.html": _in_template,
    }
    return [
        mark
        for pattern, read in readers.items()
        for path in sorted(ROOT.glob(pattern))
        for mark in read(path, path.relative_to(ROOT).as_posix())
    ]


def in_python(path: Path, name: str) -> Iterator[Mark]:
    source = path.read_text("utf-8")
    if not re.search(r"\b(tr|plural|Message)\(", source):
        return
    lines = source.splitlines()
    tree = ast.parse(source)
    shared = {  # A note above a constant is for every text in it.
        line: _note_above(lines, constant.lineno)
        for constant in tree.body
        if isinstance(constant, ast.Assign)
        for line in range(constant.lineno, (constant.end_lineno or 0) + 1)
    }
    for call, at_import in sorted(_calls(tree, True), key=lambda each: each[0].lineno):
        kind = getattr(call.func, "id", "")
        given = {"tr": call.args[:1], "plural": call.args[1:3], "Message": call.args[:2]}.get(kind)
        if given is None:
            continue
        texts = tuple(each.value for each in given if isinstance(each, ast.Constant))
        faults = []
        if at_import and kind != "Message":
            faults.append("It is translated as the module is imported. Make it a Message.")
        if len(texts) < len(given):
            # `tr` also takes a Message, which is found where it is made.
            if kind != "tr" or isinstance(given[0], ast.JoinedStr | ast.BinOp | ast.IfExp):
                faults.append("Write the whole text out in the call.")
            texts = ()
        elif kind != "Message" and all(each.arg for each in call.keywords):
            filled = {each.arg for each in call.keywords}
            if set().union(*map(placeholders, texts)) - ({"count"} if kind == "plural" else set()) != filled:
                faults.append("Its placeholders are not the fields that are given.")
        context = "".join(texts[1:]) if kind == "Message" else ""
        faults = [f"{name}:{call.lineno}: {fault}" for fault in faults]
        note = _note_above(lines, call.lineno) or shared.get(call.lineno, "")
        yield Mark(name, texts[:1] if context else texts, context, note, faults)


def _calls(node: ast.AST, at_import: bool) -> Iterator[tuple[ast.Call, bool]]:
    if isinstance(node, ast.Call):
        yield node, at_import
    deferred = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, at_import and (not deferred or isinstance(child, ast.arguments)))


def _note_above(lines: list[str], number: int) -> str:
    comments: list[str] = []
    for line in reversed(lines[: number - 1]):
        if not line.lstrip().startswith("#"):
            break
        comments.insert(0, line.lstrip("# "))
    return " ".join(comments).partition(NOTE)[2].strip()


def _in_json(path: Path, name: str) -> Iterator[Mark]:
    for entry in json.loads(path.read_bytes()).values():
        yield Mark(name, (entry["text"],), page_words.CONTEXT, entry.get("note", ""))


def _in_template(path: Path, name: str) -> Iterator[Mark]:
    found = extract_from_file("jinja2.ext:babel_extract", path, _KEYWORDS, [NOTE], {"silent": "false"}, True)
    for _, texts, notes, _ in found:
        yield Mark(name, (texts,) if isinstance(texts, str) else tuple(texts), note=" ".join(notes).strip())
