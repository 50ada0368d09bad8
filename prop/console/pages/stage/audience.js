// The view for a TV: the picture, the text round it, and the sound.

import { h, update } from "../dom.js";
import { drawArena } from "./arena.js";
import { cleared } from "./canvas.js";
import { paint } from "./dome.js";
import { fitText } from "./fit.js";
import { fillScreen } from "./fullscreen.js";
import { speaker } from "./sound.js";
import { linesTold, textRegions } from "./text.js";

function paintArena(canvas, { wide, narrow }, now, still) {
  const arena = canvas.clientWidth > 1.3 * canvas.clientHeight ? wide : narrow;
  const ctx = cleared(canvas);
  const scale = Math.min(canvas.clientWidth / arena.width, canvas.clientHeight / (arena.bottom - arena.top));
  ctx.translate(0, (-scale * (arena.top + arena.bottom)) / 2);
  drawArena(ctx, arena, scale, now, still, true);
}

export function start(main) {
  const canvas = h("canvas", { role: "img" });
  const [cell, hint] = [h("div.dome", canvas), h("button.sound")];
  main.append(cell, ...textRegions(), hint);
  let told, layout;

  function show(scene, now) {
    told = linesTold(scene, now);
    hint.textContent = scene.labels.sound;
    const { arena } = scene.labels;
    main.classList.toggle("arena", Boolean(arena));
    main.classList.toggle("alone", !scene.tally);
    canvas.ariaHidden = String(!arena);
    canvas.setAttribute("aria-label", arena?.told ?? "");
    update(main, { ...scene, told });
    fitText(main, layout !== main.className);
    layout = main.className;
  }

  addEventListener("resize", () => fitText(main, true));
  addEventListener("dblclick", fillScreen);
  return {
    show,
    cue: speaker((on) => (hint.hidden = on)),
    paint(scene, now, still) {
      if (linesTold(scene, now).length !== told.length) show(scene, now);
      if (scene.labels.arena) paintArena(canvas, scene.labels.arena, now, still);
      else paint(canvas, cell, scene, now, still);
    },
  };
}
