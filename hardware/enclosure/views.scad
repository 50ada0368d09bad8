// The scenes that the manual shows.

stone = "#e2dccf";
function paint(name, copy) =
    name == "die" ? (copy == 0 ? "#34343c" : "#ffffff")
    : name == "dome" ? [1, 0.85, 0.05, 0.17]
    : name == "lens" || name == "ring" ? "#ffc933"
    : name == "gate" || name == "lectern" || name == "token_shelf" ? "#cfc4ae"
    : name == "face_smile" || name == "face_frown" ? "#e6cf9a"
    : name == "display" || name == "sensors" || name == "speaker" ? "#22252b"
    : name == "microswitch" ? "#4a4f5a"
    : name == "pi" ? "#3f9160"
    : name == "reader" ? "#c8642d"
    : name == "plunger" ? "#e8833a"
    : name == "cage" || name == "ring_cup" || name == "dome_jig" ? "#7fa6cf"
    : stone;

// The inverse of a turn and a move.
function undo(m) = [for (i = [0 : 2]) [m[0][i], m[1][i], m[2][i],
    -(m[0][i] * m[0][3] + m[1][i] * m[1][3] + m[2][i] * m[2][3])], [0, 0, 0, 1]];

module solid(name, copy = 0) {
    color(paint(name, copy))
        if (stl_folder == "") render(convexity = 6) shape(name);
        else multmatrix(undo(entry(name)[1])) import(str(stl_folder, "/", name, ".stl"), 6);
    // The dark wash that the guide suggests for the faces' hollows.
    if (name == "face_smile" || name == "face_frown") color("#4d4438")
        box(about(panel[0] - 2), about(panel[1] - 2), [1, panel[2] + 0.5]);
}

module placed(names, spread = 0) for (name = names) let (places = entry(name)[2])
    for (copy = [0 : 1 : len(places) - 1])
        multmatrix(places[copy]) translate([spread, 0, 0]) solid(name, copy);

// What the display might show: two dice.
module picture() multmatrix(at_lectern[0]) on_lectern() color("#d9f4ff")
    for (x = [-6, 6]) translate([x, display_rise, -1.4]) linear_extrude(0.1)
        difference() { rotate(90) circle(5, $fn = 5); rotate(90) circle(4, $fn = 5); }

slabs = ["slab_port", "slab_front", "slab_back"];
faces = ["face_smile", "face_frown"];

module view(name) {
    if (name == "table") {
        placed(concat(slabs, faces, ["pedestal", "floor_plate", "lens", "lectern", "display",
                                     "gate", "sensors", "die"]));
        color("#777") placed(["plunger"]);
        picture();
        placed(["dome"]);  // last, so that the rest shows through it
    }
    if (name == "exploded") {
        translate([0, 0, -170]) placed(["floor_plate", "pi", "speaker"]);
        translate([0, 0, -90]) placed(concat(["pedestal"], faces));
        translate([0, 0, -45]) placed(["cage", "microswitch", "plunger", "ring_cup", "ring"]);
        translate([0, 0, 30]) placed(slabs, 16);
        translate([0, -40, 10]) placed(["token_shelf", "reader"]);
        translate([0, 0, 75]) {
            placed(["gate", "sensors", "die"], 16);
            placed(["lens", "lectern", "display"]);
        }
        translate([0, 0, 190]) placed(["dome"]);
    }
    if (name == "faces") placed(concat(["pedestal", "floor_plate"], faces));
    if (name == "underside") rotate([0, 180, 0])
        placed(concat(slabs, ["ring_cup", "cage", "plunger", "microswitch", "token_shelf",
                              "reader"]));
    if (name == "trigger") for (pressed = [0, 1]) translate([0, 64 * pressed - 32, 0]) {
        translate([0, 0, -travel * pressed]) { solid("die", pressed); solid("plunger"); }
        solid("cage");
        solid("microswitch");
        color("#8d939c") {
            translate([0, 0, switch_at[2] + 7.3]) scale([1, 1, 1 - 0.85 * pressed])
                translate([0, 0, -switch_at[2] - 7.3]) lever();
            translate([0, 0, shelf_z]) scale([1, 1, 1 - pressed * travel / spring[1]])
                translate([0, 0, -shelf_z]) coil();
        }
        color(stone) for (y = [[-28, -stem / 2 - fit], [stem / 2 + fit, 28]])
            box([-16, stem / 2], y, [-slab_h, 0]);
    }
    if (name == "gate") {
        solid("gate");
        solid("sensors");
        color("#e5484d") holes([[beam_x, 0]], 1.5, sill_h - 2, receiver_z);
        // The hand rest, for the link circuit.
        color("#d9823b")
            box([beam_x + 8, gate_out - 8], about(port[0]), [sill_h, sill_h + 0.2]);
    }
    if (name == "jig") { solid("dome_jig"); solid("dome"); }
}
