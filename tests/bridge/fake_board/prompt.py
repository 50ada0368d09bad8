"""What a Pico does around main.py: it runs it at each reset, and then offers the raw prompt.

Only the prompt is imitated. Whatever mpremote sends to it runs under real MicroPython.
"""

import io
import os
import sys

import machine

_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
_say = sys.stdout.buffer.write


def _run(code, names):
    """Returns the traceback, if there is one."""
    try:
        exec(code, names)
    except (Exception, KeyboardInterrupt) as error:
        text = io.StringIO()
        sys.print_exception(error, text)
        return text.getvalue().encode()
    return b""


def _prompt():
    line, names = b"", {}
    while True:
        key = sys.stdin.buffer.read(1)
        if key == b"\x01":
            _say(b"R\x00" if line == b"\x05A" else _BANNER)  # no raw paste
        elif key == b"\x04" and not line:
            names = {}
            _say(b"OK\r\nMPY: soft reboot\r\n" + _BANNER)
        elif key == b"\x04":
            _say(b"OK")
            _say(b"\x04" + _run(line, names) + b"\x04>")
        elif key not in b"\x02\x03":
            line += key
            continue
        line = b""


sys.path[0] = ""
while True:
    try:
        for module in [name for name in sys.modules if name.startswith("firmware_bridge")]:
            del sys.modules[module]
        if "main.py" in os.listdir():  # noqa: PTH208
            with open("main.py") as main:  # noqa: PTH123
                _say(_run(main.read(), {}))
        _prompt()
    except machine.Reset:
        continue
