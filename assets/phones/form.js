// An action's form. The table drafts it afresh after every answer, and whenever the game moves.

import { $, draw, fold, h, toast } from "./dom.js";
import { control } from "./fields.js";
import { Refused, act, get, post, sitting } from "./wire.js";

const TYPING = 200;
const dialog = $("dialog");

let state;
let form = null;

export function showForm(latest) {
  const moved = state?.version !== latest.version || state.revision !== latest.revision;
  state = latest;
  if (form && form.sitting !== sitting(state)) dialog.close();
  else if (form && (moved || !form.settled)) form.redraft();
}

export function openForm(offer) {
  form?.stop();
  form = new Form(offer);
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  form?.stop();
  form = null;
  dialog.replaceChildren();
});

class Form {
  constructor(offer) {
    this.offer = offer;
    this.sitting = sitting(state);
    this.key = `${this.sitting}/${offer.verb}`;
    this.answers = recall(this.key);
    this.controls = new Map();
    this.fields = [];
    this.turn = 0;
    this.parts = {
      steps: h(".chips.steps"),
      now: h("p.now"),
      plain: h(".fields"),
      rare: h(".fields"),
      remarks: h(".remarks", { "aria-live": "polite" }),
      problem: h("p.problem", { role: "alert" }),
      send: h("button.primary", { type: "submit", disabled: true }, "…"),
    };
    const { steps, now, plain, rare, remarks, problem, send } = this.parts;
    this.parts.more = fold("More", rare);
    this.parts.more.hidden = true;
    const close = h("button.close", { "aria-label": "Close", onclick: () => dialog.close() }, "×");
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    dialog.replaceChildren(
      h(
        "form",
        { onsubmit },
        h(".top", h("h2", { id: "form-title" }, offer.label), close),
        h(".middle", steps, now, plain, this.parts.more),
        h(".bottom", remarks, problem, send),
      ),
    );
    this.redraft();
  }

  stop() {
    clearTimeout(this.timer);
    this.turn += 1;
  }

  answer(key, value) {
    const typed = this.fields.some((field) => field.key === key && field.kind === "text");
    this.answers[key] = value;
    this.refusal = "";
    this.remember();
    this.showFields();
    this.stop();
    this.settled = false;
    this.timer = setTimeout(() => this.redraft(), typed ? TYPING : 0);
  }

  /** Typed words outlast a closed form and a reloaded page. Bare choices start afresh. */
  remember() {
    const of = (kind) => this.fields.filter((field) => field.kind === kind).map((field) => field.key);
    const kept = Object.entries(this.answers).filter(([key]) => !of("document").includes(key));
    keep(this.key, of("text").some((key) => this.answers[key]) ? Object.fromEntries(kept) : null);
  }

  async redraft() {
    this.stop();
    const turn = this.turn;
    let draft;
    try {
      draft = await post("/draft", { verb: this.offer.verb, args: this.answers });
    } catch (error) {
      if (turn !== this.turn) return;
      this.settled = false;
      this.complain(error.message);
      if (error instanceof Refused) this.parts.send.disabled = true;
      return;
    }
    if (turn !== this.turn) return;
    // A choice that an earlier answer has outdated gives way. Anything typed stays, to be judged on sending.
    for (const { key, kind, value } of draft.fields) {
      const given = this.answers[key];
      const typed = typeof given === "string" && kind !== "one_of";
      if (!typed && given !== "" && JSON.stringify(given) !== JSON.stringify(value)) delete this.answers[key];
    }
    Object.assign(this, { fields: draft.fields, revision: draft.revision, settled: true });
    this.showDraft(draft);
  }

  value(field) {
    return this.answers[field.key] ?? (field.thrown && !field.fixed ? null : field.value);
  }

  showDraft({ submit, personal, group, remarks, problem }) {
    const { parts } = this;
    const settled = this.fields.filter((field) => field.fixed && field.kind === "one_of");
    const facts = settled
      .filter((field) => field.value !== state.you.name)
      .map((field) => `${field.label}: ${field.choices[0].label}`);
    const untouched = !Object.keys(this.answers).length && this.fields.some((field) => !field.fixed);
    const steps = this.offer.step ? state.offers.filter((offer) => offer.group === group && offer.step) : [];
    draw(parts.steps, steps.map((step) => step.step), () => steps.length > 1 && steps.map((step) => this.stepChip(step)));
    parts.now.textContent = group || this.offer.section === "settings" ? "" : state.view.headline;
    draw(parts.remarks, [facts, remarks], () => [facts.map((fact) => h("p.fact", fact)), remarks.map((remark) => h("p", remark))]);
    parts.problem.textContent = this.refusal || problem;
    parts.problem.classList.toggle("gentle", untouched && !this.refusal);
    const saves = (personal || this.offer.section === "settings") && settled.length < this.fields.length;
    parts.send.textContent = saves ? "Save" : submit;
    this.showFields();
  }

  stepChip(step) {
    const here = step.verb === this.offer.verb;
    const attributes = { "aria-label": step.label, "aria-pressed": here, onclick: () => here || openForm(step) };
    return h("button.chip", attributes, String(step.step));
  }

  showFields() {
    const { plain, rare, more, send } = this.parts;
    const shown = this.fields.filter((field) => !field.fixed);
    arrange(plain, shown.filter((field) => !field.rare).map((field) => this.control(field)));
    arrange(rare, shown.filter((field) => field.rare).map((field) => this.control(field)));
    more.hidden = !rare.children.length;
    send.disabled = shown.some((field) => field.thrown && this.value(field) === null);
  }

  control(field) {
    const name = `${field.kind}/${field.key}`;
    if (!this.controls.has(name)) this.controls.set(name, control(field, (value) => this.answer(field.key, value)));
    const { node, show } = this.controls.get(name);
    show(field, this.value(field));
    return node;
  }

  async submit() {
    if (this.sending) return;
    this.sending = true;
    try {
      for (const add of dialog.querySelectorAll(".adder button")) add.click();
      // Settling the last answer must not pass off a later moment as the one that was seen.
      const seen = this.revision;
      if (!this.settled) await this.redraft();
      const given = this.fields.filter((field) => !field.thrown || this.value(field) !== null);
      await act(this.offer.verb, Object.fromEntries(given.map((field) => [field.key, this.value(field) ?? ""])), seen);
      keep(this.key, null);
      await this.done();
    } catch (error) {
      this.complain(error.message);
      this.refusal = error instanceof Refused ? error.message : "";
    } finally {
      this.sending = false;
    }
  }

  complain(words) {
    this.parts.problem.textContent = words;
    this.parts.problem.classList.remove("gentle");
  }

  /** A numbered step leads on to the next. */
  async done() {
    const { offer } = this;
    const offers = offer.step ? (await get("/state").catch(() => state)).offers : [];
    const next = offers.find((other) => other.group === offer.group && other.step > offer.step);
    if (form !== this) return;
    if (next) return openForm(next);
    dialog.close();
    if (offer.personal) toast("Saved.");
  }
}

/** Put `nodes` in `parent` without moving one that is in place, which would take the keyboard away. */
function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, place) => parent.children[place] === node || parent.insertBefore(node, parent.children[place]));
}

// A browser may refuse storage, and the form works without it.
function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function keep(key, answers) {
  try {
    if (answers) sessionStorage.setItem(key, JSON.stringify(answers));
    else sessionStorage.removeItem(key);
  } catch {}
}
