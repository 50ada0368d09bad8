// The smiling and the frowning mask, as reliefs on panels that sit in the pedestal's niches.
// A relief is one polyhedron made from a height function, so it costs no boolean operation.
// `mood` is 1 for the smile and -1 for the frown; x is the distance from the line of the nose.

function bump(distance, width) = exp(-pow(distance / width, 2));
function ramp(t) = let (s = max(0, min(1, t))) s * s * (3 - 2 * s);

// Each of these two is positive inside the opening, and near zero at its edge.
function in_mouth(x, y, mood) = mood > 0
    ? min(-11 + 0.026 * x * x - y, (y + 20.5 - 0.085 * x * x) / sqrt(1 + pow(0.13 * x, 2)))
    : min((-11.5 - 0.075 * x * x - y) / sqrt(1 + pow(0.12 * x, 2)), y + 17.5 + 0.022 * x * x);
function in_eye(x, y, mood) = let (e = x - 9.2) mood > 0
    ? min(8.6 - 0.14 * e * e - y, y - 5 + 0.03 * e * e)
    : min(7.8 - 0.33 * e - 0.07 * e * e - y, y - 3.6 + 0.33 * e - 0.08 * e * e);

function brow(x, y, mood) = let (e = x - 9.2,
        line = mood > 0 ? 14 - 0.07 * e * e : 12 - 0.5 * e + 0.025 * e * e)
    1.7 * bump(y - line, 1.5) * ramp((8 - abs(e)) / 3);
function nose(x, y) = let (down = ramp((11 - y) / 15))
    4 * down * bump(x, 1.7 + 1.1 * down) * ramp((y + 7.5) / 3)
    + 1.6 * bump(norm([x - 3.6, y + 4.6]), 1.9);
function cheek(x, y, mood) = mood > 0
    ? 2.2 * bump(norm([x - 11.5, y + 1.5]), 4.6)
    : 1.3 * bump(norm([x - 13, y + 1.5]), 4)
      - 0.9 * bump(y + 5 + 0.055 * x * x, 1.1) * ramp((x - 5) / 2) * ramp((16 - x) / 3);
function furrows(x, y, mood) = mood > 0 ? 0
    : -0.5 * ramp((12 - x) / 5) * (bump(y - 20 + 0.2 * x, 0.7) + bump(y - 23 + 0.2 * x, 0.7));

function mask(x, y, mood) = let (out = norm([x / (21 + 0.11 * y), y / 30])) out >= 1 ? 0 : let (
        mouth = in_mouth(x, y, mood),
        eye = in_eye(x, y, mood),
        flesh = 1.5 + 6 * sqrt(1 - out * out) + brow(x, y, mood) + nose(x, y) + cheek(x, y, mood)
            + furrows(x, y, mood) + 1.2 * bump(mouth + 1.2, 1.2) * ramp((15 - x) / 5)
            + 0.5 * bump(eye + 0.8, 0.8) * ramp((7 - abs(x - 9.2)) / 3)
            + 1.2 * bump(norm([x / 1.4, y + 25]), 3))
    flesh * ramp((1 - out) / 0.06) * (1 - ramp(max(mouth, eye) / 0.9 + 0.3));

// The two of a pair lean their heads together, like wrestlers.
function relief(u, v, mood) = let (lean = 9 * mood,
        edge = min(panel[0] / 2 - abs(u), panel[1] / 2 - abs(v)))
    panel[2] + 1.5 * ramp((3 - edge) / 1.2)
    + mask(abs(u * cos(lean) - v * sin(lean)), u * sin(lean) + v * cos(lean), mood);

module face(mood) {
    nu = round(panel[0] / face_step);
    nv = round(panel[1] / face_step);
    top = [for (j = [0 : nv], i = [0 : nu])
        let (u = (i / nu - 0.5) * panel[0], v = (j / nv - 0.5) * panel[1])
        [u, v, relief(u, v, mood)]];
    w = nu + 1;
    rim = concat([for (i = [0 : nu - 1]) i], [for (j = [0 : nv - 1]) j * w + nu],
                 [for (i = [nu : -1 : 1]) nv * w + i], [for (j = [nv : -1 : 1]) j * w]);
    n = len(top);
    m = len(rim);
    polyhedron(
        concat(top, [for (k = rim) [top[k][0], top[k][1], 0]], [[0, 0, 0]]),
        concat(
            [for (j = [0 : nv - 1], i = [0 : nu - 1]) let (a = j * w + i)
                each [[a, a + w, a + w + 1], [a, a + w + 1, a + 1]]],
            [for (k = [0 : m - 1]) let (next = (k + 1) % m)
                each [[rim[k], rim[next], n + next], [rim[k], n + next, n + k],
                      [n + k, n + next, n + m]]]),
        convexity = 6);
}
