// What the console knows. The stream brings the table, and the rest is fetched when it changes.

import { get } from "./api.js";

export const ATTRIBUTES = ["STR", "INT", "WIS", "DEX", "CON", "CHA", "MIND"];

export const state = {
  scene: null,
  table: null,
  party: null,
  benched: [],
  history: null,
  contest: null,
  tokens: [],
  revision: null, // of all that was fetched
  rolling: false, // from the start of a tumble until its result has been fetched
};

export const everyone = () => (state.party ?? []).map((each) => each.name);
export const names = () => everyone().filter((name) => !state.benched.includes(name)); // those in play
export const scoreName = (attribute) => state.table?.campaign?.names[attribute] ?? attribute;

let fetched = null;
let fetching = false;

export const tumbling = () => state.scene?.act?.act === "tumble";

export function invalidate() {
  fetched = null;
}

export async function fetchChanges(draw) {
  const revision = state.table?.revision;
  if (tumbling()) invalidate();
  // The ledger knows a result before the dice rest, and the game master likes a surprise too.
  if (!revision || revision === fetched || fetching || tumbling()) return;
  fetching = true;
  fetched = revision;
  const { session } = state.table;
  const asked = ["party", "history", "contest", "tokens"].map((route) => get(route));
  const [party, history, contest, tokens] = await Promise.allSettled(asked);
  fetching = false;
  if (session !== state.table.session) return fetchChanges(draw); // these are another ledger's
  state.benched = party.value?.benched ?? state.benched;
  state.party = party.value?.characters ?? state.party;
  state.history = history.value ?? state.history;
  state.tokens = tokens.value?.tokens ?? state.tokens;
  if (contest.status === "fulfilled") state.contest = contest.value;
  const failed = [party, history, contest].some((each) => each.reason);
  if (!failed) state.revision = revision;
  if (!failed && fetched !== null) state.rolling = false;
  draw();
  if (failed) invalidate(); // the next beat tries again
  else fetchChanges(draw);
}

// Makes `node` run `load` whenever the ledger has changed while it is on show, one run at a time.
export function reloading(node, load) {
  let loaded = state.revision, loading = false;
  node.dataset.live = "";
  node.update = async () => {
    if (loading || loaded === state.revision || tumbling()) return;
    const revision = state.revision;
    loading = true;
    await load().then(() => (loaded = revision), () => {}); // the next beat tries again
    loading = false;
    if (loaded === revision) node.update();
  };
  return node;
}
