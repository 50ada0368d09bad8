// The routes, as the console calls them.

import { toast } from "./toast.js";

const PROMPT_MS = 400; // an answer within this needs no word of waiting
const TIMEOUT_MS = 60000;
const TRIES = 3;
const pending = new Set();
let waitingShown = false;
let signIns = 0;

export const apiEvents = new EventTarget(); // "changed" after an action, and "signed-out"
export const dome = { boot: null, version: null, session: null, campaign: null };
const ledgerInUse = () => `${dome.boot}:${dome.session}`;

class ApiError extends Error {
  constructor(reason, response) {
    super(reason);
    this.byTheRules = response.status === 409 && !response.headers.has("Table-Changed");
  }
}

async function call(route, options = {}) {
  const askedUnder = signIns; // a refusal of an earlier sign-in says nothing of this one
  const timeout = new AbortController(); // Safari 15 has no AbortSignal.timeout
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const response = await fetch(`/api/${route}`, { ...options, signal: timeout.signal });
  const answer = await response.json();
  if (response.ok && route === "sign-in") signIns++;
  if (response.status === 401 && askedUnder === signIns) apiEvents.dispatchEvent(new Event("signed-out"));
  if (!response.ok) throw new ApiError(answer.error, response);
  return answer;
}

export const get = (route, query = {}) => call(`${route}?${new URLSearchParams(query)}`);

// A retry carries the same key, so the dome applies it once. A restart forgets the keys.
export async function post(route, values = {}, more = {}) {
  const boot = dome.boot;
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, ...more };
  for (let tries = 1; ; tries++) {
    try {
      if (tries > 1 && (await get("state")).boot !== boot) throw new Error("restarted");
      return await call(route, { method: "POST", headers, body: JSON.stringify(values) });
    } catch (error) {
      if (error instanceof ApiError || tries === TRIES) throw error;
      await new Promise((then) => setTimeout(then, 700));
    }
  }
}

export function explain(error) {
  return error instanceof ApiError
    ? error.message
    : "The dome did not answer. When it is back, see whether this was done before you try again.";
}

function showWaiting() {
  waitingShown = true;
  toast("Waiting for the dome…", { stays: true });
}

// The answer of `request`, or undefined once its failure has been shown. A slow one says so.
// `onRefusal` is given the reason instead, if it is the rules that refuse.
export async function attempt(request, onRefusal) {
  const timer = setTimeout(showWaiting, PROMPT_MS);
  try {
    return await request.finally(() => {
      clearTimeout(timer);
      if (waitingShown) toast("");
      waitingShown = false;
    });
  } catch (error) {
    if (onRefusal && error.byTheRules) onRefusal(error.message);
    else toast(explain(error), { refused: true });
  }
}

// Posts an action, and shows the outcome with an offer to undo it. The dome refuses the action
// if the table has moved on from what this page shows, unless `evenIfLate` is set.
// Even then it must be the same campaign. `version` names an earlier table than the one on show.
export async function act(route, values = {}, options = {}) {
  const { quietly = false, evenIfLate = false, version = dome.version, onRefusal } = options;
  const request = JSON.stringify([route, values]);
  if (pending.has(request)) return showWaiting();
  pending.add(request);
  const sameCampaign = dome.campaign ? { "Campaign-Seen": dome.campaign } : {};
  const seen = evenIfLate ? sameCampaign : { "Table-Seen": `${dome.boot}:${version}` };
  const ledger = ledgerInUse();
  const answer = await attempt(post(route, values, seen), onRefusal);
  pending.delete(request);
  if (answer !== undefined) report(answer ?? {}, quietly, ledger);
  apiEvents.dispatchEvent(new Event("changed"));
  return answer;
}

// In another ledger, the same number is someone else's entry.
function undoIn(ledger, id) {
  if (ledger === ledgerInUse()) return act("undo", { id });
  toast("The table has changed since, so nothing was undone. Look for it in History.", { refused: true });
}

function report({ text = "", saved, undo }, quietly, ledger) {
  const offer = undo ? ["Undo that", () => undoIn(ledger, undo)] : null;
  if (saved === false) toast(`NOT SAVED yet. ${text}`, { refused: true, offer });
  else toast(quietly && !offer ? "" : text, { offer });
}
