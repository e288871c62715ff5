"""For a player who is stuck on a card."""

from votive.games.ten_candles.state import GM

IDEAS = {
    "virtue": ("Unhurried", "Good with engines", "Keeps promises", "Light sleeper", "Hard to frighten"),
    "vice": ("Must be right", "Hoards", "Cannot keep quiet", "Holds a grudge", "Looks back"),
    "moment": (
        "I hear a stranger laugh",
        "I get one radio to answer",
        "someone trusts me to keep watch",
        "I stand at my own front door",
        "I am forgiven out loud",
    ),
    "brink": (
        "Barred a door with someone still outside",
        "Hid the last good battery",
        "Answered when the dark called",
        "Lay still and let a friend be taken",
        "Lied about what was down the road",
    ),
}
ABOUT_THEM = (
    "They return what we lose, a little changed",
    "They stand very still wherever someone has wept",
    "They count us, softly, every hour",
)


def ideas(kind: str, who: str = "") -> tuple[str, ...]:
    return ABOUT_THEM if who == GM else IDEAS[kind]
