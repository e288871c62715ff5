"""What each button does."""

from votive.core.game import Press, Shortcut
from votive.core.refusal import Refusal
from votive.core.words import percent
from votive.games.claus_manor import odds
from votive.games.claus_manor.rolls import forfeit, next_throw
from votive.games.claus_manor.state import FOLK_TALE, Manor, Roll


def shortcut(manor: Manor, press: Press, player: str) -> Shortcut:
    roll = manor.rerollable
    if press == "ok":
        return _tidy_up(manor, player)
    if roll and (press == "burn" or (press == "push" and roll.who == player)):
        return _reroll(manor, roll)
    if player in manor.unable:
        raise Refusal(manor.unable[player])
    if press in ("seat", "roll"):
        return Shortcut("risk", f"{player} rolls", {"who": player}, focus="skill")
    # The hand may have been reaching for a reroll, so a Spirit roll is always asked about.
    missed = manor.why_no_reroll if manor.roll and manor.roll.who == player else ""
    question = f"{missed or forfeit(manor)} Make a Spirit roll for {player}?".strip()
    return Shortcut("spirit", f"{player}'s Spirit roll", {"who": player}, warning=question)


def _reroll(manor: Manor, roll: Roll) -> Shortcut:
    warning = chance = ""
    if roll.throw.outcome == "success":
        warning = f"{roll.who} has a success already. Throw it away and reroll?"
    elif manor.staff[roll.who].spirit == FOLK_TALE - 1:
        risk = odds.chances(*next_throw(manor, roll))["spirit_rises"]
        warning = f"A dark 6 would make {roll.who}'s servant a folk tale. Reroll?"
        chance = f"The chance of that is {percent(risk)}."
    return Shortcut("reroll", "reroll", warning=warning, odds=chance)


def _tidy_up(manor: Manor, player: str) -> Shortcut:
    if manor.rerollable:
        return Shortcut("accept", "let it stand")
    if unanswered := manor.unanswered:
        number, twist = list(unanswered.items())[-1]
        question = f"{twist.to} accepts this Twist? {twist.text}"
        return Shortcut("accept-twist", "accept the Twist", {"offer": str(number)}, warning=question)
    if debtors := manor.debtors:
        who = player if player in debtors else debtors[0]
        return Shortcut("trouble", f"{who}'s Trouble", {"who": who}, focus="name")
    raise Refusal("No roll is waiting, and no Trouble is owed.")
