// The table top, in four slabs, and what stands on it. Its surface is z = 0.
// Each slab is drawn pointing along +x.

knock_x = dome_r - dome_wall / 2;

module slab() difference() {
    groove = [dome_r - dome_wall - 1.5, dome_r + 1.5];
    rotate(-45) rotate_extrude(angle = 90, $fn = segments, convexity = 6) polygon([
        [well_r, -slab_h], [table_r - 6, -slab_h], [table_r, 6 - slab_h], [table_r, -2.5],
        [table_r - 2.5, 0], [groove[1], 0], [groove[1], -groove_h], [groove[0], -groove_h],
        [groove[0], 0], [101, 0], [100, -1], [99, 0],
        [well_r + 3, 0], [well_r + 3, -2], [well_r, -2]]);
    holes(slab_screws, screw_d, -slab_h - 1, 1);
    holes(slab_screws, 6.5, -6, 1);
    holes(cup_screws, pilot_d, -slab_h - 1, -6);
    // Dowels keep the seams level.
    for (side = [-1, 1]) rotate(45 * side) translate([table_r - 38, 0, -slab_h / 2])
        rotate([90, 0, 0]) cylinder(d = 4 + fit, h = 32, center = true);
}

// Leads run under the slab and over the pedestal's rim.
module channel(from, to, y = 0) box([from, to], about(10) + [y, y], [-slab_h - 1, 5 - slab_h]);

module slab_port() difference() {
    slab();
    translate([die_x, 0]) {
        box(about(stem + 2 * fit), about(stem + 2 * fit), [-slab_h - 1, 1]);
        holes(cage_screws, pilot_d, -slab_h - 1, -6);
    }
    holes([lamp_at], 5.2, -slab_h - 1, 1);
    holes([lamp_at], 8, -slab_h - 1, -5);
    holes(gate_screws, screw_d, -slab_h - 1, 1);
    box([gate_in + 0.5, gate_in + 6], about(9), [-slab_h - 1, 1]);
    channel(throat_r - 4, gate_in + 7);
}

module slab_back() difference() {
    slab();
    // The knock switch stands under the dome's rim.
    box(about(switch_body[1] + 2 * fit) + [knock_x, knock_x], about(switch_body[0] + 2 * fit),
        [-slab_h - 1, -groove_h + nudge]);
    channel(throat_r - 8, knock_x);
}

module slab_front() difference() {
    slab_back();
    channel(knock_x - 1, table_r - 7);
    rotate(90) {
        holes(shelf_screws, pilot_d, -slab_h - 1, -6);
        translate([0, lectern_y]) {
            holes(lectern_screws, screw_d, -slab_h - 1, 1);
            box(about(14), [2, 12], [-slab_h - 1, 1]);
        }
    }
}

// Plugs the well from below, seats the ring, and ties the four slabs together.
ring_z = -6;
module ring_cup() difference() {
    rotate_extrude($fn = segments, convexity = 4) polygon([
        [4, -slab_h - 3], [cup_r, -slab_h - 3], [cup_r, -slab_h], [well_r - fit, -slab_h],
        [well_r - fit, ring_z + 2], [ring_od / 2 + fit, ring_z + 2], [ring_od / 2 + fit, ring_z],
        [ring_id / 2 - fit, ring_z], [ring_id / 2 - fit, ring_z + 2], [2.6, ring_z + 2],
        [2.6, ring_z - 2], [4, ring_z - 4]]);
    for (angle = [0 : 90 : 270]) rotate(angle) holes(cup_screws, screw_d, -slab_h - 4, -slab_h + 1);
    box(about(22), [ring_id / 2 - 6, ring_od / 2], [-slab_h - 4, 0]);  // leads and solder pads
}

// A twelve-sided jewel over the ring. Print it in a translucent filament.
lens_h = 14;
module lens() rotate_extrude($fn = 12, convexity = 4) let (r = well_r + 3 - fit) polygon([
    [r, -2], [r, 1], [r - lens_h + 2, lens_h], [0, lens_h], [0, lens_h - 1],
    [r - lens_h + 1.4, lens_h - 1], [r - 1.6, 0.6], [r - 1.6, -2]]);

// Holds the display, tilted towards the front. The board goes in from below.
lectern_tilt = 35;
lectern_depth = (display_board[1] + 10) * cos(lectern_tilt);
module on_lectern() translate([0, 0, 7 + lectern_depth / 2 * tan(lectern_tilt)])
    rotate([lectern_tilt, 0, 0]) children();

module lectern() difference() {
    d = lectern_depth / 2;
    half = display_board[0] / 2 + 10;
    along_x(-half, half)
        polygon([[-d, 0], [d, 0], [d, 7 + 2 * d * tan(lectern_tilt)], [-d, 7]]);
    hull() for (drop = [0, 40]) translate([0, 0, -drop]) on_lectern()
        box(about(display_board[0] + 2 * fit), about(display_board[1] + 2 * fit),
            [-5, -1.4]);
    on_lectern() translate([0, display_rise, -2])
        linear_extrude(3, scale = 1.12) square(display_window, center = true);
    holes(lectern_screws, pilot_d, -1, 11);
}

// A ledge outside the dome, with the token reader's coil under its skin. Drawn below z = 0.
shelf_r = norm(reader_coil) / 2 + 4;
shelf_y = -table_r - shelf_r + 2;
module token_shelf() difference() {
    union() {
        translate([0, shelf_y, -10]) cylinder(r = shelf_r, h = 10, $fn = 12);
        box(about(48), [shelf_y, 17 - table_r], [-10, 0]);
    }
    translate([0, shelf_y]) {
        box(about(reader_coil[0] + 2 * fit), about(reader_coil[1] + 2 * fit), [-11, -2]);
        translate([0, 0, -0.6]) linear_extrude(1) for (r = [8, 16, 24])
            difference() { circle(r, $fn = 12); circle(r - 1.2, $fn = 12); }
    }
    box(about(10), [shelf_y, 18 - table_r], [-11, -6]);
    holes(shelf_screws, screw_d, -11, 1);
    holes(shelf_screws, 6.5, -11, -3);
}
