import json
import re
import tomllib

import msgspec
import pytest
from click.testing import CliRunner

from prop.cli import main
from prop.config import Config, read_config
from prop.config.reading import EXAMPLE
from prop.config.schema import Input, Reader, Sound
from prop.config.settings_file import FILE, encode_preferences, load_preferences
from prop.errors import BadInput


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "dome.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "dome.toml"

    return write


def keys(table, within=""):
    return {
        key
        for name, value in table.items()
        for key in (keys(value, f"{within}{name}.") if isinstance(value, dict) else [within + name])
    }


def test_the_example_gives_every_key_its_default(written):
    assert read_config(EXAMPLE) == read_config(written("")) == Config()
    needed = {
        f"inputs.{kind}_{side}.enabled" for kind in ("hand", "die") for side in ("black", "white")
    }
    every_key = keys(msgspec.to_builtins(Config())) - needed - {"readers", "outputs", "gamepads"}
    assert keys(tomllib.loads(EXAMPLE.read_text())) == every_key


def test_the_examples_blocks_work_once_uncommented(written):
    config = read_config(written(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", EXAMPLE.read_text())))
    assert config.readers == (Reader("rdm6300", "/dev/serial0", "black"),)
    assert config.gamepads[0].buttons == {"hand_black": 1} and config.outputs[0]["pixels"] == 60


@pytest.mark.parametrize("order", ["GRBW", "rgbw", "WRGB"])
def test_an_rgbw_ring_is_refused_by_that_name(written, order):
    with pytest.raises(BadInput, match=r"line 2: ring\.order is that of an RGBW ring.*WLED"):
        read_config(written(f"[ring]\norder = '{order}'"))


def test_one_button_cannot_be_two_switches(written):
    with pytest.raises(BadInput, match=r"line 3: gamepads\[0\]\.link is button 4, which die_black"):
        read_config(written("[[gamepads]]\ndie_black = 4\nlink = 4"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_file_as_windows_saves_it_reads_as_usual(written, encoding, end):
    text = f"[rules]{end}window_ms = 450 # é{end}"
    assert read_config(written(text.encode(encoding))).rules.window_ms == 450


def test_one_key_of_an_input_keeps_the_others(written):
    config = read_config(written('[inputs]\ndie_white.active = "high"'))
    assert config.inputs.die_white == Input(23, "high")


@pytest.mark.parametrize("name", ["mine", "~old sounds"])
def test_a_sound_folder_is_found_beside_the_config(written, tmp_path, name):
    assert read_config(written(f'sound.folder = "{name}"')).sound.folder == str(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[rules]\nwindow = 300", 'line 2: rules.window .*Did you mean "window_ms"'),
        ("\n[rule]\nwindow_ms = 300", 'line 2: rule .*Did you mean "rules"'),
        ("[rules]\n\nwindow_ms = 49", "line 3: rules.window_ms .*50 to 2000"),
        ('[rules]\nwindow_ms = "300"', "line 2: rules.window_ms .*number.*no quotes"),
        ("[rules]\nwindow_ms =\xa0300", "line 2.*no-break space"),
        ('[sound]\nfolder = "C:\\Users\\me"', "line 2.*single quotes"),
        ("[ring]\npixels = 145", "line 2: ring.pixels .*144"),
        ("[ring]\npixels = 8\nblack_pixel = 8", "line 3: ring.black_pixel .*0 to 7"),
        ("[ring]\ngamma = nan", "line 2: ring.gamma "),
        ('[display]\ndriver = "ssd1307"', "line 2: display.driver .*ssd1306"),
        ("[lamps]\nspark = 17", "line 2: lamps.spark is pin 17, which inputs.hand_black.pin"),
        ("[inputs]\nlink = { pin = 10 }", "line 2: inputs.link.pin .*SPI bus"),
        ("[inputs]\nlink = { pin = 3 }", "line 2: inputs.link.pin .*I2C bus"),
        ("[inputs.die_black]\nenabled = false", "line 2: .*the game needs it"),
        ("[bridge.pins]\nring = 2", "line 2: bridge.pins.ring is pin 2"),
        ("[bridge.pins]\nring = 25", "line 2: .*keeps for itself"),
        ('[[readers]]\nkind = "keyboard"', r"readers\[0\].*device"),
        ("[rules]\nwindow_ms 300", "line 2.*key = value"),
        ("\n[ring]\npixels = 0\n[ring]\npixels = 60", r"line 4: \[ring\] is .* twice.*on line 2"),
        ("[bridge.pins]\n[bridge.pins]", r"line 2: \[bridge.pins\] is .* twice.*on line 1"),
        ("[ring]\npixels = 0\npixels = 60", "line 3.*An earlier line sets this"),
        ("[show] calm = true", r"line 1.*Put \[show\] on a line of its own"),
        ("[show]\ncalm = True", "line 2.*small letters"),
        ("```toml\n[ring]", "line 1.*Remove this line"),
        ('[console]\nlan = true\nbackend = "bridge"', "line 3: .*very top of the file"),
        ('[[outputs]]\nkind = "screen"\nbackend = "bridge"', "line 3: .*very top of the file"),
        ("[console]\ncalm = true", r"line 2: console.calm .*\[show\] calm, move.*port, lan"),
        ("window_ms = 500", r"line 1: .*\[rules\] window_ms or \[convention\] window_ms"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_cure(written, text, said):
    path = written(text)
    done = CliRunner().invoke(main, ["run", "--backend", "mock", "--config", str(path)])
    assert done.exit_code == 2 and re.search(f"{re.escape(str(path))}.*{said}", done.stderr)


def test_a_disabled_input_frees_its_pin(written):
    assert read_config(written("inputs.link.enabled = false\nlamps.spark = 5")).lamps.spark == 5


def test_a_named_config_that_is_missing_is_not_passed_over(tmp_path):
    with pytest.raises(BadInput, match=r"absent\.toml"):
        read_config(tmp_path / "absent.toml")


def test_a_remembered_setting_stands_until_the_config_is_edited(tmp_path):
    chosen = Config().preferences.changed({"volume": 10, "calm": True})
    (tmp_path / FILE).write_bytes(encode_preferences(Config(), chosen))
    assert load_preferences(Config(), tmp_path) == (chosen, None)
    edited, _ = load_preferences(Config(sound=Sound(volume=55)), tmp_path)
    assert (edited.volume, edited.calm) == (55, True)


def test_the_first_format_of_the_settings_opens(tmp_path):
    stored = {"version": 1, "settings": {"reveal": {"value": "omen", "configured": "full"}}}
    (tmp_path / FILE).write_text(json.dumps(stored))
    assert load_preferences(Config(), tmp_path)[0].reveal == "omen"


@pytest.mark.parametrize("stored", [b"", b"\xff{", b'{"version": 2, "settings": {}}'])
def test_unreadable_settings_are_named_and_the_config_stands(tmp_path, stored):
    (tmp_path / FILE).write_bytes(stored)
    chosen, problem = load_preferences(Config(), tmp_path)
    assert chosen == Config().preferences and FILE in problem
