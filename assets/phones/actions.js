// The buttons for what this seat may do. All of them come from the table's offers.

import { $, draw, fold, h, toast } from "./dom.js";
import { openForm } from "./form.js";
import { act } from "./wire.js";

const SECOND_TAP = 500; // A thumb that bounces must not play the button that appears under it.
const HOUSEKEEPING = ["settings", "games", "players"];

let state;

export const housekeeping = (offer) => HOUSEKEEPING.includes(offer.section);

export async function play(verb, button) {
  const frozen = button.closest("fieldset") ?? button;
  frozen.disabled = true;
  const rest = new Promise((resolve) => setTimeout(resolve, SECOND_TAP));
  await act(verb, {}, state.revision).catch((error) => toast(error.message));
  await rest;
  frozen.disabled = false;
}

export function button(offer, look = "") {
  const atOnce = !offer.asks && (!offer.remarks.length || offer.section === "history");
  const onclick = (event) => (atOnce ? play(offer.verb, event.currentTarget) : openForm(offer));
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

export function showActions(latest) {
  state = latest;
  const { view, you } = state;
  const unstarted = !view.seats.length;
  const offers = state.offers.filter((offer) => offer.section !== "pause");
  const setup = view.stage === "setup";
  const own = offers.filter((offer) => offer.personal && offer.group);
  const here = offers.filter((offer) => !housekeeping(offer) && (setup || !own.includes(offer)));
  const top = unstarted ? offers.filter((offer) => offer.verb === "new") : here.filter((offer) => !offer.group);
  const moves = top.filter((offer) => offer.section !== "history");
  const look = you.role === "player" || unstarted ? "big" : "";
  const history = top.filter((offer) => offer.section === "history");

  const box = $("#actions");
  draw(box, "once", () => h("fieldset"));
  draw(box.firstChild, [here, top, look], () => [
    h(".buttons", moves.map((offer) => button(offer, look))),
    h(".buttons.history", history.map((offer) => button(offer))),
    groups(here, (members) => members.some((offer) => offer.personal)),
  ]);
  draw($("#personal"), own, () => groups(own, () => true));
}
