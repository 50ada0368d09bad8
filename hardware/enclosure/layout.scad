// Where every part goes on the table, and how it lies on the printer.

function move(v) = [[1, 0, 0, v[0]], [0, 1, 0, v[1]], [0, 0, 1, v[2]], [0, 0, 0, 1]];
function turn_x(a) = [[1, 0, 0, 0], [0, cos(a), -sin(a), 0], [0, sin(a), cos(a), 0], [0, 0, 0, 1]];
function turn_y(a) = [[cos(a), 0, sin(a), 0], [0, 1, 0, 0], [-sin(a), 0, cos(a), 0], [0, 0, 0, 1]];
function turn_z(a) = [[cos(a), -sin(a), 0, 0], [sin(a), cos(a), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
function lift(z) = move([0, 0, z]);

as_drawn = lift(0);
pedestal_z = -slab_h - pedestal_h;
on_floor = [lift(pedestal_z - floor_h)];
at_ports = [turn_z(180), as_drawn];  // black on the left, white on the right
at_dice = [for (side = at_ports) side * move([die_x, 0, 0])];
at_lectern = [move([0, lectern_y, 0])];
function in_niches(first) = [for (angle = [first : 90 : 360]) turn_z(angle)
    * move([shaft_flat - panel[2], 0, pedestal_z + panel_z]) * turn_z(90) * turn_x(90)];
slab_on_bed = lift(slab_h) * turn_z(45);

// [name, its pose on the printer's bed, the places where it goes]
printed = [
    ["pedestal", as_drawn, [lift(pedestal_z)]],
    ["floor_plate", as_drawn, on_floor],
    ["face_smile", as_drawn, in_niches(67.5)],
    ["face_frown", as_drawn, in_niches(22.5)],
    ["slab_port", slab_on_bed, at_ports],
    ["slab_front", slab_on_bed, [turn_z(-90)]],
    ["slab_back", slab_on_bed, [turn_z(90)]],
    ["ring_cup", lift(slab_h + 3), [as_drawn]],
    ["lens", lift(lens_h) * turn_x(180), [as_drawn]],
    ["lectern", turn_x(180 - lectern_tilt) * lift(-7 - lectern_depth / 2 * tan(lectern_tilt)),
        at_lectern],
    ["token_shelf", turn_x(180) * move([0, -shelf_y, 0]), [lift(-slab_h)]],
    ["gate", lift(gate_out) * turn_y(90), at_ports],
    ["die", lift(travel + die_size) * turn_x(180), at_dice],
    ["plunger", lift(travel + socket_h) * turn_x(180), at_dice],
    ["cage", lift(9) * turn_y(-90), at_dice],
    ["dome_jig", lift(dome_r + 3) * turn_y(90), []],
];

bought = [
    ["ring", as_drawn, [as_drawn]],
    ["display", as_drawn, at_lectern],
    ["speaker", as_drawn, on_floor],
    ["pi", as_drawn, on_floor],
    ["sensors", as_drawn, at_ports],
    ["reader", as_drawn, [lift(-slab_h)]],
    ["microswitch", as_drawn, at_dice],
    ["dome", as_drawn, [as_drawn]],
];

// M3 screws, each placed with its head's seat at the origin and its tip along +z.
function driven(frames, points, z, way = as_drawn) =
    [for (frame = frames, p = points) frame * move([p[0], p[1], z]) * way];
quarters = [for (angle = [0 : 90 : 270]) turn_z(angle)];

// [length, the part that it holds, the part that it bites, the places where it goes]
screws = [
    [10, "ring_cup", "slab", driven(quarters, cup_screws, -slab_h - 3)],
    [10, "cage", "slab", driven(at_dice, cage_screws, -slab_h - 3)],
    [10, "token_shelf", "slab", driven([as_drawn], shelf_screws, -slab_h - 3)],
    [20, "slab", "pedestal", driven(quarters, slab_screws, -6, turn_x(180))],
    [20, "floor_plate", "pedestal", driven(on_floor, floor_screws, 0)],
    [25, "slab", "gate", driven(at_ports, gate_screws, -slab_h)],
    [25, "slab", "lectern", driven(at_lectern, lectern_screws, -slab_h)],
];

function entry(name) = let (found = [for (e = concat(printed, bought)) if (e[0] == name) e])
    assert(len(found) == 1, str("There is no part called ", name, ". See layout.scad")) found[0];

module shape(name) {
    if (name == "pedestal") pedestal();
    if (name == "floor_plate") floor_plate();
    if (name == "face_smile") face(1);
    if (name == "face_frown") face(-1);
    if (name == "slab_port") slab_port();
    if (name == "slab_front") slab_front();
    if (name == "slab_back") slab_back();
    if (name == "ring_cup") ring_cup();
    if (name == "lens") lens();
    if (name == "lectern") lectern();
    if (name == "token_shelf") token_shelf();
    if (name == "gate") gate();
    if (name == "die") die();
    if (name == "plunger") plunger();
    if (name == "cage") cage();
    if (name == "dome_jig") dome_jig();
    if (name == "ring") ring();
    if (name == "display") display();
    if (name == "speaker") speaker();
    if (name == "pi") pi();
    if (name == "sensors") sensors();
    if (name == "reader") reader();
    if (name == "microswitch") microswitch();
    if (name == "dome") dome();
}
