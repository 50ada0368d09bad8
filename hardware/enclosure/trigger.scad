// A die and its trigger, drawn at rest about x = y = 0, with the table's surface at z = 0.
// The plunger's flange is under the table, so the die cannot leave. A pressed die lands on the
// table, so a heavy hand never loads the switch.

socket_h = 12;
flange_h = 3;
shelf_z = -slab_h - flange_h - spring[1];  // the spring stands here
nose_z = shelf_z - 3 - 4;                  // the plunger's tip, at rest
// A hinge-lever microswitch clicks when its lever is about 9 mm above its screw holes.
switch_at = [0, 7, nose_z - travel - 7.8];

// Twelve blank faces: the display alone says what was rolled.
module d12() intersection_for (pose = concat([[0, 0, 0]],
        [for (k = [0 : 4]) [0, atan(2), 72 * k]]))
    rotate(pose) cube([2 * die_size, 2 * die_size, die_size], center = true);

module die() translate([0, 0, travel]) difference() {
    translate([0, 0, die_size / 2]) d12();
    box(about(stem + fit), about(stem + fit), [-1, socket_h]);
}

// Prints standing on its stem. The flange's upper side is a stop, so it is flat and narrow.
module plunger() {
    box(about(stem), about(stem), [-slab_h - 1, travel + socket_h]);
    box(about(stem), about(stem + 4), [-slab_h - flange_h, -slab_h]);
    translate([0, 0, nose_z]) cylinder(d = 6, h = -slab_h - 1 - nose_z);
}

module cage() difference() {
    union() {
        box([-9, 7], about(26), [shelf_z - 3, -slab_h]);
        box([-9, 7], about(44), [-slab_h - 3, -slab_h]);
        box([-9, -switch_body[1] / 2], [-5, 18], [switch_at[2] - 6, shelf_z - 2]);
    }
    box([-6, 8], about(20), [shelf_z, 0]);
    holes([[0, 0]], 6.8, shelf_z - 4, shelf_z + 1);
    holes(cage_screws, screw_d, -slab_h - 4, 0);
    // Slots, to set the point at which the switch clicks.
    along_x(-10, 0) for (y = [-4.75, 4.75])
        translate([switch_at[1] + y, switch_at[2]]) square([2.3, 6], center = true);
}
