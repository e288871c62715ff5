// The buttons for what this seat may do. All of them come from the table's offers.

import { $, draw, fold, h, toast } from "./dom.js";
import { openForm } from "./form.js";
import { act, newId, unanswered } from "./intents.js";
import { rollShownFor } from "./scene.js";
import { ofTheStory, postButton } from "./story.js";
import { settle } from "./taps.js";
import { say } from "./words.js";

const HOUSEKEEPING = ["settings", "games", "players"];

let state;

export const housekeeping = (offer) => HOUSEKEEPING.includes(offer.section);

/** An action with nothing to ask. A tap after a lost reply is the same intent, and keeps its id. */
export async function play({ verb, personal }, button) {
  const frozen = button.closest("fieldset") ?? button;
  const id = unanswered().find((intent) => intent.verb === verb && !intent.draft)?.id ?? newId();
  frozen.disabled = true;
  try {
    const { late } = await act({ id, personal }, { verb, args: {}, revision: state.revision, roll_shown_for: rollShownFor() });
    if (late) toast(say("arrived"));
  } catch (error) {
    toast(error.message);
  }
  frozen.disabled = false;
  settle();
}

export function button(offer, look = "") {
  const atOnce = !offer.asks && (!offer.remarks.length || offer.section === "history");
  const onclick = (event) => (atOnce ? play(offer, event.currentTarget) : openForm(offer));
  const detail = offer.section === "history" && h("small", offer.remarks[0]);
  return h(`button.action.${look}`, { onclick, "data-verb": offer.verb }, offer.label, detail);
}

function groups(offers, open) {
  const titles = [...new Set(offers.map((offer) => offer.group))].filter(Boolean);
  return titles.map((title) => {
    const members = offers.filter((offer) => offer.group === title);
    return fold(title, h(".buttons", members.map((offer) => button(offer))), open(members));
  });
}

function drawButtons(box, data, build) {
  draw(box, "once", () => h("fieldset"));
  if (draw(box.firstChild, data, build)) settle(box);
}

export function showActions(latest) {
  state = latest;
  const { view, you } = state;
  const unstarted = !view.seats.length;
  const offers = state.offers.filter((offer) => !["pause", "buttons"].includes(offer.section) && !ofTheStory(offer));
  const setup = view.stage === "setup";
  const own = offers.filter((offer) => offer.personal && offer.group);
  // By post, the story is told and rolls are called for on the page, so those buttons stand in the open.
  const call = state.by_post && offers.find((offer) => offer.verb === "call-on");
  const posting = state.by_post && state.offers.filter(ofTheStory);
  const here = offers.filter((offer) => !housekeeping(offer) && offer !== call && (setup || !own.includes(offer)));
  const top = unstarted ? offers.filter((offer) => offer.verb === "new") : here.filter((offer) => !offer.group);
  const moves = top.filter((offer) => offer.section !== "history");
  const look = you.role === "player" || unstarted ? "big" : "";
  const nextTable = view.stage === "dark" && offers.find((offer) => offer.verb === "next-table");
  const history = top.filter((offer) => offer.section === "history");

  const away = view.seats.some((seat) => seat.name === you.name && seat.standing === "away");
  const back = away && offers.find((offer) => offer.verb === "return");
  drawButtons($("#actions"), [top, look, away, back, call, posting, nextTable], () => [
    away && h("p.prompt", say("steppedAway")),
    back && h(".buttons", button(back, "big")),
    h(".buttons", moves.map((offer) => button(offer, look))),
    h(".buttons", posting && postButton(state), call && button(call), nextTable && button(nextTable)),
    h(".buttons.history", history.map((offer) => button(offer))),
  ]);
  drawButtons($("#groups"), here, () => groups(here, (members) => members.some((offer) => offer.personal)));
  const yours = [...own, ...offers.filter((offer) => offer.section === "sheet")];
  draw($("#personal"), yours, () => groups(yours, () => true));
}
