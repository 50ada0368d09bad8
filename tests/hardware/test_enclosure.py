"""The table, as the meshes that OpenSCAD really makes (with coarse curves, for speed)."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold, Mesh

from hardware import build
from tests.hardware.pages import page, rows
from tests.support import need

BED_MM = 220
TOUCHING_MM3 = 0.5  # faces that rest on each other overlap by rounding alone


class Table:
    def __init__(self, folder, only=None, **settings):
        need("openscad")
        layout = build.layout(**settings)
        self.sizes, self.screws = layout.sizes, layout.screws
        self.parts = {**layout.printed, **layout.bought}
        names = only or list(self.parts)
        build.export(names, folder, draft=True, **settings)
        self.meshes = {name: trimesh.load_mesh(folder / f"{name}.stl") for name in names}
        self.printed = {name: self.meshes[name] for name in names if name in layout.printed}
        self.placed = [
            (name, self.drawn(name).transform(np.array(place)[:3]))
            for name in names
            for place in self.parts[name].places
        ]

    def drawn(self, name):
        mesh = self.meshes[name]
        solid = Manifold(Mesh(mesh.vertices.astype("float32"), mesh.faces.astype("uint32")))
        assert solid.volume() > 0, f"{name} is not a solid"  # or it would collide with nothing
        return solid.transform(np.linalg.inv(self.parts[name].on_bed)[:3])

    def __getitem__(self, name):
        """A part in its place; of two, the one on the white side."""
        return [solid for found, solid in self.placed if found == name][-1]

    def hit_by(self, solid, but=()):
        return {name for name, other in self.placed if name not in but and overlap(solid, other)}

    def collisions(self):
        pairs = combinations(self.placed, 2)
        return [(a, b) for (a, one), (b, other) in pairs if overlap(one, other)]

    def too_big(self):
        return [name for name, mesh in self.printed.items() if max(mesh.extents) > BED_MM]


def overlap(one, other):
    return (one ^ other).volume() > TOUCHING_MM3


def moved(solid, x=0, y=0, z=0):
    return solid.translate((x, y, z))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Table(tmp_path_factory.mktemp("stl"))


def test_every_part_fits_the_printer(table):
    assert table.printed
    assert table.too_big() == []


def test_every_part_is_one_watertight_piece_lying_on_the_bed(table):
    for name, mesh in table.printed.items():
        assert mesh.is_volume, name
        assert len(table.drawn(name).decompose()) == 1, name
        assert mesh.bounds[0][2] == pytest.approx(0, abs=0.01), name
        assert mesh.area_faces[mesh.triangles[:, :, 2].max(axis=1) < 0.01].sum() >= 99, name


def test_no_part_needs_supports(table):
    """Slopes stay within 55° of upright, but for the tops of small holes. Flat roofs bridge."""
    for name, mesh in table.printed.items():
        down = -mesh.face_normals[:, 2]
        too_steep = (down > np.sin(np.radians(55))) & (down < 0.9999)
        assert mesh.area_faces[too_steep].sum() < 200, name


def test_no_two_parts_collide(table):
    assert table.collisions() == []


@pytest.mark.parametrize(
    ("part", "push", "seat"),
    [
        ("dome", {"z": -1}, "slab_front"),
        ("dome", {"y": 3}, "slab_back"),
        ("ring", {"z": -1}, "ring_cup"),
        ("ring", {"x": 1}, "ring_cup"),
        ("lens", {"z": -1}, "slab_port"),
        ("display", {"z": 1}, "lectern"),
        ("speaker", {"x": 1}, "floor_plate"),
        ("sensors", {"y": 1}, "gate"),
        ("reader", {"z": 1}, "token_shelf"),
        ("microswitch", {"x": -1}, "cage"),
        ("face_smile", {"z": -1}, "pedestal"),
        ("face_frown", {"z": -1}, "pedestal"),
        ("gate", {"z": -1}, "slab_port"),
        ("slab_port", {"z": -1}, "pedestal"),
        ("pedestal", {"z": -1}, "floor_plate"),
    ],
)
def test_each_part_is_held_by_its_seat(table, part, push, seat):
    assert seat in table.hit_by(moved(table[part], **push))


def test_every_screw_passes_through_one_part_and_bites_the_next(table):
    def met(place, diameter, start, end):
        rod = moved(Manifold.cylinder(end - start, diameter / 2), z=start)
        names = table.hit_by(rod.transform(np.array(place)[:3]))
        return {"slab" if name.startswith("slab") else name for name in names}

    assert table.screws
    for length, hold, bite, places in table.screws:
        for place in places:
            assert met(place, 5.6, -3, 0) == set(), "no room for the head"
            assert met(place, 5.6, 0, 1) == {hold}
            assert met(place, 2.3, 0, length) == set(), "the holes are out of line, or too short"
            assert met(place, 3, 0, length) == met(place, 3, length - 6, length - 5) == {bite}


def test_the_pages_list_the_parts_and_screws_of_the_model(table):
    to_print = {row[0].strip("`"): int(row[1]) for row in rows("enclosure/README.md", "Print")}
    assert to_print == {name: len(table.parts[name].places) or 1 for name in table.printed}
    needed = Counter(screws.length_mm for screws in table.screws for _ in screws.places)
    listed = re.findall(r"(\d+) of M3 × (\d+)", page("parts.md"))
    assert {int(length): int(count) for count, length in listed} == needed


def test_the_dome_lifts_straight_off(table):
    for height in range(2, 100, 8):
        assert table.hit_by(moved(table["dome"], z=height), but=["dome"]) == set()


def test_the_jig_marks_the_edge_of_the_cut(table):
    jig = table.drawn("dome_jig")
    assert not overlap(jig, table["dome"])
    assert not overlap(moved(jig, x=-3), table["dome"])
    for aside in (-1, 1):
        assert overlap(moved(jig, x=-3, y=aside), table["dome"])


def test_a_die_cannot_be_pulled_out(table):
    assert "slab_port" in table.hit_by(moved(table["plunger"], z=1))


def test_a_pressed_die_travels_freely_and_lands_on_the_table_not_the_switch(table):
    trigger, travel = table["die"] + table["plunger"], table.sizes["travel"]
    for depth in np.linspace(0, travel, 5):
        assert table.hit_by(moved(trigger, z=-depth), but=["die", "plunger"]) == set()
    too_far = moved(trigger, z=-travel - 0.3)
    assert table.hit_by(too_far, but=["die", "plunger"]) == {"slab_port"}
    assert overlap(moved(table["plunger"], z=-travel - 1), table["microswitch"])


def test_a_die_has_twelve_equal_blank_faces(table):
    hull = table["die"].hull().to_mesh()
    die = trimesh.Trimesh(hull.vert_properties, hull.tri_verts)
    areas = {}
    for normal, area in zip(die.face_normals, die.area_faces, strict=True):
        key = tuple(normal.round(2) + 0)
        areas[key] = areas.get(key, 0) + area
    faces = [area for area in areas.values() if area > 1]
    assert faces == pytest.approx([die.area / 12] * 12, rel=0.01)
    # All that is cut from it is the socket underneath.
    assert die.volume - table["die"].volume() == pytest.approx(10.3 * 10.3 * 12, rel=0.01)


def beam(table):
    """From the emitter's face to the receiver's."""
    height = table.sizes["port"][1] + 4
    return moved(
        Manifold.cylinder(height, 1.5), table.sizes["beam_x"], 0, table.sizes["sill_h"] - 1.5
    )


def test_the_sensors_see_each_other(table):
    assert table.hit_by(beam(table)) == set()
    for shift in (-2, 2):
        assert table.hit_by(moved(beam(table), z=shift)) == {"sensors"}


def hand(table, width, thickness, aside=0, above_sill=0):
    """A flat hand, pushed in until its fingertips reach the die."""
    tips = table["die"].bounding_box()[3] + 1
    corner = (tips, aside - width / 2, table.sizes["sill_h"] + above_sill + 0.1)
    return Manifold.cube((200, width, thickness)).translate(corner)


def test_a_large_hand_reaches_the_die(table):
    assert table.hit_by(hand(table, width=100, thickness=32)) == set()


@pytest.mark.parametrize(("aside", "above_sill"), [(0, 0), (-23, 0), (23, 0), (0, 38)])
def test_a_childs_hand_breaks_the_beam_wherever_it_goes_in(table, aside, above_sill):
    small = hand(table, 56, 16, aside, above_sill)
    assert table.hit_by(small) == set()
    assert overlap(small, beam(table))


def test_the_faces_smile_and_frown_in_turn_round_the_pedestal(table):
    def mouth_curve(name):
        """How far the corners of the mouth's opening stand above its middle."""
        x, y, z = table.meshes[name].vertices.T
        lean = np.radians(9 if name == "face_smile" else -9)
        x, y = x * np.cos(lean) - y * np.sin(lean), x * np.sin(lean) + y * np.cos(lean)
        mouth = (abs(z - 2) < 1) & (abs(x) < 12) & (y > -22) & (y < -4)
        return y[mouth & (abs(x) > 5)].mean() - y[mouth & (abs(x) < 3)].mean()

    assert mouth_curve("face_smile") > 1 > -1 > mouth_curve("face_frown")
    bearings = sorted(
        (np.arctan2(place[1][3], place[0][3]), name)
        for name in ("face_smile", "face_frown")
        for place in table.parts[name].places
    )
    assert [name for _, name in bearings] == ["face_frown", "face_smile"] * 4


@pytest.mark.parametrize(
    "sizes",
    [
        {"dome_d": 280, "ring_od": 72, "ring_id": 56, "display_board": [35.5, 33.5]},
        {"dome_d": 380, "dome_wall": 5},
    ],
    ids=["most crowded", "largest"],
)
def test_other_sizes_still_fit_together(table, tmp_path, sizes):
    changed = ["slab_port", "gate", "dome", "cage", "die", "ring", "lens", "lectern", "display"]
    other = Table(tmp_path, changed, **sizes)
    other.placed.append(("pedestal", table["pedestal"]))
    assert other["dome"].bounding_box()[4] == pytest.approx(sizes["dome_d"] / 2, abs=0.1)
    assert other.too_big() == []
    assert other.collisions() == []


def test_a_size_that_cannot_work_is_refused_by_name():
    need("openscad")
    with pytest.raises(build.BuildFailed, match="dome_d must be 280 to 380"):
        build.layout(dome_d=200)


def test_a_misspelt_part_is_refused(tmp_path):
    need("openscad")
    with pytest.raises(build.BuildFailed, match="no part called gait"):
        build.export(["gait"], tmp_path)
