"""What the rules read from a handful of d10s."""

from collections.abc import Sequence

from votive.core.dice import Counts
from votive.games.tenacity_lite.events import Outcome, Score
from votive.kit import HIGHEST, Hand, Message, Reading, Tally

SIDES = 10
MOST_DICE = 5
MOST_FOE_DICE = 4
FUMBLE_ONES = 2


def _result(faces: Sequence[int]) -> int:
    return 1 if faces.count(1) >= FUMBLE_ONES else max(faces)


def _result_bounds(hand: Hand, known: Counts) -> tuple[int, int]:
    return (1, 1) if known["ones"] >= FUMBLE_ONES else (2, SIDES)


def _doubles(faces: Sequence[int]) -> int:
    return 0 if faces.count(1) >= FUMBLE_ONES else sum(faces.count(face) > 1 for face in set(faces))


def _doubles_bounds(hand: Hand, known: Counts) -> tuple[int, int]:
    if known["ones"] >= FUMBLE_ONES:
        return 0, 0
    dice, faces = hand.count - known["ones"], known["highest"] - 1  # The others show 2 to the highest.
    return int(dice > faces), min(dice // 2, faces)


# A fumble settles the other two, so real dice ask for the 1s first.
READINGS = (
    Reading("ones", Message("Ones"), lambda faces: faces.count(1), lambda hand, _: (0, hand.count)),
    Reading("highest", Message("Highest"), _result, _result_bounds),
    Reading("doubles", Message("Doubled faces"), _doubles, _doubles_bounds),
)


def hand(count: int) -> Hand:
    return Hand("", count, SIDES, READINGS if count > 1 else (HIGHEST,))


def foe_hand(foe: str, count: int, prefix: str) -> Hand:
    return Hand(foe, count, SIDES, (HIGHEST,), prefix)


def luck_earned(tally: Tally) -> int:
    return tally.counts.get("doubles", 0)


def score(tally: Tally, difficulty: int | None) -> Score:
    return judge(tally["highest"], difficulty, fumble=tally.counts.get("ones", 0) >= FUMBLE_ONES)


def judge(result: int, difficulty: int | None, *, fumble: bool = False) -> Score:
    if difficulty is None:
        return Score(result, fumble)
    margin = result - difficulty
    outcome: Outcome = "fumble" if fumble else "success" if margin > 0 else "failure" if margin else "tie"
    return Score(result, fumble, margin, outcome)
