// One line of news at the top, up for as long as it takes to read.

const node = document.querySelector("#toast");
let timer;

export function toast(text, refused = false) {
  (document.querySelector("dialog[open]") ?? document.body).append(node); // a drawer covers all else
  node.textContent = text;
  node.classList.toggle("refused", refused && text !== "");
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), (refused ? 6000 : 2500) + 50 * text.length);
}

export const keepToast = () => document.body.append(node);
