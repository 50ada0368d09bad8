// Settings, each device's health, and the end of the day.

import { h, region, titled } from "../dom.js";
import { act, attempt, get, line, post } from "./api.js";
import { button, confirm, download, drawer, field, finish, select, shut } from "./controls.js";
import { state } from "./state.js";
import { toast } from "./toast.js";
import { testWiring } from "./wiring.js";

const REVEALS = [
  ["full", "Full: scores and reasons"],
  ["omen", "Omen: “you feel clumsier”"],
  ["dice", "Dice: only the numbers"],
];
const ACCESS = [["off", "Neither side"], ["black", "Black"], ["white", "White"], ["both", "Both sides"]];
const CAPS = [0, 1, 2, 3, 5, 10];

// Built once and kept in step, so that a redraw never takes a slider from under the thumb.
function bound(key, control, read, write) {
  let known;
  control.dataset.live = "";
  control.update = ({ table }) => {
    if (table.settings[key] !== known) write((known = table.settings[key]));
  };
  control.onchange = async () => {
    if (!(await attempt(post("settings", { [key]: read() })))) write(state.table.settings[key]);
  };
  return control;
}

function toggle(key, label, hint) {
  const box = h("input", { type: "checkbox", role: "switch" });
  bound(key, box, () => box.checked, (on) => (box.checked = on));
  return h("label.toggle", h("span", h("b", label), hint && ` ${hint}`), box);
}

function slider(key, label, unit, min, max, step) {
  const shown = h("span");
  const input = h("input", { type: "range", min, max, step, oninput: () => show(input.value) });
  const show = (value) => (shown.textContent = `${value}${unit}`);
  bound(key, input, () => input.valueAsNumber, (value) => show((input.value = value)));
  return h("label", h("span.split", h("b", label), " ", shown), input);
}

function choice(key, label, options, parse = String) {
  const menu = select(options, "");
  bound(key, menu, () => parse(menu.value), (value) => {
    if (![...menu.options].some((option) => option.value === String(value))) menu.add(new Option(value));
    menu.value = value;
  });
  return field(h("b", label), menu);
}

function onlyIn(mode, ...parts) {
  const node = h("div.stack", parts, { "data-live": "" });
  node.update = ({ table }) => (node.hidden = table.settings.mode !== mode);
  return node;
}

const health = region(
  h("ul.list.small", { "aria-label": "Health" }),
  ({ table }) => Object.entries(table.health).sort(),
  (parts) =>
    parts.map(([name, { ok, detail }]) =>
      h(
        "li",
        h("p.split", h("span", titled(name)), " ", ok ? h("span.gain", "Working") : h("span.loss", "Failing")),
        h("p.faint", detail),
      ),
    ),
);

function closeDay() {
  const text = "The totals are saved on the dome and downloaded here. The visitors are cleared.";
  confirm("Close the day?", text, "Close the day", async () => {
    const day = await finish("day/close");
    if (day) download({ filename: day.filename, media_type: "text/csv", text: day.csv });
  });
}

async function join() {
  const joining = await attempt(get("pin"));
  if (!joining) return;
  const reset = async () => {
    const fresh = await attempt(post("pin/reset"));
    if (!fresh) return;
    location.hash = fresh.pin; // this phone alone comes straight back in
    toast(`The new PIN is ${fresh.pin}. Settings shows it again, and the other phones need it.`);
  };
  drawer(
    "Join from another phone",
    h("p", `http://${joining.address}/`),
    h("p.pin", joining.pin),
    button("New PIN, and sign the others out", reset, "grave"),
  );
}

async function signOut() {
  if (await act("sign-out")) line.dispatchEvent(new Event("signed-out"));
}

function shutDown() {
  const pi = state.table.can_power_off;
  const text = pi ? "The Pi switches off." : "The dome stops. Its computer stays on.";
  confirm("Shut down?", text, "Shut down", async () => {
    if (!(await attempt(post("shutdown")))) return;
    shut();
    toast(pi ? "Shutting down. Pull the plug once the Pi's green light has stopped." : "The dome has stopped.");
  });
}

const link = (label, href) => h("a.button", { href, target: "_blank" }, label);

export const settings = h(
  "section",
  h("h2", "Light and sound"),
  h(
    "div.card",
    slider("volume", "Volume", "%", 0, 100, 5),
    slider("brightness", "Brightness", "%", 0, 100, 5),
    toggle("mute", "Mute"),
    toggle("calm", "Calm", "Nothing flashes"),
    toggle("blackout", "Blackout", "Lights and screens off; play goes on"),
    toggle("sleep", "Sleep", "Dark, and hands are ignored"),
  ),
  h("h2", "The game"),
  h(
    "div.card",
    choice("mode", "Mode", [["home", "Home"], ["convention", "Convention"]]),
    onlyIn(
      "home",
      choice("reveal", "What the players are told", REVEALS),
      toggle("rehearsal", "Rehearsal", "Duels change no sheet"),
      slider("window_ms", "Release window", " ms", 50, 2000, 50),
      choice("duel_cap", "Duels a character may fight", CAPS.map((n) => [n, n || "No limit"]), Number),
    ),
    onlyIn(
      "convention",
      choice("convention_game", "Visitors play", [["duel", "A duel"], ["contest", "A Contest of Skills"]]),
      slider("convention_window_ms", "Visitors' window", " ms", 50, 2000, 50),
      button("Close the day", closeDay),
    ),
    choice("access", "The trigger alone will do at", ACCESS),
  ),
  h("h2", "Screens and cards"),
  h("div.row", link("Stage", "/stage"), link("Table sign", "/cards/sign"), link("Volunteer", "/cards/volunteer")),
  h("h2", "Health"),
  health,
  button("Test the wiring", testWiring),
  h("div.row", button("PIN", join), button("Sign out", signOut), button("Shut down", shutDown, "grave")),
);
