"""The verbs and notes that are the table's own. A game that used one would be shadowed, so it is refused."""

TABLE_VERBS = frozenset(("call", "undo", "redo", "pause", "resume", "new", "open", "practice", "set"))
# Newer commands, such as `words`, are not here: a game's own verb of that name wins.
HEADLESS_VERBS = frozenset(
    (
        *("show", "help", "read", "save", "dice", "press", "hold"),
        *("pin", "wait", "screenshot", "unplug", "replug", "flame"),
    )
)
NOTE_PREFIX = "table/"
_OLDER_NOTES = ("night", "deadline", "flames")  # Stored games hold these without the prefix.


def is_table_note(key: str) -> bool:
    return key in _OLDER_NOTES or key.startswith((NOTE_PREFIX, "phone/"))
