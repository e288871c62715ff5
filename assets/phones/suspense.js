// The dice land before the verdict comes, as at the table. Meanwhile the page stays as it was.

import { showThrow } from "./scene.js";
import { sitting } from "./wire.js";

const WAIT = 1_000;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Wraps `show`, so that the state after a throw reaches it a second late. A tap ends the wait. */
export function withSuspense(show) {
  let latest, timer;

  function reveal() {
    if (!timer) return;
    timer = clearTimeout(timer);
    show(latest);
  }

  addEventListener("click", reveal);
  return (state) => {
    const before = latest;
    latest = state;
    const moved = before?.revision !== state.revision;
    if (timer && !moved) return;
    timer = clearTimeout(timer);
    // Real dice have no faces here, and the table has read them already.
    const tumbles = state.beat.cues.some((told) => told.thrown.some(([, , , faces]) => faces?.length));
    const waits = before && moved && sitting(before) === sitting(state) && tumbles && !calm.matches && !state.reduced_motion;
    if (!waits) return show(state);
    showThrow(state);
    timer = setTimeout(reveal, WAIT);
  };
}
