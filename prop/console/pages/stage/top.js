// The view for a phone or a tablet that lies under the dome, seen from above.
// Its long side runs between the players: black is at the left, or at the top if it is held upright.

import { drawArena } from "./arena.js";
import { TAU, cleared, drawText, fittedLines, glow, oval } from "./canvas.js";
import { colour } from "./colours.js";
import { drawDie } from "./d12.js";
import { d6Of, drawD6 } from "./d6.js";
import { drawObjects, drawRing, drawSpark } from "./effects.js";
import { fillScreen } from "./fullscreen.js";
import { OUTWARD, SIDES, actOf, countOf, dieOf, impacts, winnerOf } from "./motion.js";

const ROUND_BELOW = 1.15; // a screen that is nearly square may be round, so its corners stay empty
const DICE_REACH = 0.88; // the dice are drawn large, so they must turn back sooner
const INK = 0.78; // words cover much of this screen, which must stay too dim to flash
const ARENA_EDGE = 0.6; // the players' words begin this far out from a contest's arena
const LONGEST = 2.2; // how far the dome is stretched to fill a long screen

// What one player reads, from the middle towards them. `size` is in units of a usual line.
function paragraphsOf(scene, side, now) {
  const { act, labels, thud } = scene;
  const [view, own, clatter, result] = [scene.sides[side], labels[side], scene.clatters[side], actOf(scene, "result")];
  const paragraphs = [];
  const add = (text, size, ink, hidden) => text && paragraphs.push({ text, size, ink, hidden });
  if (actOf(scene, "tumble")) return scene.ghost ? [{ text: scene.ghost.stakes, size: 0.72, ink: "bone" }] : [];
  const reason = (clatter && clatter.text) || (thud && (thud.side || side) === side && thud.text);
  add(labels.heading.unsaved, 1, "loss");
  add(own.record || (result && winnerOf(scene) === side && own.streak) || own.verdict, 1.25, winnerOf(scene) === side ? "gold" : "bone");
  for (const line of result ? result.lines.filter((each) => each.side === side) : []) {
    add(`${line.delta > 0 ? "▲" : "▼"}\u00a0${line.text}`, 1.1, line.delta > 0 ? "gain" : "loss", now < act.at + line.told_ms);
  }
  if (actOf(scene, "blow")) add(labels.foot, 1, "bone");
  add(reason, 1.1, "loss");
  add(view.prompt, act || reason ? 0.9 : 1.3, "bone");
  const forWinner = SIDES.some((each) => result && scene.sides[each].prompt === result.caption);
  if (result && !forWinner && !scene.ghost && !(scene.tally && view.prompt)) add(result.caption, 0.8, "faint");
  if (!act && !labels.arena) add(view.name || (scene.attract ? "" : own.side), 0.9, `${side}-hue`);
  add(scene.notice, 0.8, "loss");
  return paragraphs;
}

// A roll, or the countdown.
function numeralOf(scene, side, now) {
  const result = actOf(scene, "result");
  if (actOf(scene, "tumble")) return "";
  return result ? `${result.rolls[side]}` : countOf(scene, now);
}

// The screen's sizes, in CSS pixels. `reach` is from the middle to a player, and `half` is across that.
export function measured(width, height) {
  const half = Math.min(width, height) / 2;
  const reach = Math.min(Math.max(width, height) / 2, half * LONGEST);
  const round = reach < half * ROUND_BELOW;
  const numeral = Math.min(0.42 * reach, 0.74 * half);
  const [row, beside] = [0.04 * reach + 0.42 * numeral, Math.min(0.7 * half, 1.2 * numeral)];
  return { half, reach, round, numeral, row, beside, radius: Math.sqrt(half * reach), line: numeral * 0.27 };
}

function layoutOf(scene, now, { half, reach, row, beside, numeral, radius }) {
  const ahead = (side) => (OUTWARD[side] * row) / reach / DICE_REACH;
  const aside = (side) => [ahead(side), (-OUTWARD[side] * beside) / half / DICE_REACH];
  return {
    home: (side) => (scene.contest || numeralOf(scene, side, now) ? aside(side) : [ahead(side), 0]),
    result: (side) => ({ place: [...aside(side), 0.16], size: (0.3 * numeral) / radius }),
  };
}

const logo = new Image();
if (getComputedStyle(document.documentElement).getPropertyValue("--logo")) logo.src = "/static/theme/logo";

function drawLogo(ctx, side) {
  if (!logo.complete || !logo.naturalWidth) return;
  ctx.globalAlpha = 0.2;
  ctx.drawImage(logo, -side / 2, -side / 2, side, side);
  ctx.globalAlpha = 1;
}

function drawFloor(ctx, { half, reach, round }) {
  oval(ctx, 0, 0, reach, half, colour("floor"));
  if (!round) ctx.fillRect(-reach, -half, 2 * reach, 2 * half);
  ctx.save();
  ctx.scale(reach, half);
  ctx.beginPath();
  for (let n = 0; n <= 12; n++) ctx.lineTo(0.9 * Math.cos((n * 5 * TAU) / 12), 0.9 * Math.sin((n * 5 * TAU) / 12));
  ctx.arc(0, 0, 0.9, 0, TAU);
  ctx.restore();
  ctx.lineWidth = half / 150;
  ctx.strokeStyle = colour("brass", 0.16);
  ctx.stroke();
}

const facing = (side) => (-OUTWARD[side] * TAU) / 4;

function drawDice(ctx, scene, now, still, screen, project) {
  const layout = layoutOf(scene, now, screen);
  for (const side of SIDES) {
    const die = dieOf(scene, side, now, still, layout);
    const radius = die.size * screen.radius * (0.9 + 0.6 * die.place[2]); // a higher die is nearer the eye
    ctx.save();
    ctx.translate(...project(die.place.map((part) => part * DICE_REACH)));
    if (die.lit) glow(ctx, 0, 0, radius * 2, actOf(scene, "result") ? "gold" : `${side}-hue`, 0.8 * die.lit);
    ctx.rotate(facing(side) * die.upright);
    ctx.globalAlpha = scene.ghost ? 0.7 : 1;
    drawDie(ctx, side, 0, 0, radius, die);
    ctx.restore();
  }
}

function drawReading(ctx, scene, side, now, still, screen, linesOf) {
  const { numeral, row, beside } = screen;
  const [winner, roll] = [winnerOf(scene), d6Of(scene, side, now, still)];
  ctx.save();
  ctx.rotate(facing(side));
  const ink = colour(winner === side || winner === "tie" ? "gold" : "bone", 1, INK);
  drawText(ctx, numeralOf(scene, side, now), 0, row, numeral, ink, 2 * beside - 0.68 * numeral);
  if (roll) drawD6(ctx, side, beside, row - 0.12 * numeral, 0.44 * numeral, roll);
  for (const line of linesOf(ctx, side, paragraphsOf(scene, side, now), screen, Boolean(scene.labels.arena))) {
    if (!line.hidden) drawText(ctx, line.text, 0, line.y, line.size, colour(line.ink, 1, INK), line.room);
  }
  ctx.restore();
}

// Measuring is slow, so each side's lines are kept until its words or the screen change.
function lineCache() {
  const kept = {};
  return (ctx, side, paragraphs, screen, arena) => {
    const key = JSON.stringify([paragraphs, screen, arena]);
    if (!kept[side] || kept[side].key !== key) {
      const { half, reach, round, row, numeral, line } = screen;
      const roomAt = (y) => 1.8 * (round ? Math.sqrt(Math.max(1, half * half - y * y)) : half);
      const sized = paragraphs.map((each) => ({ ...each, size: each.size * line }));
      const top = Math.max(row + 0.47 * numeral, arena ? ARENA_EDGE * half : 0);
      kept[side] = { key, lines: fittedLines(ctx, sized, top, reach * (round ? 0.88 : 0.96), roomAt) };
    }
    return kept[side].lines;
  };
}

export function start(main) {
  const [canvas, linesOf] = [main.appendChild(document.createElement("canvas")), lineCache()];
  canvas.setAttribute("role", "img");
  canvas.addEventListener("click", fillScreen);
  return {
    show(scene) {
      const words = (side) => [scene.labels[side].roll, ...paragraphsOf(scene, side, 0).map((each) => each.text)];
      const told = SIDES.map((side) => `${scene.labels[side].side}: ${words(side).filter(Boolean).join(", ")}.`);
      canvas.setAttribute("aria-label", [...told, scene.labels.arena ? scene.labels.arena.told : ""].join(" ").trim());
    },
    paint(scene, now, still) {
      const [ctx, screen] = [cleared(canvas), measured(canvas.clientWidth, canvas.clientHeight)];
      const project = ([x, y]) => [x * screen.reach, -y * screen.half];
      const sparks = still || winnerOf(scene) ? [] : impacts(scene, now); // none over a winner's words
      if (canvas.clientHeight > canvas.clientWidth * ROUND_BELOW) ctx.rotate(TAU / 4);
      drawFloor(ctx, screen);
      if (!scene.labels.arena) drawLogo(ctx, 0.6 * screen.half);
      const onEdge = (place) => project(place.map((part) => (0.98 * part) / Math.max(...place.map(Math.abs))));
      drawRing(ctx, screen.round ? project : onEdge, screen.radius, 0.98, scene, sparks, now, still);
      ctx.globalAlpha = scene.act ? 0.4 : 1;
      drawObjects(ctx, project, screen.radius, scene.objects, 0.075, ([, y]) => (y > 0 ? TAU / 2 : 0));
      ctx.globalAlpha = 1;
      const { arena } = scene.labels;
      if (arena) drawArena(ctx, arena.narrow, screen.half / arena.radius, now, still);
      const held = !scene.act && SIDES.some((side) => scene.sides[side].die !== "resting");
      if (!arena || held) drawDice(ctx, scene, now, still, screen, project);
      for (const each of sparks) drawSpark(ctx, project, screen.radius, each);
      for (const side of SIDES) drawReading(ctx, scene, side, now, still, screen, linesOf);
    },
  };
}
