"""What each button does."""

from votive.games.tenacity_lite import luck, outcomes
from votive.games.tenacity_lite.state import Campaign
from votive.kit import Press, Shortcut, refuse_if, require, tr


def shortcut(campaign: Campaign, press: Press, player: str) -> Shortcut:
    roll = campaign.roll
    if press == "ok":
        if roll is None and (choosing := next(iter(campaign.with_status("choosing")), None)):
            return _wound(choosing)
        outcomes.open_roll(campaign)
        return Shortcut("accept", tr("accept"))
    holding = press in ("push", "burn")
    pushed = roll if roll and holding and (press == "burn" or roll.who == player) else None
    if pushed and outcomes.spare_luck(campaign):
        return Shortcut("luck", tr("spend {name}'s luck", name=pushed.who), focus="spend")
    # Whatever else the button does accepts the open roll first, which may fell the player or the foe.
    after = outcomes.settled(campaign)
    if after.party[player].status == "choosing":
        if not holding:
            return _wound(player)
        question = tr("{name} falls unconscious, and takes no wound?", name=player)
        # Translators: A button's hint, and a verb.
        return Shortcut("faint", tr("faint"), {"who": player}, warning=question)
    refuse_if(after.unable.get(player, ""))
    if not holding:
        return Shortcut("act", tr("{name} rolls", name=player), {"who": player}, focus="difficulty")
    no_use = tr("A hold spends luck on your roll, or attacks a foe.")
    require(after.standing_foes, luck.why_not(campaign, pushed) if pushed else no_use)
    focus = "foe" if len(after.standing_foes) > 1 else "extra"
    return Shortcut("attack", tr("{name} attacks", name=player), {"who": player}, focus=focus)


def _wound(who: str) -> Shortcut:
    # With one tag left the form has nothing to choose, and a tap alone must not cross it off.
    warning = tr("To faint instead, go back and hold.")
    return Shortcut("wound", tr("take a wound"), {"who": who}, focus="tag", warning=warning)
