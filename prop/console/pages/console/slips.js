// What each player has yet to copy to their own sheet.

import { h } from "../dom.js";
import { act, attempt, get } from "./api.js";
import { andMore, button, drawer } from "./controls.js";
import { reloading } from "./state.js";

const SLIPS_SHOWN = 60;

// The tick names the scores on show, so a duel fought meanwhile stays on the slip.
function slipCard({ name, scores, text }) {
  const tick = () => act("slips/copied", { name, scores }, { evenIfLate: true });
  return h("div.card", h("p", text), button("Copied", tick, "", { "aria-label": `Copied by ${name}` }));
}

export async function slips() {
  const list = h("div.stack");
  let shown;

  async function load() {
    const { slips } = await get("slips");
    if (shown === JSON.stringify(slips)) return slips;
    shown = JSON.stringify(slips);
    list.replaceChildren(...slips.slice(0, SLIPS_SHOWN).map(slipCard));
    if (!slips.length) list.append(h("p", "Every player's sheet is up to date."));
    list.append(andMore(slips.length - SLIPS_SHOWN) || "");
    return slips;
  }

  const live = reloading(list, load);
  if (await attempt(load())) {
    drawer("Slips", h("p.faint", "Tap Copied once a player has written the new scores on their sheet."), live);
  }
}
