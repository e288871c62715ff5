// An action's form. The table drafts it afresh after every answer, and whenever the game moves.
// If a move changes what the form means, it stops, and nothing can be sent without a fresh choice.

import { $, toast } from "./dom.js";
import { Draft, draftsOf, learnSeats } from "./drafts.js";
import { focusOn } from "./focus.js";
import { FormView, stepsAmong } from "./form_view.js";
import { act, findOut, newId, onLostReply } from "./intents.js";
import { rollShownFor } from "./scene.js";
import { keep, recall } from "./storage.js";
import { settle } from "./taps.js";
import { showUnsent } from "./unsent.js";
import { Refused, gameOf, get, post, sitting } from "./wire.js";
import { say } from "./words.js";

const TYPING = 200;
const RETRY = 2_000;
const MOST_PASSES = 5;
const CHOICES_LAST = 60 * 60_000; // In a form whose tab was closed.
const dialog = $("dialog");

let state;
let form = null;

export function showForm(latest) {
  const moved = state?.version !== latest.version || state.revision !== latest.revision || state.language !== latest.language;
  state = latest;
  learnSeats(state.seats);
  if (form && form.sitting !== sitting(state)) dialog.close();
  else if (form && (moved || !form.settled)) form.redraft();
  showAllUnsent();
}

const showAllUnsent = () => showUnsent($("#unsent"), draftsOf(state.you.id, gameOf(state)));

/**
 * An offer may be given more by the button that opens it:
 * `pinned` answers, which are not asked; the `name` of the topic that it must be `about`, and what to say once that is `gone`;
 * a node to show `beside` the fields; and other words for its `title`, to `submit` it and for once it is `saved`.
 * Words are given as functions, since the language can change under an open form.
 */
export function openForm(offer) {
  form?.stop();
  form = new Form({ pinned: {}, ...offer });
  settle();
  if (dialog.open) focusOn($("#form-title"));
  else dialog.showModal();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  form?.leave();
  form = null;
  dialog.replaceChildren();
  showAllUnsent();
});

onLostReply((intent, { played, unsent }) => {
  if (form?.id !== intent.id) toast(played ? (unsent ? say("arrivedEarlier") : say("arrived")) : say("didNotArrive"));
  else if (played) form.done({ late: true, unsent });
  else form.show({ complaint: say("didNotArrive") });
});

const draftFor = ({ verb, about }) => new Draft([state.you.id, gameOf(state), verb].concat(about?.name ?? []));

class Form {
  constructor(brief) {
    this.brief = brief;
    this.sitting = sitting(state);
    this.draft = draftFor(brief);
    this.complaint = brief.complaint?.();
    this.id = this.draft.unansweredId ?? newId();
    this.stepsKey = brief.step && [state.you.id, gameOf(state), "steps"];
    this.offer = { ...brief, fields: [], topics: [], outdated: {} };
    if (!brief.personal && this.draft.age > CHOICES_LAST) this.draft.abandon();
    this.shown = this.draft.shown; // The table holds every value to this, and says what has changed since.
    this.files = {};
    this.onward = brief.onward; // The step to open once this one is saved, if not the next.
    this.turn = 0;
    this.view = new FormView(dialog, brief, {
      answer: (field, value) => this.answer(field, value),
      submit: () => this.submit(),
      chooseAgain: () => this.chooseAgain(),
      open: (step) => this.goTo(step),
    });
    this.redraft();
  }

  stop() {
    clearTimeout(this.timer);
    this.turn += 1;
  }

  /** Closing the form gives up bare choices. Words and one's own things are kept. */
  leave() {
    this.stop();
    if (!this.brief.personal) this.draft.abandon();
  }

  /** Going to another step saves this one, if it can be saved. */
  goTo(step) {
    if (this.busy) return;
    this.onceDrafted(() => {
      if (!this.draft.holds(this.offer) || this.offer.problem || !this.view.ready) return openForm(step);
      this.onward = step;
      this.submit();
    });
  }

  /** Do what a tap asked for when the latest draft is in, however often the table's news makes it start over. */
  onceDrafted(then) {
    this.view.addTypedNames();
    if (this.settled) return then();
    this.waitingTap = then;
    this.redraft();
  }

  /** Guided steps all stay with the player whom the latest one was for. */
  answers(offer = this.offer) {
    const who = this.stepsKey && recall(this.stepsKey);
    return { ...this.draft.answers(offer), ...this.files, ...(who && { who }), ...this.brief.pinned };
  }

  answer(field, value) {
    if (field.kind === "document") this.files[field.key] = value;
    else if (this.stepsKey && field.key === "who") keep(this.stepsKey, value);
    else this.draft.set(this.offer, field, value);
    this.draft.shown = this.shown;
    delete this.offer.outdated[field.key];
    this.stop();
    this.settled = false;
    this.waitingTap = null; // It was for other answers.
    this.show({ complaint: "", dropped: [], asking: false, switching: field.subject });
    this.timer = setTimeout(() => this.redraft(), field.kind === "text" ? TYPING : 0);
  }

  async redraft() {
    if (this.busy) return;
    this.stop();
    const turn = this.turn;
    try {
      // What has changed may be this form's own move, whose reply was lost.
      if (this.draft.unansweredId) await findOut();
      const offer = await this.fetchOffer();
      if (turn !== this.turn) return;
      const { about } = this.brief;
      if (about && !offer.topics.some((topic) => topic.name === about.name)) throw new Refused(about.gone());
      if (this.brief.step && !this.offer.revision && this.shown && !this.draft.holds(offer)) return this.startAfresh();
      // A form that has stopped stays so, but its reasons follow the game.
      const changes = offer.changes.length ? offer.changes : this.changes && [say("changedBack")];
      if (changes) this.show({ changes, shownNext: offer.shown, blocked: "", unreachable: "" });
      else this.take(offer);
    } catch (error) {
      if (turn !== this.turn) return;
      this.settled = false;
      const refused = error instanceof Refused;
      this.show({ blocked: refused ? error.message : "", unreachable: refused ? "" : error.message });
      if (!refused) this.timer = setTimeout(() => this.redraft(), RETRY);
    }
    const { waitingTap } = this;
    this.waitingTap = null;
    waitingTap?.();
  }

  /** Which kept answers apply depends on the subjects, and only a draft can say what those are. */
  async fetchOffer() {
    let offer = this.offer;
    for (let pass = 1; ; pass += 1) {
      const args = this.answers(offer);
      offer = await post("/draft", { verb: this.brief.verb, args, shown: this.shown, pinned: Object.keys(this.brief.pinned) });
      const steady = JSON.stringify(this.answers(offer)) === JSON.stringify(args);
      if (steady || pass === MOST_PASSES) return offer;
    }
  }

  take(offer) {
    // The last step uses what the table has saved, so any step that shows something else comes first.
    const steps = stepsAmong(state.offers, this.brief);
    const unsaved = steps.at(-1)?.verb === this.brief.verb && steps.slice(0, -1).find((step) => draftFor(step).holds(offer));
    if (unsaved) return openForm({ ...unsaved, complaint: () => say("stepUnsaved"), onward: steps.at(-1) });
    const dropped = [];
    for (const [key, reason] of Object.entries(offer.outdated)) {
      const field = offer.fields.find((each) => each.key === key);
      if (["one_of", "text", "integer", "document"].includes(field?.kind)) continue;
      if (field) this.draft.set(offer, field, field.value); // What is left of a list.
      else this.draft.drop(offer, key);
      delete offer.outdated[key];
      dropped.push(reason);
    }
    this.draft.shown = this.shown = offer.shown;
    const who = offer.fields.find((field) => field.key === "who");
    if (this.stepsKey && who && !offer.outdated.who) keep(this.stepsKey, who.value);
    // With nothing to fill in, the form itself is the question.
    const asking = offer.fields.length ? this.asking && offer.warning === this.offer.warning : Boolean(offer.warning);
    Object.assign(this, { offer, settled: true });
    this.show({ asking, switching: false, blocked: "", unreachable: "", ...(dropped.length && { dropped }) });
  }

  /** What a step showed of a draft that has been thrown away is no reason to stop. */
  startAfresh() {
    this.draft.shown = this.shown = undefined;
    return this.redraft();
  }

  chooseAgain() {
    Object.assign(this, { changes: null, shown: this.shownNext, settled: false });
    this.show({ complaint: "", asking: false, switching: true });
    this.redraft();
  }

  /** Undefined where someone has yet to choose. */
  value(field) {
    const unchosen = field.key in this.offer.outdated && (field.kind === "one_of" || field.thrown);
    if (unchosen) return undefined;
    if (field.fixed && !(field.key in this.offer.outdated)) return field.value;
    return this.answers()[field.key] ?? (field.thrown ? undefined : field.value);
  }

  show(news = {}) {
    Object.assign(this, news);
    this.view.show(this, state);
  }

  submit() {
    if (this.busy || this.changes) return;
    const seen = { revision: state.revision, roll_shown_for: rollShownFor() };
    this.onceDrafted(() => this.send(seen));
  }

  /** `seen` is what the page showed at the tap. */
  async send(seen) {
    if (form !== this || this.busy || !this.settled || !this.view.ready) return;
    if (this.offer.warning && !this.asking) return this.show({ asking: true });
    const args = Object.fromEntries(this.offer.fields.map((field) => [field.key, this.value(field) ?? ""]));
    this.stop();
    this.show({ busy: true, complaint: "" });
    this.draft.sending(this.offer, this.id);
    const intent = { id: this.id, personal: this.brief.personal, draft: this.draft.key };
    try {
      await this.done(await act(intent, { verb: this.brief.verb, args, shown: this.shown, ...seen }));
    } catch (error) {
      this.show({ busy: false, complaint: error.message });
      this.redraft();
    }
  }

  /** A guided step leads on to the next. */
  async done({ late, unsent }) {
    this.stop();
    if (unsent) {
      Object.assign(this, { id: newId(), shown: undefined, changes: null }); // What changed was its own move.
      this.show({ busy: false, complaint: say("arrivedEarlier") });
      return this.redraft();
    }
    this.show({ busy: true });
    const { step, personal } = this.brief;
    const offers = step ? (await get("/state").catch(() => state)).offers : [];
    const least = this.offer.repeats ? step : step + 1;
    const next = this.onward ?? stepsAmong(offers, this.brief).find((other) => other.step >= least);
    if (step && !next) keep(this.stepsKey, null);
    if (late || (personal && !next)) toast(late ? say("arrived") : (this.brief.saved?.() ?? say("saved")));
    if (form !== this) return;
    settle();
    if (next) openForm(next);
    else dialog.close();
  }
}
