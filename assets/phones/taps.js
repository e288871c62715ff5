// A thumb that bounces must not press whatever has just appeared under it.

const BOUNCE = 450;
const REPEATABLE = ".chip, .repeatable, nav button";

const timers = new WeakMap();

/** Ignore taps in `node` for a moment. */
export function settle(node = document.body) {
  node.classList.add("settling");
  clearTimeout(timers.get(node));
  timers.set(node, setTimeout(() => node.classList.remove("settling"), BOUNCE));
}

function onClick(event) {
  const button = event.target.closest("button");
  if (!button || button.matches(REPEATABLE)) return;
  if (!button.closest(".settling")) return settle();
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", onClick, { capture: true });
