"""Installs the firmware with mpremote."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from firmware_bridge import wire
from firmware_bridge.port import PORT_ERRORS, BridgeError, NoPico, find_pico, open_port

_PACKAGE = Path(__file__).resolve().parent
_MODULES = [_PACKAGE / "__init__.py", _PACKAGE / "wire.py", *sorted(_PACKAGE.glob("board/*.py"))]
# Each file's path on the Pico. main.py comes last, so that half a first install never runs.
FILES = {
    path.relative_to(_PACKAGE.parent).as_posix(): path for path in _MODULES if path.stem != "main"
} | {"main.py": _PACKAGE / "board" / "main.py"}
KEPT_MAIN = "main_before_dome.py"

PUT_MICROPYTHON = """\
To put MicroPython on a Pico:
  1. Download the .uf2 file for your board (Pico, Pico W, Pico 2 or Pico 2 W) from
     https://micropython.org/download/
  2. Hold the BOOTSEL button while you plug the Pico in. A new Pico needs no button.
     It appears as a drive named RPI-RP2 or RP2350.
  3. Copy the file to that drive. The drive disappears when the Pico restarts.
  4. Run `dome bridge flash` again."""

_RESET_S = 1.5  # from asking for a reset until the old port is surely gone
_RETURN_S = 20.0
_MPREMOTE_S = 90.0
_RESET = ("exec", "--no-follow", "import machine, time; time.sleep_ms(300); machine.reset()")
_PREPARE = f"""\
import os, rp2
if not hasattr(rp2, "DMA"):
    raise OSError("too old")
if "main.py" in os.listdir():
    with open("main.py", "rb") as file:
        ours = b"firmware_bridge" in file.read(1000)
    if not ours:
        kept = "{KEPT_MAIN}"
        while kept in os.listdir():
            kept = "_" + kept
        os.rename("main.py", kept)
        print("Kept the Pico's own main.py as " + kept + ".")
for folder in ("firmware_bridge", "firmware_bridge/board"):
    try:
        os.stat(folder)
    except OSError:
        os.mkdir(folder)
"""


def flash(port: str, say: Callable[[str], None]) -> None:
    """With no `port`, the Pico is found by its USB id."""
    try:
        name = _free_port(port)
    except NoPico:
        where = f"There is no {port}" if port else "No Pico with MicroPython is on USB"
        raise BridgeError(
            f"{where}. Check that the cable carries data. A new Pico, or one that shows up as a "
            f"drive, has no MicroPython yet.\n{PUT_MICROPYTHON}"
        ) from None
    # A watchdog that the dome has armed would bite in mid-copy, and only a reset stops it.
    say(f"Restarting the Pico on {name}.")
    _mpremote(name, *_RESET)
    name = _await_return(port)
    say(f"Copying {len(FILES)} files.")
    copies = [word for there, here in FILES.items() for word in ("+", "cp", str(here), f":{there}")]
    for line in _mpremote(name, "exec", _PREPARE, *copies, "+", *_RESET).splitlines():
        if line.startswith("Kept"):
            say(line)
    _await_answer(_await_return(port))
    say(f"Firmware {wire.VERSION} is running. Start the dome with `dome run --backend bridge`.")


def _free_port(port: str) -> str:
    name = port or find_pico()
    open_port(name, read_s=0).close()
    return name


def _await_return(port: str) -> str:
    time.sleep(_RESET_S)
    deadline = time.monotonic() + _RETURN_S
    while True:
        try:
            return _free_port(port)
        except BridgeError as error:  # a port that has just appeared may not be ours yet
            if time.monotonic() > deadline:
                raise BridgeError(f"The Pico did not come back after a reset. {error}") from None
        time.sleep(0.2)


def _mpremote(port: str, *words: str) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}", *words]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_MPREMOTE_S,
        )
    except subprocess.TimeoutExpired:
        said = "no answer"
    else:
        if not done.returncode:
            return done.stdout
        said = (done.stdout + done.stderr).strip().rpartition("\n")[2]
    if "too old" in said:
        raise BridgeError(f"The firmware needs MicroPython 1.23 or newer.\n{PUT_MICROPYTHON}")
    raise BridgeError(
        f"mpremote failed on {port}: {said}\nReplug the Pico and try again. If it fails again, "
        f"the Pico may lack MicroPython.\n{PUT_MICROPYTHON}"
    )


def _await_answer(name: str) -> None:
    decoder, deadline, last = wire.Decoder(), time.monotonic() + _RETURN_S, "nothing"
    try:
        with open_port(name, read_s=0.25) as port:
            while time.monotonic() < deadline:
                port.write(wire.encode(1, "hello", wire.VERSION))
                for item in decoder.feed(port.read(4096)):
                    if isinstance(item, bytes):
                        last = wire.printable(item.decode("ascii", "replace"))
                    elif item.kind == "pico" and item.fields[:1] == [str(wire.VERSION)]:
                        return
    except PORT_ERRORS as error:
        last = str(error)
    raise BridgeError(
        f"The files are copied, but the firmware does not answer (last heard: {last}). "
        "Replug the Pico, and run `dome bridge monitor`."
    )
