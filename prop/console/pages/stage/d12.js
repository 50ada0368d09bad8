// A numbered d12 in any pose. A pose is a rotation, by rows: x is right, y up and z towards the eye.

import { TAU, drawText } from "./canvas.js";
import { colour } from "./colours.js";

const PHI = (1 + Math.sqrt(5)) / 2;
const LIGHT = [-0.42, 0.62, 0.66];
// With the corners one radius from the die's middle: a face's distance, and its corners' from it.
const DEPTH = Math.sqrt((5 + 2 * Math.sqrt(5)) / 15);
const SPREAD = Math.sqrt(1 - DEPTH ** 2);

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => a.map((part) => part / Math.hypot(...a));
const turned = (pose, point) => pose.map((row) => dot(row, point));

// Each face's right, up and outward directions, in order of number. Opposite faces add up to 13.
const HALF = [[0, 1, PHI], [0, 1, -PHI], [1, PHI, 0], [1, -PHI, 0], [PHI, 0, 1], [-PHI, 0, 1]].map(unit);
const NORMALS = [...HALF, ...HALF.map((normal) => normal.map((part) => -part)).reverse()];
const FACES = NORMALS.map((normal) => {
  const right = unit(cross(normal, NORMALS.find((other) => Math.abs(dot(other, normal) - 0.45) < 0.05)));
  return [right, cross(normal, right), normal];
});

export function spun(pose, axis, angle) {
  const [cos, sin, along] = [Math.cos(angle), Math.sin(angle), unit(axis)];
  const columns = [0, 1, 2].map((n) => {
    const column = pose.map((row) => row[n]);
    const [across, share] = [cross(along, column), dot(along, column) * (1 - cos)];
    return column.map((part, m) => part * cos + across[m] * sin + along[m] * share);
  });
  return [0, 1, 2].map((n) => columns.map((column) => column[n]));
}

export const showing = (number) => FACES[number - 1];

function uppermost(pose) {
  const heights = NORMALS.map((normal) => dot(pose[2], normal));
  return heights.indexOf(Math.max(...heights)) + 1;
}

// `ink` is the uppermost numeral's opacity, and `others` that of the rest.
export function drawDie(ctx, side, x, y, radius, { pose, ink, others }) {
  const top = uppermost(pose);
  FACES.forEach((face, place) => {
    const [right, up, normal] = face.map((axis) => turned(pose, axis));
    if (normal[2] <= 0.01) return;
    const [number, light] = [place + 1, Math.max(0, dot(normal, LIGHT))];
    ctx.save();
    ctx.translate(x + normal[0] * DEPTH * radius, y - normal[1] * DEPTH * radius);
    ctx.transform(right[0] * radius, -right[1] * radius, -up[0] * radius, up[1] * radius, 0, 0);
    ctx.beginPath();
    for (let n = 0; n < 5; n++) ctx.lineTo(SPREAD * Math.sin((n * TAU) / 5), -SPREAD * Math.cos((n * TAU) / 5));
    ctx.closePath();
    ctx.fillStyle = colour(`${side}-body`, 1, 0.5 + 0.55 * light + 0.15 * light ** 10);
    ctx.fill();
    ctx.lineWidth = 0.03;
    ctx.strokeStyle = colour(`${side}-edge`, 1, 0.55 + 0.45 * light);
    ctx.stroke();
    const numeral = number === 6 || number === 9 ? `${number}.` : number;
    const fill = colour(`${side}-ink`, number === top ? ink : others);
    drawText(ctx, numeral, 0, 0, number > 9 ? 0.58 : 0.74, fill, 0.74);
    ctx.restore();
  });
}
