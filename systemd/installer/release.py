"""Each version gets an environment of its own, so a failed upgrade leaves the old one playing."""

import hashlib
from pathlib import Path

from installer.machine import Machine
from prop.errors import DomeError

SOURCE = Path(__file__).resolve().parents[2]
HOME = "opt/dicing-dome"
ONLINE = "Check that the Pi is online, and that its clock is right."
_PARTS = ("pyproject.toml", "requirements.txt", "prop", "firmware_bridge", "sounds", "systemd")


def name_of_source(machine: Machine) -> str:
    """It changes with any shipped file, and with the system's Python."""
    digest = hashlib.sha256((machine.ask("python3", "--version") or "").encode())
    for part in (SOURCE / name for name in _PARTS):
        if not part.exists():
            raise DomeError(f"{part} is missing. Run the installer in a whole copy of the project.")
        for path in sorted(part.rglob("*")) if part.is_dir() else [part]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(bytes(path.relative_to(SOURCE)) + b"\0" + path.read_bytes())
    return f"release-{digest.hexdigest()[:12]}"


def build(machine: Machine, name: str) -> Path:
    """Returns the folder of its programs."""
    place = f"{HOME}/{name}"
    programs = machine.root / place / "bin"
    if machine.read(f"{place}/complete"):
        return programs
    machine.remove(place)
    # lgpio has no wheel for Python 3.13, so the system's is used. Nothing else of the system's is.
    machine.run("python3", "-m", "venv", "--system-site-packages", machine.root / place)
    pip = (programs / "python", "-m", "pip", "install", "--quiet", "--no-cache-dir", "--no-deps")
    pins = ("--ignore-installed", "--only-binary", ":all:", "-r", SOURCE / "requirements.txt")
    machine.run(*pip, *pins, cure=ONLINE)
    machine.run(*pip, "--ignore-installed", SOURCE, cure=ONLINE)
    machine.run("sync")
    machine.write(f"{place}/complete", f"{name}\n")
    return programs


def remove_others(machine: Machine, name: str) -> None:
    for old in sorted((machine.root / HOME).glob("release-*")):
        if old.name != name:
            machine.remove(f"{HOME}/{old.name}")
