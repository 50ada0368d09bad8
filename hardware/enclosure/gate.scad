// A hand port: an arch through the dome's wall. Its beam runs upright through the middle, from
// the sill to the crown, so that a hand breaks it at any height. The receiver looks down, away
// from the room's lights.

spring_line = sill_h + port[1] * 0.45;  // where the jambs start to curve
emitter_z = sill_h - 2 - sensor[2];
receiver_z = sill_h + port[1] + 3;

module arch(width, from, to) polygon(concat(
    [[-width / 2, from], [width / 2, from]],
    [for (a = [0 : 720 / segments : 180])
        [width / 2 * cos(a), spring_line + (to - spring_line) * sin(a)]]));

module gate_outline() arch(gate_w, 0, gate_h);
module gate_opening() arch(port[0], sill_h, sill_h + port[1]);
module dome_cut() offset(delta = 1.5) arch(gate_w, -groove_h - 1, gate_h);

module gate() difference() {
    along_x(gate_in, gate_out) difference() { gate_outline(); gate_opening(); }
    // The sill slopes up to meet the palm.
    hull() {
        box([gate_out, gate_out + 1], about(port[0] - 0.2), [sill_h - 6, sill_h + 1]);
        box([gate_out - 8, gate_out + 1], about(port[0] - 0.2), [sill_h, sill_h + 1]);
    }
    // The sensors slide in from inside the dome, each with a slot for its lens.
    along_x(gate_in - 1, gate_in + sensor[0] + 2) {
        for (z = [emitter_z, receiver_z]) translate([0, z + sensor[2] / 2])
            square([sensor[1] + 2 * fit, sensor[2] + 2 * fit], center = true);
        translate([-2.5, emitter_z + 1]) square([5, receiver_z - emitter_z]);
    }
    // A groove takes the receiver's leads round the arch and down through the table.
    along_x(gate_in - 1, gate_in + 5) {
        difference() {
            arch(gate_w - 6.5, 3, gate_h - 6);
            arch(gate_w - 13.5, 6.5, gate_h - 9.5);
        }
        translate([-4.5, -1]) square([9, 6]);
    }
    // Joints between the stones of the arch.
    along_x(gate_out - 0.8, gate_out + 1) translate([0, spring_line])
        for (a = [0, 21, 42, 62, 81, 99, 118, 138, 159, 180])
            rotate(a) translate([10, -0.5]) square([gate_w, 1]);
    holes(gate_screws, pilot_d, -1, 11);
}

// Stand the dome on the bench, push this against it, and draw round the outside.
module dome_jig() difference() {
    along_x(gate_in - 4, dome_r + 3) intersection() {
        difference() { dome_cut(); offset(delta = -5) dome_cut(); }
        translate([-gate_w, -groove_h]) square(2 * gate_w);
    }
    translate([0, 0, -groove_h]) rotate(-45) rotate_extrude(angle = 90, $fn = segments)
        polygon(concat([[1, -5], [dome_r, -5]],
                       [for (a = [0 : 360 / segments : 45]) polar(dome_r, a)], [[1, dome_r]]));
}
