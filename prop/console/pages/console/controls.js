// Buttons, fields, and the drawer that rises from the bottom of the screen.

import { h } from "../dom.js";
import { act } from "./api.js";
import { placeToast, toast } from "./toast.js";

const NAMES_SHOWN = 40;
const dialog = document.querySelector("dialog");

// A tap outside a drawer does not close it: that is too easily done by accident.
dialog.addEventListener("close", placeToast);

export const button = (label, onclick, kind = "", more = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...more }, label);

export const field = (label, control) => h("label", label, control);

export const textBox = (more = {}) => h("input", { maxLength: 60, autocomplete: "off", ...more });

export const switchBox = (more = {}) => h("input", { type: "checkbox", role: "switch", ...more });

export const number = (value, min, max, more = {}) =>
  h("input", { type: "number", inputMode: "numeric", min, max, value: value ?? "", ...more });

// `options` is a list of [value, label].
export function select(options, value, more = {}) {
  const nodes = options.map(([each, label]) => h("option", { value: each }, label));
  return h("select", nodes, { value, ...more });
}

export function form(submit, ...parts) {
  function onsubmit(event) {
    event.preventDefault();
    submit();
  }
  return h("form", { onsubmit }, parts);
}

export function drawer(title, ...parts) {
  const heading = h("h2", { id: "drawer-title" }, title);
  const content = h("div.stack", { tabIndex: -1 }, heading, parts);
  dialog.replaceChildren(content, h("footer", button("Close", closeDrawer)));
  if (!dialog.open) dialog.showModal();
  toast(""); // it was about what is now covered
  content.focus(); // and not a field, which would raise the keyboard
}

export function closeDrawer() {
  dialog.close();
  placeToast();
}

// Closes the drawer once `acting` has its answer, unless it was refused.
export async function closeAfter(acting) {
  const content = dialog.firstChild;
  const answer = await acting;
  // A slow answer must not close a drawer that was opened since.
  if (answer !== undefined && content === dialog.firstChild) closeDrawer();
  return answer;
}

export const finish = (route, values, options) => closeAfter(act(route, values, options));

export function confirm(title, text, label, then) {
  drawer(title, h("p", text), button(label, then, "danger"));
}

export function matching(names, typed, nameOf = (name) => name) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return typed ? names.filter((each) => plain(nameOf(each)).includes(plain(typed))) : names;
}

export function chooseName(title, names, chosen, ...more) {
  const list = h("div.stack");
  const show = (typed) => {
    const found = matching(names, typed).slice(0, NAMES_SHOWN);
    list.replaceChildren(...found.map((name) => button(name, () => chosen(name))));
  };
  const search = h("input", { type: "search", oninput: () => show(search.value) });
  show("");
  drawer(
    title,
    names.length > 10 && field("Find", search),
    !names.length && h("p.faint", "There is nobody to choose. Add characters under Party."),
    list,
    more,
  );
}

// The end of a list that was cut short, if it was.
export const andMore = (count, kind = "p.faint", advice = "") =>
  count > 0 && h(kind, `And ${count.toLocaleString("en")} more.${advice}`);
