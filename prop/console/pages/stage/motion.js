// Where each die is, and which impacts are sparking, at one moment of a scene.
// The dome's radius is 1, x runs from black to white, y away from the audience, and z up.

import { showing, spun } from "./d12.js";

export const SIDES = ["black", "white"];
export const OUTWARD = { black: -1, white: 1 };
const DIE = 0.16;
export const SPARK_MS = 520;
const COUNT_MS = 800;
const THUD_MS = 600;
const FLASH_GAP_MS = 400; // under three a second
const RISE_MS = 450;
const CLATTER_MS = 700;
const SALUTE_MS = 450;
const SALUTES = 8;
const SPIN = 2.2; // radians for each dome's radius flown
const REST = showing(12);

export const clamp = (part) => Math.min(1, Math.max(0, part));
export const actOf = ({ act }, kind) => (act && act.act === kind ? act : null);
const between = (from, to, part) => from.map((each, n) => each + (to[n] - each) * part);

export function winnerOf({ act }) {
  if (!act) return null;
  return act.act === "victory" ? act.side : act.verdict;
}

// "3", "2", "1" and then "GO".
export function countOf({ countdown, labels }, now) {
  if (countdown === null) return "";
  const beat = Math.max(0, Math.floor((now - countdown) / COUNT_MS));
  return beat < 3 ? `${3 - beat}` : labels.go;
}

// From 1 down to 0, after something was stopped at that side.
export function stopped({ thud, sides }, side, now, still) {
  if (sides[side].hand === "blocked") return 1;
  if (!thud || (thud.side || side) !== side) return 0;
  return still ? 1 : 1 - clamp((now - thud.at) / THUD_MS);
}

// The die rolls the way that it flies. Its turns are worked out backwards, so that it ends flat.
function inFlight(flights, ms) {
  let [pose, ends] = [REST, flights[flights.length - 1][0]];
  for (let n = flights.length - 1; ; n--) {
    const [t, start, velocity, fall] = flights[n];
    const axis = [-velocity[1], velocity[0], n % 2 ? 1e-3 : -1e-3];
    pose = spun(pose, axis, SPIN * Math.hypot(...velocity) * (Math.min(ends, Math.max(t, ms)) - ends));
    ends = t;
    if (t > ms && n) continue;
    const since = Math.max(0, ms - t);
    const [x, y, z] = start.map((part, m) => part + velocity[m] * since);
    return { place: [x, y, Math.max(DIE, z - (fall * since * since) / 2)], pose };
  }
}

// The page is not told the rolls until the dice rest, so the numerals fade as they slow.
function tumbling({ at, bounce }, side, now, still) {
  if (still) return { place: [OUTWARD[side] * 0.4, 0, 0.45], ink: 0, others: 0, lit: 0.8 };
  const ink = clamp(12 * (1 - (now - at) / Math.max(1, bounce.duration_ms)));
  return { ...inFlight(bounce.flights[side], now - at), ink, others: ink, lit: 0.6 };
}

// A last roll brings the number up, on the way to the view's place for it.
function landed(result, side, now, still, layout) {
  const part = still ? 1 : 1 - (1 - clamp((now - result.at) / RISE_MS)) ** 3;
  const { place, size } = layout.result(side, result.verdict === side || !SIDES.includes(result.verdict));
  return {
    place: between(result.rests[side], place, part),
    size: DIE + (size - DIE) * part,
    pose: spun(showing(result.rolls[side]), [1, 0.4, 0], -1.2 * (1 - part)),
    upright: part,
    others: 0.2,
    lit: result.verdict === side || result.verdict === "tie" ? part : 0,
  };
}

function moving(scene, side, now, still, layout) {
  const [result, tumble, clatter] = [actOf(scene, "result"), actOf(scene, "tumble"), scene.clatters[side]];
  if (result) return landed(result, side, now, still, layout);
  if (tumble) return tumbling(tumble, side, now, still);
  const [x, y] = layout.home(side);
  if (clatter) {
    const left = still ? 0 : 1 - clamp((now - clatter.at) / CLATTER_MS);
    const hop = 0.3 * left * left * Math.abs(Math.cos(left * 3 * Math.PI));
    return { place: [x, y, DIE + hop], pose: spun(showing(clatter.number), [1, 0.6, 0], -7 * left * left) };
  }
  const { die, since } = scene.sides[side];
  const turn = still ? 0 : now / 1400 + x * 3;
  if (die !== "resting") {
    const lift = still || die === "thrown" ? 1 : clamp((now - since) / 200);
    const pose = spun(REST, [0.5, 1, 0.3], still ? 0.5 : (now - since) / 500);
    return { place: [x, y, DIE + 0.2 * lift], pose, ink: 0.8, others: 0.8, lit: 1 };
  }
  if (scene.attract) {
    return { place: [x, y, 0.4 + 0.06 * Math.sin(turn)], pose: spun(REST, [x, 1, 0.3], turn), others: 1, lit: 0.5 };
  }
  return scene.contest ? { place: [x, y, DIE], ink: 0, others: 0 } : { place: [x, y, DIE] };
}

// A view's `layout` has `home(side)`, and `result(side, won)` for the place and size of a landed die.
export function dieOf(scene, side, now, still, layout) {
  const usual = { size: DIE, pose: REST, ink: 1, others: 0.4, lit: 0, upright: actOf(scene, "tumble") ? 0 : 1 };
  return { ...usual, ...moving(scene, side, now, still, layout) };
}

// Sparks burst on the glass above a contest's winner, or one who has set a record.
function salutes(scene, now) {
  return Array.from({ length: SALUTES }, (_, n) => {
    const lean = 0.6 * (OUTWARD[winnerOf(scene)] || 0) + 0.5 * Math.sin(n * 2.4);
    const place = [0.9 * Math.sin(lean), 0.4 * Math.cos(n * 2), 0.8 * Math.cos(lean)];
    return { place, force: 0.8, t: n + 1, age: now - scene.act.at - n * SALUTE_MS };
  });
}

// The impacts that are sparking now, each with its age. Only those with `flash` light the whole dome.
export function impacts(scene, now) {
  const tumble = actOf(scene, "tumble");
  let all = [];
  if (actOf(scene, "victory") || SIDES.some((side) => scene.labels[side].record)) {
    all = salutes(scene, now);
  } else if (tumble) {
    let flashed = -Infinity;
    all = tumble.bounce.impacts.map((impact) => {
      const flash = impact.t - flashed >= FLASH_GAP_MS;
      if (flash) flashed = impact.t;
      return { ...impact, flash, age: now - tumble.at - impact.t };
    });
  }
  return all.filter(({ age }) => age >= 0 && age < SPARK_MS);
}
