"""Whatever the network loses, and however its user retries, one intent makes exactly one move."""

import random
from contextlib import closing, suppress

import pytest
from playwright.sync_api import expect

from tests.games.test_properties import SHEETS, VARIANTS
from tests.phones.browsers import Person
from tests.phones.proxy import BadWifi
from tests.phones.rigs import PATIENCE
from votive import games
from votive.cli.game.actions import any_action
from votive.core.action import GM, TABLE, Action, player
from votive.core.refusal import Refusal
from votive.features.phones.switch import Switch
from votive.table.table import Table

FAULTS = ("request", "reply", "stalled", "restart")
SIXES = "dice" + " 6" * 30
# These have no form on the GM's phone: one tap sends them, or another verb stands in for them.
NO_FORM = {
    "ten-candles": {"card", "dire", "next", "previous", "pass", "strike", "wake"},
    "claus-manor": {"accept"},
    "10acity-lite": {"accept", "withdraw-purchase"},
    "candle-in-the-dark": {"absorb"},
}
WORDS = "Some words"


@pytest.fixture
def moves(mocker):
    """The verb of each action that the table has carried out for a page."""
    done, do = [], Table.do

    def do_and_note(table, action):
        do(table, action)
        if action.id:
            done.append(action.verb)

    mocker.patch.object(Table, "do", do_and_note)
    return done


@pytest.fixture
def wifi(live):
    with closing(BadWifi(live.join_url)) as wifi:
        yield wifi


@pytest.fixture
def on_bad_wifi(browser, live, wifi):
    people = []

    def sit(seat):
        people.append(Person(browser, wifi.link, own_clock=True))
        return people[-1].sit(live, seat)

    yield sit
    for person in people:
        person.context.close()
        assert person.faults == []


def click(person, selector):
    """If it is there. The form may close at any moment."""
    person.page.evaluate("selector => document.querySelector(`dialog ${selector}`)?.click()", selector)


def lose(person, wifi, live, fault, tap):
    """Tap while the network fails in this way. It then works again, but the page cannot ask what happened."""
    wifi.struck.clear()
    wifi.fault, wifi.blind = "reply" if fault == "restart" else fault, True
    tap()
    assert wifi.struck.wait(PATIENCE)
    if fault == "restart":
        live.restart()
    person.let_pass(11 if fault == "stalled" else 0)
    expect(person.form.get_by_text("Sending…")).to_have_count(0)
    wifi.fault = ""
    person.hurry_to(lambda: person.page.locator("#line").is_hidden())


def press_on(person, wifi, arrived):
    """Tap whatever the form offers until it is done with. If it offers nothing, the network comes back."""
    for _ in range(4):
        if arrived():
            break
        person.let_pass(0.5)
        person.page.wait_for_timeout(30)
        for button in (".stopped button", "[type=submit]:not([hidden])"):
            if not arrived():
                click(person, button)
    wifi.blind = False
    wifi.deliver_stalled()
    person.hurry_to(arrived)


def test_a_won_moment_stays_won_when_its_reply_is_lost_and_the_page_says_so(live, wifi, on_bad_wifi, moves):
    live.do("stack who=Ann order=moment,vice,virtue", "dice" + " 6" * 10 + " 2" * 11)
    ann = on_bad_wifi("Ann")
    ann.tap("roll")
    ann.form.get_by_role("switch").tap()
    lose(ann, wifi, live, "reply", ann.submit.tap)
    press_on(ann, wifi, ann.form.is_hidden)
    ann.sees("That had reached the table")
    assert (moves, live.do("show")["facts"]["roll"]["success"]) == (["roll"], True)


def test_a_roll_long_after_a_lost_reply_is_a_new_roll(live, wifi, on_bad_wifi, moves):
    live.do(SIXES)
    ann = on_bad_wifi("Ann")
    lose(ann, wifi, live, "reply", lambda: ann.tap("roll"))
    wifi.blind = False
    ann.let_pass(3)
    ann.sees("That had reached the table")
    live.do("roll who=Bo", "accept")
    ann.tap("roll")
    ann.hurry_to(lambda: moves == ["roll", "roll"])


def test_an_undo_that_is_tapped_again_is_one_undo(live, wifi, on_bad_wifi, moves):
    live.do("fix-pool pool=9", "fix-pool pool=8")
    gm = on_bad_wifi("GM")
    lose(gm, wifi, live, "restart", lambda: gm.tap("undo"))
    gm.tap("undo")
    gm.sees("That had reached the table")
    assert (moves, live.do("show")["facts"]["pool"]) == (["undo"], 9)


def test_words_changed_after_a_try_that_did_arrive_are_kept_even_over_a_reload(
    live, wifi, on_bad_wifi, moves
):
    ann = on_bad_wifi("Ann")
    ann.tab("Yours")
    ann.tap("cards")
    ann.box("Vice").fill("Vain")
    lose(ann, wifi, live, "reply", ann.submit.tap)
    ann.box("Vice").fill("Vain and idle")
    wifi.blind = False
    ann.page.reload()
    ann.sees("What you changed since has not been sent.")
    ann.tab("Yours")
    ann.tap("cards")
    expect(ann.box("Vice")).to_have_value("Vain and idle")
    ann.submit.tap()
    expect(ann.submit).to_have_text("Yes, go ahead")
    ann.send()
    assert moves == ["cards", "cards"]


def test_a_network_that_dies_in_silence_is_noticed_within_a_quarter_minute(wifi, on_bad_wifi):
    ann = on_bad_wifi("Ann")
    wifi.dead = True
    ann.let_pass(15)
    ann.sees("What you see may be out of date.")


def test_an_upload_that_stalls_can_be_cancelled(wifi, on_bad_wifi):
    ann = on_bad_wifi("Ann")
    ann.tab("Yours")
    wifi.dead = True
    ann.page.locator(".message input").set_input_files(
        {"name": "a.wav", "mimeType": "audio/wav", "buffer": b"RIFF"}
    )
    ann.page.get_by_role("button", name="Cancel").tap()
    ann.sees("The sending was cancelled.")
    ann.sees("Send a recording")


def typed(offer):
    """A user types in each box that is open and empty, or is there to be changed, and leaves all else."""
    texts = (field for field in offer.fields if field.kind == "text" and not field.rare)
    boxes = (field for field in texts if not field.value or offer.verb == "rename")
    return {field.key: WORDS for field in boxes} | {
        f.key: SHEETS[0] for f in offer.fields if f.kind == "document"
    }


def has_a_form(offer):
    return offer.section not in ("buttons", "history") and (
        offer.remarks or not all(f.fixed for f in offer.fields)
    )


def play_until_a_form(table, chance, manners, game, wanted):
    """Play at random until the GM has one of the wanted forms, and it can be sent. Returns its offer."""
    for step in range(6_000):
        manner = manners[step // 150 % len(manners)]
        if step % 150 == 149 or table.facts()["game"] != game or table.paused:
            table.do(Action("new", {"game": game, "players": "Ann,Bo,Cy", **manner.get("options", {})}))
        for verb in chance.sample(sorted(wanted), len(wanted)):
            with suppress(Refusal):
                offer = table.offer(verb, {}, GM)
                if has_a_form(offer) and not table.offer(verb, typed(offer), GM).problem:
                    args = {field.key: "" if field.value is None else field.value for field in offer.fields}
                    table.check(Action(verb, args | typed(offer), GM))
                    return offer
        with suppress(Refusal):
            action = any_action(table, chance, manner.get("favourites", ()), manner.get("documents", ()))
            shops = action.verb.startswith("buy-") and action.actor in (GM, TABLE)
            table.do(
                Action(action.verb, action.args, player(action.args.get("who", "Ann"))) if shops else action
            )
    raise AssertionError(f"Play never reached {sorted(wanted)}")


@pytest.mark.long
@pytest.mark.parametrize("faults", [FAULTS, *([fault] for fault in FAULTS)], ids="-".join)
@pytest.mark.parametrize("game", games.catalog())
def test_every_form_of_every_game_makes_one_move(live, wifi, on_bad_wifi, moves, game, faults):
    manners = [variant.values[2] for variant in VARIANTS if variant.values[0] == game]
    gm, chance = on_bad_wifi("GM"), random.Random(1)
    live.call(keep_the_gm_seated)
    # Only the forms are looked at, and drawing the page behind them would take much of the time.
    gm.page.locator("main").evaluate("main => main.style.display = 'none'")
    wanted = {verb.name for verb in games.catalog()[game].verbs} | {"new", "open", "set"}
    wanted -= NO_FORM[game]
    if game == "ten-candles":  # Burning has a form only under a house rule, which play seldom comes upon.
        live.do("new ten-candles players=Ann,Bo,Cy anyone_burns=yes", "dice 1 1", "roll who=Ann")
    while wanted:
        offer = live.call(
            lambda rig: play_until_a_form(rig.table, chance, manners, game, wanted & {"burn"} or wanted)
        )
        wanted.remove(offer.verb)
        moves.clear()
        gm.hurry_to(lambda: gm.page.locator("body").get_attribute("data-revision") == live.call(revision))
        gm.let_pass(2)
        gm.page.locator(f'[data-verb="{offer.verb}"]').first.evaluate("button => button.click()")
        expect(gm.submit).to_be_enabled()
        for key, text in typed(offer).items():
            box = gm.form.locator(f'[aria-labelledby$="label-{key}"]')
            if text == WORDS:
                box.fill(text)
            else:
                box.set_input_files({"name": "sheet.toml", "mimeType": "text/plain", "buffer": text.encode()})
                gm.sees("sheet.toml")
        opened = gm.form.locator("form").element_handle()

        def tap():
            gm.hurry_to(lambda: click(gm, "[type=submit]") or wifi.struck.wait(0.05))

        lose(gm, wifi, live, faults[len(wanted) % len(faults)], tap)
        press_on(gm, wifi, lambda form=opened: not form.evaluate("form => form.isConnected"))
        assert moves == [offer.verb]
        gm.page.keyboard.press("Escape")  # A guided step leads on to the next.


def keep_the_gm_seated(rig):
    """Random play brings other companies, and only the laptop's own browser stays GM for those."""
    keys = rig.device.parts.find(Switch).server.api.seats.keys
    keys.add_own_browser(*keys.company.gms)


def revision(rig):
    return rig.table.revision
