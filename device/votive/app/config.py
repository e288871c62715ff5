"""Reading the optional config file, and finding the usual folders."""

import re
from pathlib import Path
from typing import Any

import msgspec
import platformdirs
from msgspec import Struct, inspect

from votive.app.features import FEATURES
from votive.core import limits
from votive.core.documents import loose_toml
from votive.core.form import values
from votive.core.refusal import Refusal, require
from votive.core.words import did_you_mean, fold, listed, quoted
from votive.features import config

_SECTIONS = {name: shape for feature in FEATURES for name, shape in feature.config.items()}
Config: type[config.Config] = msgspec.defstruct(  # type: ignore[assignment]
    "Config", [(name, shape, shape()) for name, shape in _SECTIONS.items()], bases=(config.Config,)
)


def default_data() -> Path:
    return platformdirs.user_data_path("votive", appauthor=False)


def located(folder: Path) -> Path:
    """Absolute, because lgpio changes the working directory."""
    try:
        return folder.expanduser().absolute()
    except RuntimeError:
        raise Refusal(f"{folder} starts with a home folder that does not exist. Check the path.") from None


def default_file() -> Path:
    return platformdirs.user_config_path("votive", appauthor=False) / "config.toml"


def load(path: Path | None) -> config.Config:
    """The named file, or else the user's own if there is one."""
    if path is None:
        return load(default_file()) if default_file().exists() else Config()
    text = read_document(path)
    try:
        loaded = msgspec.convert(_table(loose_toml.parse(text), Config, ""), Config)
        for shape in _SECTIONS.values():
            loaded[shape].check(loaded)
    except (Refusal, msgspec.ValidationError) as fault:
        without_addresses = re.sub(r":/(?!/user:password@)[^”]*", "://…", str(fault))
        without_logins = re.sub(r"(?i)(Line \d+, “\W*(?:broker|password)).*”", r"\1…”", without_addresses)
        raise Refusal(f"{path}: {without_logins}") from None
    return loaded


def read_document(path: Path) -> str:
    """A config or a sheet, however it was saved."""
    try:
        require(path.is_file() or not path.exists(), f"{path} is not a file. Name the file itself.")
        with path.open("rb") as file:
            raw = file.read(limits.DOCUMENT_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refusal(
            f"{path} cannot be read: {getattr(error, 'strerror', error)}. Check the path."
        ) from error
    try:
        return loose_toml.decode(raw)
    except Refusal as fault:
        raise Refusal(f"{path}: {fault}") from fault


def _table(typed: dict[str, Any], shape: type[Struct], where: str) -> dict[str, Any]:
    """One table's keys and values as `shape` spells them."""
    fields = {field.name: field.type for field in msgspec.structs.fields(shape)}
    clean: dict[str, Any] = {}
    for spelling, value in typed.items():
        key = re.sub(r"[ -]", "_", fold(spelling))
        if key not in fields:
            raise Refusal(_unknown(spelling, key, list(fields), where))
        require(key not in clean, f"{where}{key} is given twice. Remove one.")
        if issubclass(shape, config.Section):
            value = shape.read_value(key, value)
        wanted = inspect.type_info(fields[key])
        if isinstance(wanted, inspect.StructType):
            require(isinstance(value, dict), f"{key} must be a table. Write [{key}], with its keys below.")
            clean[key] = _table(value, wanted.cls, f"[{key}] ")
            continue
        try:
            clean[key] = msgspec.convert(_loosened(value, wanted), fields[key])
        except msgspec.ValidationError:
            raise Refusal(f"{where}{key} cannot be {quoted(value)}. Make it {_described(wanted)}.") from None
    return clean


def _unknown(spelling: str, key: str, known: list[str], where: str) -> str:
    homes = (table.name for table in msgspec.structs.fields(Config) if key in table.type.__struct_fields__)
    home = next(homes, None)
    fix = f" Move it under [{home}]." if home else did_you_mean(key, known) or f" Use {listed(known, 'or')}."
    return f"{where}{quoted(spelling)} is not a known key.{fix}"


def _loosened(value: Any, wanted: inspect.Type) -> Any:
    """Take `"5"` for 5, `"Yes"` for true and `"Flat"` for "flat"."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, list):
        return [_loosened(item, getattr(wanted, "item_type", wanted)) for item in value]
    if not isinstance(value, str) or isinstance(wanted, inspect.StrType):
        return bool(value) if isinstance(wanted, inspect.BoolType) and value in (0, 1) else value
    word = fold(value)
    if re.fullmatch(r"[0-9]{1,9}|0x[0-9a-f]{1,4}", word) and not isinstance(wanted, inspect.BoolType):
        return int(word, 16 if "x" in word else 10)
    try:
        return values.flag("", word)
    except Refusal:
        return word


def _described(wanted: inspect.Type) -> str:
    match wanted:
        case inspect.IntType(ge=low, le=high) if low is not None and high is not None:
            return f"a whole number from {low} to {high}"
        case inspect.IntType():
            return "a whole number"
        case inspect.FloatType():
            return "a number"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=choices):
            return listed((msgspec.json.encode(choice).decode() for choice in choices), "or")
        case inspect.VarTupleType(item_type=item, max_length=most):
            return f"a list{f' of at most {most}' if most else ''}, each {_described(item)}"
        case inspect.UnionType(types=types):
            kinds = (kind for kind in types if not isinstance(kind, inspect.NoneType))
            return ", or ".join(
                "false" if isinstance(kind, inspect.BoolType) else _described(kind) for kind in kinds
            )
    return "text in quotes"
