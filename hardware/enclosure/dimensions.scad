// Every size that a maker may need to change, in millimetres.
// Measure what you bought before you print: sellers' parts differ.

/* [Bought parts] */
dome_d = 300;                 // outside diameter of a flangeless hemisphere, 280 to 380
dome_wall = 3;
ring_od = 66;                 // 24 pixels; up to 72 fits
ring_id = 52;
display_board = [27.5, 28];   // 0.96 inch; a 1.3 inch board is about [35.5, 33.5]
display_window = [24, 14];    // 1.3 inch: [32, 17]
display_rise = 2;             // centre of the picture above the centre of the board
speaker_d = 50;
sensor = [20, 10, 8];         // either half of a break-beam pair, without its lens
reader_coil = [47, 35];       // the RDM6300's aerial
button_d = 12;

/* [The table] */
port = [104, 62];             // the opening for a hand: width, height
die_size = 34;                // face to face
travel = 4;                   // of a die, from rest until it lands on the table

/* [Printing] */
fit = 0.3;                    // play on each side of a sliding or seated part
pilot_d = 2.6;                // an M3 screw cuts its own thread in this
screw_d = 3.4;
draft = false;                // coarse curves, for quick trials

/* [Hidden] */
segments = draft ? 48 : 144;  // of the large circles
$fn = draft ? 12 : 32;
face_step = draft ? 2 : 0.3;
nudge = 0.01;

dome_r = dome_d / 2;
table_r = dome_r + 20;
slab_h = 16;
groove_h = 5;
well_r = ring_od / 2 + 4;
cup_r = well_r + 13;
die_x = cup_r + 14;
lamp_at = [die_x - 6, 36];
lectern_y = -(cup_r + 22);

pedestal_h = 150;
shaft_r = 96;                 // to a corner of the octagon
shaft_flat = shaft_r * cos(22.5);
shaft_wall = 5;
capital_r = 108;
throat_r = 80;
floor_h = 4;
panel = [56, 78, 2];
panel_z = 76;

sill_h = 14;
gate_wall = 10;
gate_w = port[0] + 2 * gate_wall;
gate_h = sill_h + port[1] + 16;
// The gate is just long enough to pass through the dome at its crown and at its feet.
gate_in = sqrt(pow(dome_r - dome_wall, 2) - pow(gate_h + groove_h, 2)) - 3;
gate_out = sqrt(pow(table_r - 3, 2) - pow(gate_w / 2, 2));
beam_x = gate_in + sensor[0] - 3;

stem = 10;
spring = [9, 16];             // outside diameter, and length with the die at rest
switch_body = [19.8, 6.4, 10.2];

// Screws, each named once for the two parts that it joins.
function polar(r, angle) = r * [cos(angle), sin(angle)];
slab_screws = [polar(90, -30), polar(90, 30)];
cup_screws = [polar(cup_r - 6, -22.5), polar(cup_r - 6, 22.5)];
cage_screws = [[0, -18], [0, 18]];
gate_screws = [[gate_in + 18, -44], [gate_in + 18, 44]];
lectern_screws = [for (side = [-1, 1]) [side * (display_board[0] / 2 + 6), 10]];
shelf_screws = [[-18, 10 - table_r], [18, 10 - table_r]];
floor_screws = [for (angle = [45 : 90 : 315]) polar(96, angle)];

assert(dome_d >= 280 && dome_d <= 380,
       "dome_d must be 280 to 380: a smaller dome crowds the dice, a larger outgrows the printer");
assert(ring_od <= 72 && ring_id >= 20 && ring_id < ring_od,
       "ring_od must be 72 or less, and ring_id from 20 up to it: the triggers need the room");
assert(speaker_d <= 52, "speaker_d must be 52 or less: it shares the floor with the Pi");

module holes(places, d, from, to)
    for (p = places) translate([p[0], p[1], from]) cylinder(d = d, h = to - from);

module box(x, y, z) translate([x[0], y[0], z[0]]) cube([x[1] - x[0], y[1] - y[0], z[1] - z[0]]);

function about(width) = [-width / 2, width / 2];

// Extrudes a drawing in (y, z) along x.
module along_x(from, to)
    translate([from, 0, 0]) rotate([90, 0, 90]) linear_extrude(to - from, convexity = 6) children();
