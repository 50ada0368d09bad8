// The audience's picture: the table, the dome and all that happens under it.
// Its units and its art are the simulator's, with the origin in the middle of the table's top.

import { cleared, drawText, glow, oval } from "./canvas.js";
import { colour } from "./colours.js";
import { drawDie, spun } from "./d12.js";
import { d6Of, drawD6 } from "./d6.js";
import { drawObjects, drawRing, drawSpark } from "./effects.js";
import { OUTWARD, SIDES, SPARK_MS, actOf, countOf, dieOf, impacts, stopped } from "./motion.js";

const RADIUS = 225;
const [SQUASH, RISE] = [Math.sin, Math.cos].map((part) => part((27 * Math.PI) / 180));
const ART_BOX = [-350, -282, 700, 630];
const ARM_BOX = [-270, -65, 300, 130]; // about its fingertips
const VIEW = { width: 580, top: -240, height: 580 };
const REACH = { out: 300, blocked: 222, clear: 190, inside: 158, held: 118 }; // fingertips to the middle
const FOLLOW_MS = 60;

const project = ([x, y, z]) => [RADIUS * x, -RADIUS * (y * SQUASH + z * RISE)];

const LAYOUT = {
  home: (side) => [0.5 * OUTWARD[side], 0],
  result: (side, won) => ({ place: [0.41 * OUTWARD[side], -0.15, won ? 0.42 : 0.34], size: won ? 0.36 : 0.29 }),
};

const art = {};
for (const name of ["table", "glass", "black-open", "black-closed", "white-open", "white-closed"]) {
  Object.assign(new Image(), { src: `/static/stage/art/${name}.webp` }).onload = ({ target }) => (art[name] = target);
}
const drawArt = (ctx, name, box) => art[name] && ctx.drawImage(art[name], ...box);

function drawGlow(ctx, strength) {
  const tint = ctx.createRadialGradient(0, 0, 0, 0, 0, RADIUS);
  [[0, 0.05], [0.75, 0.09], [1, 0.28]].forEach(([at, opacity]) => tint.addColorStop(at, colour("gold", opacity * strength)));
  glow(ctx, 0, -60, RADIUS * 1.5, "gold", 0.15 * strength);
  ctx.beginPath();
  ctx.arc(0, 0, RADIUS, Math.PI, 0);
  ctx.ellipse(0, 0, RADIUS, RADIUS * SQUASH, 0, 0, Math.PI);
  ctx.fillStyle = tint;
  ctx.fill();
}

function wantedReach({ sides, act }, side) {
  const { hand, die } = sides[side];
  if (hand !== "admitted") return REACH[hand];
  if (die === "held" && !act) return REACH.held;
  return act ? REACH.clear : REACH.inside;
}

const reaches = { black: REACH.out, white: REACH.out, at: 0 };

function drawHands(ctx, scene, now, still) {
  const part = still ? 1 : 1 - Math.exp(Math.min(0, reaches.at - now) / FOLLOW_MS);
  reaches.at = now;
  for (const side of SIDES) {
    const reach = (reaches[side] += (wantedReach(scene, side) - reaches[side]) * part);
    ctx.save();
    ctx.scale(-OUTWARD[side], 1);
    ctx.translate(-reach, -72);
    ctx.globalAlpha = Math.min(1, (REACH.out - reach) / (REACH.out - REACH.blocked));
    drawArt(ctx, `${side}-${scene.sides[side].die === "held" ? "closed" : "open"}`, ARM_BOX);
    ctx.restore();
  }
}

// The glass lights where a hand has gone through, or has been stopped.
function drawPorts(ctx, scene, now, still) {
  for (const side of SIDES) {
    const struck = stopped(scene, side, now, still);
    if (!struck && scene.sides[side].hand !== "admitted") continue;
    ctx.save();
    ctx.translate(213 * OUTWARD[side], -72);
    ctx.rotate(-0.33 * OUTWARD[side]);
    ctx.scale(struck ? 0.4 : 0.25, 1);
    glow(ctx, 0, 0, 80, struck ? "stopped" : `${side}-hue`, struck || 0.8);
    ctx.restore();
  }
}

function drawDice(ctx, scene, now, still) {
  const dice = SIDES.map((side) => ({ side, ...dieOf(scene, side, now, still, LAYOUT) }));
  for (const { place, size } of dice) {
    const [x, y] = project([place[0], place[1], 0]);
    oval(ctx, x, y, size * RADIUS, size * RADIUS * SQUASH, colour("room", 0.5 - place[2] * 0.45));
  }
  for (const die of dice.sort((a, b) => b.place[1] - a.place[1])) {
    const [[x, y], radius] = [project(die.place), die.size * RADIUS * 1.15];
    if (die.lit) glow(ctx, x, y, radius * 2, actOf(scene, "result") ? "gold" : `${die.side}-hue`, die.lit);
    ctx.globalAlpha = scene.ghost ? 0.7 : 1;
    drawDie(ctx, die.side, x, y, radius, { ...die, pose: spun(die.pose, [1, 0, 0], -0.25) });
    ctx.globalAlpha = 1;
  }
}

function drawD6s(ctx, scene, now, still, y) {
  for (const side of SIDES) {
    const roll = d6Of(scene, side, now, still);
    if (roll) drawD6(ctx, side, 248 * OUTWARD[side], y, 62, roll);
  }
}

// Only the dice and their sparks, for the overlay.
export function paintThrow(canvas, cell, scene, now, still) {
  const [ctx, scale] = [cleared(canvas), cell.clientWidth / VIEW.width];
  ctx.scale(scale, scale);
  ctx.translate(0, 60);
  drawDice(ctx, scene, now, still);
  for (const each of still ? [] : impacts(scene, now)) drawSpark(ctx, project, RADIUS, each);
  drawD6s(ctx, scene, now, still, -50);
}

// The canvas is larger than its `cell`, so that arms can reach in and sparks fly out.
export function paint(canvas, cell, scene, now, still) {
  const ctx = cleared(canvas);
  const scale = Math.min(cell.clientWidth / VIEW.width, cell.clientHeight / VIEW.height);
  ctx.scale(scale, scale);
  ctx.translate(0, -VIEW.top - VIEW.height / 2);

  const sparks = still ? [] : impacts(scene, now);
  const flash = Math.max(0, ...sparks.map((each) => (each.flash ? each.force * (1 - each.age / SPARK_MS) ** 2 : 0)));
  drawArt(ctx, "table", ART_BOX);
  drawGlow(ctx, 1 + 0.7 * flash + (still ? 0 : 0.1 * Math.sin(now / 900)));
  drawRing(ctx, project, RADIUS, 1.085, scene, sparks, now, still);
  drawObjects(ctx, project, RADIUS, scene.objects, -0.09);
  drawHands(ctx, scene, now, still);
  drawDice(ctx, scene, now, still);
  drawArt(ctx, "glass", ART_BOX);
  drawPorts(ctx, scene, now, still);
  for (const each of sparks) drawSpark(ctx, project, RADIUS, each);
  drawD6s(ctx, scene, now, still, 150);
  drawText(ctx, countOf(scene, now), 0, -130, 150, colour("spark"), 190);
}
