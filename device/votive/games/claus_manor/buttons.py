"""What each button does."""

from votive.games.claus_manor import odds
from votive.games.claus_manor.rolls import forfeit, next_throw
from votive.games.claus_manor.state import FOLK_TALE, Manor, Roll
from votive.kit import Press, Refusal, Shortcut, percent, refuse_if, sentences, tr


def shortcut(manor: Manor, press: Press, player: str) -> Shortcut:
    roll = manor.rerollable
    if press == "ok":
        return _answer_what_waits(manor, player)
    if roll and (press == "burn" or (press == "push" and roll.who == player)):
        return _reroll(manor, roll)
    refuse_if(manor.unable.get(player, ""))
    if press in ("seat", "roll"):
        return Shortcut("risk", tr("{name} rolls", name=player), {"who": player}, focus="skill")
    # The hand may have been reaching for a reroll, so a Spirit roll is always asked about.
    missed = manor.why_no_reroll if manor.roll and manor.roll.who == player else ""
    question = sentences(missed or forfeit(manor), tr("Make a Spirit roll for {name}?", name=player))
    return Shortcut("spirit", tr("{name}'s Spirit roll", name=player), {"who": player}, warning=question)


def _reroll(manor: Manor, roll: Roll) -> Shortcut:
    warning = chance = ""
    if roll.throw.outcome == "success":
        warning = tr("{name} has a success already. Throw it away and reroll?", name=roll.who)
    elif manor.staff[roll.who].spirit == FOLK_TALE - 1:
        risk = odds.chances(*next_throw(manor, roll))["spirit_rises"]
        warning = tr("A dark 6 would make {name}'s servant a folk tale. Reroll?", name=roll.who)
        chance = tr("The chance of that is {chance}.", chance=percent(risk))
    # Translators: A button's hint.
    return Shortcut("reroll", tr("reroll"), warning=warning, odds=chance)


def _answer_what_waits(manor: Manor, player: str) -> Shortcut:
    if manor.rerollable:
        # Translators: A button's hint: keep the roll as it is.
        return Shortcut("accept", tr("let it stand"))
    if unanswered := manor.unanswered:
        number, twist = list(unanswered.items())[-1]
        question = tr("{name} accepts this Twist? {twist}", name=twist.to, twist=twist.text)
        return Shortcut("accept-twist", tr("accept the Twist"), {"offer": str(number)}, warning=question)
    if debtors := manor.debtors:
        who = player if player in debtors else debtors[0]
        return Shortcut("trouble", tr("{name}'s Trouble", name=who), {"who": who}, focus="name")
    raise Refusal(tr("No roll is waiting, and no Trouble is owed."))
