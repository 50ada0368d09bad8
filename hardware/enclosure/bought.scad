// Stand-ins for the bought parts, for the pictures and for checking that each fits its seat.

module dome() difference() {
    steps = [for (a = [0 : 360 / segments : 90]) a];
    translate([0, 0, -groove_h]) rotate_extrude($fn = segments, convexity = 4) polygon(concat(
        [for (a = steps) polar(dome_r, a)], [for (a = steps) polar(dome_r - dome_wall, 90 - a)]));
    along_x(-table_r, table_r) dome_cut();
}

module ring() translate([0, 0, ring_z]) linear_extrude(3.2)
    difference() { circle(d = ring_od, $fn = segments); circle(d = ring_id, $fn = segments); }

module display() on_lectern() box(about(display_board[0]), about(display_board[1]), [-4.6, -1.4]);

module speaker() translate([speaker_at[0], speaker_at[1], floor_h]) {
    cylinder(d = speaker_d, h = 3, $fn = segments / 2);
    cylinder(d1 = speaker_d - 4, d2 = 26, h = 12);
    cylinder(d = 26, h = 22);
}

// A full-size Pi on 6 mm standoffs, with a prototyping board on top and room for its plugs.
module pi() translate([0, 0, floor_h + 6]) {
    box([-34.5, 50.5], [-18, 38], [0, 17]);
    box([-14.5, 50.5], [-18, 38], [16, 32]);
    box([-70, -34], [-16, 20], [2, 16]);
    box([33, 45], [37, 68], [0, 8]);
}

module sensors() for (z = [emitter_z, receiver_z])
    box([gate_in + 2, gate_in + 2 + sensor[0]], about(sensor[1]), [z, z + sensor[2]]);

module reader() translate([0, shelf_y, -5]) linear_extrude(3)
    difference() { square(reader_coil, center = true); square(reader_coil - [6, 6], center = true); }

module microswitch() translate(switch_at) {
    box(about(switch_body[1]), about(switch_body[0]), [-2.9, switch_body[2] - 2.9]);
    for (y = [-8, 0, 8]) box(about(2), about(0.6) + [y, y], [-6.5, 0]);
}

// Only drawn: the lever bends and the spring shortens, so neither is checked for collisions.
module lever() translate(switch_at) hull() {
    box(about(3.6), [8, 9], [7.3, 7.7]);
    box(about(3.6), [-10, -9], [11.5, 11.9]);
}

module coil() translate([0, 0, shelf_z])
    linear_extrude(spring[1], twist = 6 * 360, slices = 240, convexity = 12)
        translate([spring[0] / 2 - 0.4, 0]) scale([0.4, 1.6]) circle(1, $fn = 10);
