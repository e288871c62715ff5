"""10acity Lite: a story-first system of d10s, tags and luck, for campaigns."""

from votive.core.action import By, Section
from votive.core.corrections import correction, reassigning
from votive.core.language import Label
from votive.games.tenacity_lite import (
    buttons,
    buying,
    changes,
    corrections,
    events,
    harm,
    luck,
    odds,
    outcomes,
    pages,
    rolls,
    sheets,
    state,
    telling,
    view,
    world,
)
from votive.games.tenacity_lite.state import Campaign
from votive.kit import Game, Message, Move, Verb, character_verb, seat_verbs

ROLLS, NARRATOR, SHEETS = Message("Other rolls"), Message("Narrator"), Message("Sheets")


def _action(name: str, label: Label, run: outcomes.Run, by: By = "gm", group: Label = "") -> Verb[Campaign]:
    """A verb that moves the story on, and so accepts the open roll first."""
    section: Section = "sheet" if group == SHEETS else "play"
    return Verb(name, label, outcomes.accepting_first(run), by, group, section=section)


def _purchase(name: str, label: Label, run: outcomes.Run) -> Verb[Campaign]:
    """A player only asks, which leaves the open roll open."""

    def buy(move: Move[Campaign]) -> None:
        (outcomes.accepting_first(run) if move.actor.runs_the_game else run)(move)

    return Verb(name, label, buy, "anyone", SHEETS, section="sheet")


VERBS: tuple[Verb[Campaign], ...] = (
    Verb("luck", Message("Spend luck"), luck.spend, "anyone"),
    Verb("accept", Message("Accept the roll"), outcomes.accept, "anyone"),
    _action("wound", Message("Take a wound"), harm.wound, "anyone"),
    _action("faint", Message("Faint"), harm.faint, "anyone"),
    _action("act", Message("Roll"), rolls.act, "anyone"),
    _action("attack", Message("Attack"), rolls.attack, "anyone"),
    _action("agree-price", Message("Agree to a price"), buying.agree),
    Verb("decline-price", Message("Decline a purchase"), buying.decline),
    Verb("withdraw-purchase", Message("Take back a purchase"), buying.withdraw, "anyone"),
    _action("foe", Message("Bring in a foe"), world.foe),
    _action("end-scene", Message("End the scene"), world.end_scene),
    _action("heal", Message("Heal"), rolls.heal, "anyone", ROLLS),
    _action("advantage", Message("Make an advantage"), rolls.advantage, "anyone", ROLLS),
    _action("condition", Message("Roll for a condition"), rolls.condition, "anyone", ROLLS),
    _action("blast", Message("Attack several foes"), rolls.blast, "anyone", ROLLS),
    _action("hurt", Message("Deal stress"), harm.hurt, group=NARRATOR),
    _action("finish", Message("A finishing action"), harm.finish, group=NARRATOR),
    _action("interrupt", Message("Interrupt a finish"), harm.interrupt, group=NARRATOR),
    _action("task", Message("Start a long task"), world.task, group=NARRATOR),
    _action("impose", Message("Set a condition"), world.impose, group=NARRATOR),
    _action("clear", Message("Remove a condition"), world.clear, group=NARRATOR),
    _action("recover", Message("Lift a wound"), harm.recover, group=NARRATOR),
    _action("recharge", Message("Recharge gear"), sheets.recharge, group=NARRATOR),
    _action("dismiss", Message("Dismiss foes and tasks"), world.dismiss, group=NARRATOR),
    _action("end-expedition", Message("End the expedition"), world.end_expedition, group=NARRATOR),
    # Translators: A tag is a word on a sheet, such as Pilot, that adds a die.
    _action("tag", Message("Add a tag"), sheets.tag, "anyone", SHEETS),
    _action("gear", Message("Add special gear"), sheets.gear, "anyone", SHEETS),
    _purchase("buy-tag", Message("Buy a tag"), buying.tag),
    _purchase("buy-stress", Message("Buy maximum stress"), buying.stress),
    _purchase("buy-gear", Message("Buy special gear"), buying.gear),
    _action("drop-tag", Message("Drop a tag"), sheets.drop_tag, "anyone", SHEETS),
    _action("drop-gear", Message("Drop gear"), sheets.drop_gear, "anyone", SHEETS),
    _action("recast", Message("A new character"), sheets.recast, group=SHEETS),
    character_verb(state.CASTING),
    reassigning(corrections.reassign),
    correction("fix-character", Message("Set a character's numbers"), corrections.character),
    correction("fix-foe", Message("Set a foe's numbers"), corrections.foe),
    correction("fix-task", Message("Set a task's numbers"), corrections.task),
    correction("fix-scene", Message("Set the scene's number"), corrections.scene),
    *seat_verbs(lambda campaign: campaign.foes, outcomes.release),
)

GAME = Game(
    id="10acity-lite",
    title=view.TITLE,
    about=Message(
        "Adventure in any setting, for one night or many. The rules are light, and luck can be spent."
    ),
    blank=Campaign(),
    events=events.AnyEvent,
    begin=sheets.begin,
    verbs=VERBS,
    apply=changes.apply,
    narrate=telling.narrate,
    characters=state.CASTING,
    view=view.view,
    pages=pages.pages,
    facts=state.facts,
    shortcut=buttons.shortcut,
    introductions=sheets.introductions,
    ready_made=sheets.READY_MADE,
    odds=odds.ask,
)
