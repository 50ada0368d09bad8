"""Finds the config and the data folder, and refuses a config that cannot work."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from prop.config import wiring_file
from prop.config.output_blocks import block_mistake
from prop.config.schema import Config
from prop.config.settings_file import load_campaign
from prop.errors import BadInput
from prop.ledger.campaign import Campaign, numbered
from prop.show.theme import BUILT_IN
from prop.textfile import read_text
from prop.validation_errors import UNKNOWN_KEY, explain

APP = "dicing-dome"
EXAMPLE = Path(__file__).with_name("example.toml")
_RGBW = r"(?i)\b(?=[RGBW]{4})[RGB]*W[RGBW]*\b|SK6812"
_NO_RGBW = (
    "is that of an RGBW ring, such as an SK6812, which the dome cannot drive. "
    'Fit an RGB ring, or put this one on a WLED controller and add an output of kind "wled".'
)
_NEEDED = ("hand_black", "hand_white", "die_black", "die_white")


class Setup(Struct, frozen=True):
    """Paths are absolute, since importing lgpio may change the working folder."""

    config: Config
    data: Path
    config_path: Path | None = None  # None where the defaults stand
    wiring: wiring_file.Overrides = {}  # already applied to `config`
    wiring_trouble: str = ""  # why the stored ones were not

    @property
    def campaign(self) -> Campaign:
        """The one last chosen, as opposed to a convention's visitors. It reads the disk."""
        return numbered(self.data, load_campaign(self.data))


def load_setup(config_path: Path | None = None, data: Path | None = None) -> Setup:
    if config_path is None or data is None:
        import platformdirs

        usual = platformdirs.user_config_path(APP, appauthor=False) / "config.toml"
        config_path = config_path or (usual if usual.exists() else None)
        data = data or platformdirs.user_data_path(APP, appauthor=False)
    config_path = config_path and _absolute(config_path)
    config = read_config(config_path) if config_path else Config()
    data = _absolute(data)
    try:
        wiring = wiring_file.load_overrides(config, data)
        return Setup(overridden(config, wiring), data, config_path, wiring)
    except (OSError, ValueError, AttributeError, msgspec.DecodeError, BadInput) as error:
        trouble = (
            f"The wiring test's settings in {data / wiring_file.FILE} are ignored: "
            f"{str(error).rstrip('.')}. Test the wiring again, or remove that file."
        )
        return Setup(config, data, config_path, wiring_trouble=trouble)


def overridden(config: Config, overrides: wiring_file.Overrides) -> Config:
    """BadInput if the result is a config that the dome would refuse."""
    if not overrides:
        return config
    import tomllib

    given = tomllib.loads(wiring_file.as_toml(overrides))
    try:
        config = msgspec.convert(_merge(msgspec.to_builtins(config), given), Config)
    except msgspec.ValidationError as error:
        raise BadInput(" ".join(explain(error, Config))) from None
    if conflict := _conflict(config, ""):
        raise BadInput(" ".join(conflict))
    return config


def read_config(path: Path) -> Config:
    text = read_text(path, "config", limit_mb=1)
    given = parse_toml(path, text, "`dome config` prints a working example.")
    try:
        config = msgspec.convert(_merge(msgspec.to_builtins(Config()), given), Config)
    except msgspec.ValidationError as error:
        key, cure = explain(error, Config, from_toml=True)
        table, _, name = key.partition(".")
        if table == "ring" and re.search(
            _RGBW, f"{name} {given['ring'].get(name) if name else ''}"
        ):
            cure = _NO_RGBW
        raise error_at(path, text, key, _if_misplaced(key, cure)) from None
    if mistake := block_mistake(config.outputs):
        raise error_at(path, text, mistake[0], _if_misplaced(*mistake))
    if conflict := _conflict(config, text):
        raise error_at(path, text, *conflict)
    if config.sound.folder:
        folder = _absolute(Path(config.sound.folder), path.parent)
        config = replace(config, sound=replace(config.sound, folder=str(folder)))
    if name := config.show.theme:
        built_in = {each.name: each for each in BUILT_IN.iterdir()}
        folder = built_in.get(name.lower()) or _absolute(Path(name), path.parent)
        if not os.path.isdir(folder):  # noqa: PTH112 (Path's own can raise)
            cure = f"Name the folder that holds its file, or {' or '.join(sorted(built_in))}."
            raise error_at(path, text, "show.theme", f"is not built in, nor a folder. {cure}")
        config = replace(config, show=replace(config.show, theme=str(folder)))
    return config


def parse_toml(path: Path, text: str, example: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text + "\n")  # or a mistake that ends the file is given no line
    except (ValueError, RecursionError) as error:
        if twice := re.match(r"Cannot declare \((.*)\) twice \(at line (\d+)", str(error)):
            table = ".".join(re.findall(r"[\w-]+", twice[1]))
            first = _line_of(table, text)
            raise BadInput(
                f"{path}, line {twice[2]}: [{table}] is in the file twice. Remove this heading, "
                f"and merge its settings into the first{f', on line {first}' if first else ''}."
            ) from None
        raise BadInput(f"{path}: {error}. {_syntax_cure(str(error), text, example)}") from None


def _absolute(path: Path, within: Path = Path()) -> Path:
    with suppress(RuntimeError):  # "~old sounds" is nobody's home, so it is a plain name
        path = path.expanduser()
    return (within / path).absolute()


def _syntax_cure(complaint: str, text: str, example: str) -> str:
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if complaint.startswith("Cannot overwrite") and "=" in line:
        return "An earlier line sets this too. Keep only the one that you want."
    if heading := re.match(r"\s*(\[+[\w.]+\]+)\s*\w", line):
        return f"Put {heading[1]} on a line of its own, with the setting on the line below."
    if line.lstrip().startswith("```"):
        return "Remove this line, which only marks an example in the manual."
    if re.search(r"=\s*(True|TRUE|False|FALSE|yes|no)\b", line):
        return "Write true or false, in small letters."
    if re.search(r"=\s*#", line):
        return 'A # begins a comment, unless it is in quotes, as in "#ffd054".'
    if "\xa0" in line:
        return "The line holds a no-break space, as a web page gives. Retype its spaces."
    if "\\" in line and "password" in line:
        return "Put a password with backslashes in single quotes."
    if "\\" in line:
        return "Put a path with backslashes in single quotes: 'C:\\sounds'."
    return f"Write each setting as key = value, once, with text in straight quotes. {example}"


def _if_misplaced(key: str, cure: str) -> str:
    """A line added at the end of the file lands under whichever heading comes last."""
    if not cure.startswith(UNKNOWN_KEY):
        return cure
    name, defaults = key.rpartition(".")[2], msgspec.to_builtins(Config())
    if name == "backend":
        return "is under a heading. Move the backend line to the very top of the file."
    homes = [table for table, keys in defaults.items() if isinstance(keys, dict) and name in keys]
    if not homes:
        return cure
    meant = " or ".join(f"[{table}] {name}" for table in homes)
    otherwise = cure.removeprefix(UNKNOWN_KEY).strip()
    return (
        f"is not a known key here. If you mean {meant}, move the line under that heading. "
        f"Otherwise, {otherwise[0].lower()}{otherwise[1:]}"
    )


def _merge(defaults: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A table that names one key keeps the defaults of the others."""
    merged = defaults | given
    for key, value in given.items():
        if isinstance(value, dict) and isinstance(defaults.get(key), dict):
            merged[key] = _merge(defaults[key], value)
    return merged


def _conflict(config: Config, text: str) -> tuple[str, str] | None:
    """The first key that contradicts another, and the cure."""
    fitted, ring = config.inputs.fitted, config.ring
    for name in _NEEDED:
        if name not in fitted:
            return f"inputs.{name}.enabled", "cannot be false: the game needs it. Remove the line."
    if 0 < ring.pixels <= ring.black_pixel:
        return "ring.black_pixel", f"is past the ring's end. Use 0 to {ring.pixels - 1}."
    if ring.budget_ma < 2 * ring.pixels:
        return "ring.budget_ma", f"is too little to light the ring. Use {2 * ring.pixels} or more."
    for number, pad in enumerate(config.gamepads):
        users: dict[int, str] = {}
        for name, button in pad.buttons.items():
            if (other := users.setdefault(button, name)) != name:
                cure = f"is button {button}, which {other} uses too. Give each its own."
                return f"gamepads[{number}].{name}", cure
    on_pi = [(f"inputs.{name}.pin", wired.pin) for name, wired in fitted.items()]
    on_pi += [(f"lamps.{lamp}", pin) for lamp, pin in config.lamps.pins.items()]
    on_pi += config.output_pins.items()
    if config.display.driver != "none" and config.display.bus == 1:
        on_pi += [("the display's I2C bus", pin) for pin in (2, 3)]
    if ring.pixels and ring.device.startswith("/dev/spidev0."):
        on_pi += [("the ring's SPI bus", pin) for pin in range(7, 12)]
    unfitted = asdict(config.inputs).keys() - fitted.keys()
    pico_pins = asdict(config.bridge.pins).items()
    on_pico = [(f"bridge.pins.{name}", pin) for name, pin in pico_pins if name not in unfitted]
    for key, pin in on_pico:
        if pin in (23, 24, 25):
            return key, f"is GP{pin}, which the Pico keeps for itself. Use 0 to 22, or 26 to 28."
    return _shared_pin(on_pi, text) or _shared_pin(on_pico, text)


def _shared_pin(uses: list[tuple[str, int]], text: str) -> tuple[str, str] | None:
    users: dict[int, str] = {}
    for use, pin in uses:
        if pin in users:
            typed_first = sorted((use, users[pin]), key=lambda key: _line_of(key, text) is None)
            key, other = typed_first
            return key, f"is pin {pin}, which {other} uses too. Give each a pin of its own."
        users[pin] = use
    return None


def error_at(path: Path, text: str, key: str, cure: str) -> BadInput:
    line = _line_of(key, text) or _line_of(key.rpartition(".")[0], text)  # or else its block's
    return BadInput(f"{path}{f', line {line}' if line else ''}: {key} {cure}")


def _line_of(key: str, text: str) -> int | None:
    """tomllib keeps no places, so look for the key as people write it."""
    table, counts = "", dict[str, int]()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := re.match(r"\s*(\[+)\s*([\w.-]+)", line):
            table = here = header[2]
            if header[1] == "[[":
                counts[table] = counts.get(table, -1) + 1
                table = f"{table}[{counts[table]}]"
            if key in (here, table) or here.startswith(f"{key}."):
                return number
        elif setting := re.match(r"""\s*["']?([\w.-]+)["']?\s*=""", line):
            here = f"{table}.{setting[1]}".lstrip(".")
            if key == here or key.startswith((f"{here}.", f"{here}[")):
                return number
    return None
