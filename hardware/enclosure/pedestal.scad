// The hollow pedestal, which hides the electronics, and the floor that closes it.
// Both are drawn standing on z = 0. The front is -y.

pi_holes = [for (x = [-11, 47], y = [-14.5, 8.5, 34.5]) [x, y]];  // the middle row is the Zero's
speaker_at = [0, -50];

module pedestal() difference() {
    union() {
        cylinder(r = shaft_r, h = pedestal_h - 1, $fn = 8);
        rotate_extrude($fn = segments)
            polygon([[0, 0], [105, 0], [105, 20], [101, 24], [101, 26], [97, 30], [0, 30]]);
        rotate_extrude($fn = segments) translate([0, pedestal_h])
            polygon([[0, -33], [86, -33], [100, -18], [100, -14], [102, -12], [102, -11],
                     [capital_r, -5], [capital_r, 0], [0, 0]]);
    }
    // The hollow narrows at a printable slope, to leave meat for the table's screws.
    inner = (shaft_flat - shaft_wall) / cos(22.5);
    rotate_extrude($fn = 8) polygon([[0, -1], [inner, -1], [inner, pedestal_h - 32],
        [throat_r + 6, pedestal_h - 24], [throat_r + 6, pedestal_h + 1], [0, pedestal_h + 1]]);
    for (angle = [22.5 : 45 : 360]) rotate(angle)
        box([shaft_flat - panel[2], shaft_flat + 1], about(panel[0] + 2 * fit),
            about(panel[1] + 2 * fit) + [panel_z, panel_z]);
    for (angle = [0 : 90 : 270]) rotate(angle)
        holes(slab_screws, pilot_d, pedestal_h - 17, pedestal_h + 1);
    holes(floor_screws, pilot_d, -1, 22);
    // At the back: a door for the cables, and the operator's button with room for its nut.
    box(about(24), [75, 110], [-1, 13]);
    rotate(112.5) {
        along_x(75, 110) translate([0, 11]) circle(d = button_d + 2 * fit);
        box([75, 101], about(20), [-1, 20]);
    }
}

module floor_plate() difference() {
    union() {
        cylinder(r = capital_r, h = floor_h, $fn = segments);
        translate(speaker_at) cylinder(d = speaker_d + 5, h = floor_h + 4, $fn = segments / 2);
    }
    translate([speaker_at[0], speaker_at[1], floor_h])
        cylinder(d = speaker_d + 2 * fit, h = 5, $fn = segments / 2);
    translate([0, 0, -1]) linear_extrude(floor_h + 2, convexity = 10) {
        grille_r = speaker_d / 2 - 4;
        translate(speaker_at) for (x = grille_r / 3.5 * [-3, -2, -1, 0, 1, 2, 3])
            translate([x, 0]) square([3, 2 * sqrt(grille_r * grille_r - x * x)], center = true);
        for (x = [0 : 9 : 36]) translate([x, 10]) square([4, 36], center = true);  // air
        for (x = [-7, 7]) translate([x, 68]) square([2.5, 6], center = true);      // cable tie
        for (p = pi_holes) translate(p) circle(d = 2.8);
        for (p = floor_screws) translate(p) circle(d = screw_d);
    }
}
