"""Whole nights, for whatever needs a finished game."""

import shlex
from contextlib import chdir

from tests.support import needs

SCRIPTS = needs.ROOT / "tests" / "chronicle" / "nights"

CAST = {
    "Ann": (
        "Marit Hale",
        "A ferry pilot who has never left the sound",
        "Steady",
        "Proud",
        "I see the far shore",
        "I saw you cut the lifeboat loose",
    ),
    "Bo": (
        "Brother Osk",
        "The last lay brother of a drowned abbey",
        "Gentle",
        "A liar",
        "someone prays with me",
        "I saw you eat the children's rations",
    ),
    "Zoë": (
        "Wren",
        "Sixteen, with her father's radio",
        "Quick",
        "Reckless",
        "a voice answers my call",
        "I saw you open the door to Them",
    ),
}
TRUTHS = (
    "The ferry still has fuel.",
    "Nothing can follow us onto the water.",
    "The lighthouse was lit an hour ago.",
    "They have learned our voices.",
    "Wren's radio is warm, though it has no batteries.",
    "There is one more set of footprints than there are of us.",
    "The tide has not turned since Tuesday.",
)


def write_cards(rig, cast=CAST):
    for who, (name, concept, *cards) in cast.items():
        rig.do(shlex.join(["character", f"who={who}", f"name={name}", f"concept={concept}"]))
        for kind, text in zip(("virtue", "vice", "moment", "brink"), cards, strict=True):
            rig.do(shlex.join(["card", f"kind={kind}", f"who={who}", f"text={text}"]))


def play_to_the_end(rig):
    """Everyone rolls in turn and burns what they can, but nobody goes to the Brink."""
    turn = 0
    while (facts := rig.facts)["phase"] != "ended":
        turn += 1
        if facts["phase"] == "truths":
            typed = facts["speaker"] != "all" and turn % 3
            rig.leap(25)
            rig.do(shlex.join(["truth", *[f"text={TRUTHS[turn % len(TRUTHS)]}"] * bool(typed)]))
            continue
        living = [name for name, player in facts["players"].items() if player["alive"]]
        who = living[turn % len(living)]
        moment = facts["players"][who]["stack"][:1] == ["moment"]
        rig.leap(330)
        rig.do(shlex.join(["roll", f"who={who}", f"moment={moment}"]))
        rig.headless.reply("burn")
        rig.do("accept")


def play_script(rig, game):
    """A short night of any game, with voices."""
    rig.do("set listen=yes")
    with chdir(SCRIPTS):
        for line in (SCRIPTS / f"{game}.txt").read_text(encoding="utf-8").splitlines():
            if line.startswith("say "):
                tell(rig, *line.split(maxsplit=2)[1:])
            elif not line.startswith("#"):
                rig.do(line)
                rig.leap(4)


def tell(rig, button, words):
    """Hold the button and speak, and have these words written down by ear."""
    before = set(rig.table.recordings.details)
    rig.say(button, 2.5)
    (take,) = rig.table.recordings.details.keys() - before
    with rig.table.editing() as journal:
        journal.recordings.set_words(take, words)
