// The audience's page. It knows only the public scene, and draws it on the dome's own clock.

import { update } from "../dom.js";
import { follow } from "../stream.js";
import { paint } from "./dome.js";
import "./words.js";

const JUMP_MS = 250;
const canvas = document.querySelector("canvas");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let scene = null;
let offset = -Infinity;

// The message that was quickest in coming gives the truest time.
function keepTime({ now }) {
  const seen = now - performance.now();
  if (seen > offset || offset - seen > JUMP_MS) offset = seen;
}

function frame() {
  requestAnimationFrame(frame);
  if (!scene || scene.look.dark) return;
  paint(canvas, scene, performance.now() + offset, scene.look.calm || stillness.matches);
}

const listeners = {
  state(state) {
    keepTime(state);
    scene = state.scene;
    document.body.classList.toggle("dark", scene.look.dark);
    update(document.body, scene);
  },
  beat: keepTime,
};

follow("/api/events", listeners, (yes) => {
  document.querySelector("#touch").textContent = yes ? "" : "Out of touch";
});
addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());
frame();
