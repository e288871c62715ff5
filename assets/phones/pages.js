// Things to look up. They are fetched only while a tab that shows them is open, or for the GM's desk.

import { $, draw, fold, h, toast } from "./dom.js";
import { secretButton } from "./seats.js";
import { get } from "./wire.js";
import { locale, say } from "./words.js";

const LAPTOP = "(min-width: 60rem)"; // As in desk.css.
const LONGEST_BESIDE_A_LABEL = 50;

let wanted;

export async function showPages(state, tab) {
  const { you, version, revision } = state;
  draw($("#keepsake"), [state.view.stage, state.has_voices], () => state.view.stage === "dark" && chronicle(state.has_voices));
  const needed = tab === "look" || (tab === "yours" && you.role === "player") || you.role === "gm";
  const key = JSON.stringify([you.name, version, revision, locale]);
  if (key === wanted) return;
  if (JSON.parse(wanted ?? "[]")[0] !== you.name) place([], state);
  if (!needed) return;
  wanted = key;
  try {
    const pages = await get("/pages?without=story");
    if (wanted === key) place(pages, state);
  } catch (error) {
    wanted = JSON.stringify([you.name]);
    if (tab === "look") toast(error.message);
  }
}

function place(pages, { you, view, has_voices }) {
  const cues = pages.filter((page) => you.role === "gm" && page.kind === "cues");
  const notes = pages.filter((page) => page.kind === "gm");
  const own = pages.filter((page) => page.owner && page.owner === you.name);
  const open = (page) => [h("h2", page.title), rows(page)];
  draw($("#cues"), cues, () => cues.map(open));
  draw($("#notes"), notes, () => notes.map((page) => fold(page.title, rows(page), matchMedia(LAPTOP).matches)));
  draw($("#sheet"), own, () => own.map(open));
  draw($("#look"), [pages, view.seats.length, has_voices], () => [
    h("h1", say("lookUp")),
    pages.map((page) => fold(page.title, rows(page))),
    view.seats.length > 0 && chronicle(has_voices),
  ]);
}

function rows({ rows, kind, download, secret_rows }) {
  const shown = (value, place) => (secret_rows.includes(place) ? secretButton(".hidden-row", value) : withScoresAttached(value));
  const columns = (value) => kind === "odds" && value.includes(" · ") && h("dd.columns", value.split(" · ").map((cell) => h("span", cell)));
  // A row with no label goes on from the one before, so both start at the margin.
  const isProse = (value, place) => value.length > LONGEST_BESIDE_A_LABEL || rows[place + 1]?.[0] === "";
  const row = ([label, value], place) =>
    h(isProse(value, place) ? ".prose" : "", label && h("dt", label), columns(value) || h("dd", { dir: "auto" }, shown(value, place)));
  return [
    h("dl", rows.map(row)),
    download && h("button", { onclick: () => save(...download) }, say("saveAs", { file: download[0] })),
  ];
}

/** In a list such as "Life 3, Armor 1", no line starts with a number. */
const withScoresAttached = (text) => text.replace(/ (\d+(,|$))/g, "\u00a0$1");

function save(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function chronicle(hasVoices) {
  const formats = { html: say("keepsake"), markdown: "Markdown", json: "JSON" };
  const link = ([format, label]) => h("a.button", { href: `/chronicle?format=${format}`, download: true }, label);
  return [
    h("h2", say("chronicle")),
    h("p.quiet", say("aboutChronicle")),
    h(".buttons.three", Object.entries(formats).map(link)),
    hasVoices && h(".buttons", link(["mp3", say("radioPlay")])),
  ];
}
