"""For a player who is stuck on a card."""

from votive.games.ten_candles.state import GM
from votive.kit import Message, tr

IDEAS = {
    "virtue": (
        Message("Unhurried"),
        Message("Good with engines"),
        Message("Keeps promises"),
        Message("Light sleeper"),
        Message("Hard to frighten"),
    ),
    "vice": (
        Message("Must be right"),
        Message("Hoards"),
        Message("Cannot keep quiet"),
        Message("Holds a grudge"),
        Message("Looks back"),
    ),
    "moment": (
        # Translators: This and the next four each finish "I will find hope when".
        Message("I hear a stranger laugh"),
        Message("I get one radio to answer"),
        Message("someone trusts me to keep watch"),
        Message("I stand at my own front door"),
        Message("I am forgiven out loud"),
    ),
    "brink": (
        # Translators: This and the next four say what someone, of any gender, was once seen to do.
        Message("Barred a door with someone still outside"),
        Message("Hid the last good battery"),
        Message("Answered when the dark called"),
        Message("Lay still and let a friend be taken"),
        Message("Lied about what was down the road"),
    ),
}
ABOUT_THEM = (
    Message("They return what we lose, a little changed"),
    Message("They stand very still wherever someone has wept"),
    Message("They count us, softly, every hour"),
)


def ideas(kind: str, who: str = "") -> tuple[str, ...]:
    return tuple(map(tr, ABOUT_THEM if who == GM else IDEAS[kind]))
