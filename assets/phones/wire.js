// Talking to the table.

const SILENCE = 12_000; // The table speaks at least every 5 s.
const RETRY = 1_000;
const PATIENCE = 10_000;
const UNREACHABLE = "The table cannot be reached. Check the Wi-Fi, then try again.";
const LOOKING = "Looking for the table… What you see may be out of date.";
const STALE = 409; // The page is behind, so its stream may have died unnoticed.

export class Refused extends Error {}

export const gameOf = ({ revision }) => revision.split(".")[0];

/** Which game this is, and whose seat. */
export const sitting = (state) => `${gameOf(state)}/${state.you.name}`;

let reconnect = () => {};

async function request(path, options) {
  let reply, body;
  try {
    reply = await fetch(path, options);
    body = await reply.json();
  } catch {
    if (reply?.status === 413) throw new Refused("That is too big for the proxy in between.");
    throw new Error(UNREACHABLE);
  }
  if (reply.status === STALE && !body.played) reconnect();
  if (!reply.ok) throw Object.assign(new Refused(body.error), { played: body.played });
  return body;
}

/** A request that is given up after a while, or when `cancelled` says so. */
async function promptly(path, options, cancelled) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE);
  cancelled?.addEventListener("abort", () => limit.abort());
  try {
    return await request(path, { ...options, signal: limit.signal });
  } finally {
    clearTimeout(timer);
  }
}

export const get = (path) => promptly(path);

export const post = (path, body = {}, cancelled) =>
  promptly(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }, cancelled);

export const upload = (path, file, signal) => request(path, { method: "POST", body: file, signal });

/** Follow the table for good. `onTrouble` gets a sentence, or nothing once all is well. */
export function follow(path, onState, onTrouble) {
  let source, timer;

  function after(delay, then) {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  }

  function onSilence() {
    onTrouble(LOOKING);
    connect();
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    source = new EventSource(path);
    after(SILENCE, onSilence);
    source.addEventListener("alive", () => after(SILENCE, onSilence));
    source.onmessage = (event) => {
      after(SILENCE, onSilence);
      onTrouble("");
      onState(JSON.parse(event.data));
    };
    source.onerror = () => {
      source.close();
      after(RETRY, connect);
      onTrouble(LOOKING);
      get("/state").catch((error) => error instanceof Refused && onTrouble(error.message));
    };
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  reconnect = connect;
  connect();
}
