// Signs in, follows the table, and shows one tab at a time.

import { h, titled, update } from "../dom.js";
import { follow } from "../stream.js";
import { attempt, dome, get, line, post } from "./api.js";
import { contest } from "./contest.js";
import { shut } from "./controls.js";
import { history } from "./history.js";
import { party } from "./party.js";
import { settings } from "./settings.js";
import { catchUp, forget, state } from "./state.js";
import { table } from "./table.js";
import { toast } from "./toast.js";

const TABS = { table, party, contest, history, settings };
const [door, tabs, nav, touch] = ["#door", "#tabs", "nav", "#touch"].map((each) =>
  document.querySelector(each),
);
let stop = null;

function draw() {
  if (!state.table) return;
  const open = Object.keys(TABS).find((name) => location.hash === `#${name}`) ?? "table";
  for (const [name, tab] of Object.entries(TABS)) tab.hidden = name !== open;
  for (const link of nav.children) {
    link.setAttribute("aria-current", link.hash === `#${open}` ? "page" : "false");
  }
  update(TABS[open], state);
  update(document.querySelector("dialog"), state);
}

function refresh() {
  draw();
  catchUp(draw);
}

function inTouch(yes) {
  const text = yes ? "Live" : "Out of touch";
  if (touch.textContent !== text) touch.textContent = text;
  document.body.classList.toggle("away", !yes);
  if (yes) return;
  forget();
  get("table").catch(() => {}); // a stream cannot say that it was refused, but this can
}

function showDoor(shown) {
  door.hidden = !shown;
  tabs.hidden = nav.hidden = shown;
  touch.textContent = "";
  document.body.classList.remove("away");
  stop?.();
  stop = null;
}

function enter() {
  showDoor(false);
  forget();
  const listeners = {
    state({ boot, scene }) {
      if (boot !== dome.boot) forget();
      dome.boot = boot;
      state.scene = scene;
      queueMicrotask(refresh);
    },
    table(view) {
      state.table = view;
      refresh();
    },
    beat: refresh,
  };
  stop = follow("/api/table/events", listeners, inTouch);
}

async function signIn(pin) {
  if (await attempt(post("sign-in", { pin }))) {
    door.reset();
    enter();
  }
}

// The display's QR code carries the PIN after the #, which a browser never sends.
async function arrive() {
  const pin = location.hash.match(/^#(\d{6})$/)?.[1];
  if (pin) window.history.replaceState(null, "", "/");
  if (pin) await signIn(pin);
  if (!stop) enter();
  draw();
}

tabs.append(...Object.values(TABS));
for (const [name, tab] of Object.entries(TABS)) {
  tab.hidden = true;
  nav.append(h("a", { href: `#${name}` }, titled(name)));
}
door.addEventListener("submit", (event) => {
  event.preventDefault();
  toast("");
  signIn(door.elements.pin.value);
});
line.addEventListener("changed", () => {
  forget();
  refresh();
});
line.addEventListener("signed-out", () => {
  shut();
  showDoor(true);
});
addEventListener("hashchange", () => {
  shut();
  scrollTo(0, 0);
  if (/^#\d{6}$/.test(location.hash)) arrive();
  else draw();
});
arrive();
