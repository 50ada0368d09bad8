"""Finds and opens the Pico's serial port, and no other."""

import errno
import sys

import serial

USB_ID = (0x2E8A, 0x0005)  # MicroPython on an RP2

# After an unplug pyserial lets termios.error through, which is not an OSError.
if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)


class BridgeError(Exception):
    """The message gives the cause and the cure."""


class NoPico(BridgeError):
    pass


class PortBusy(BridgeError):
    pass


def find_pico() -> str:
    from serial.tools import list_ports

    found = sorted(p.device for p in list_ports.comports() if (p.vid, p.pid) == USB_ID)
    if not found:
        raise NoPico(
            "No Pico is on USB. Plug it in with a data cable; a new one needs `dome bridge flash`."
        )
    if len(found) > 1:
        raise BridgeError(
            f"Several Picos are on USB: {', '.join(found)}. Name one as `port` under [bridge]."
        )
    return found[0]


def open_port(name: str, read_s: float) -> serial.Serial:
    try:
        return serial.Serial(name, 115200, timeout=read_s, write_timeout=1, exclusive=True)
    except (*PORT_ERRORS, ValueError) as error:
        code = getattr(error, "errno", None)
        # Windows refuses a port that is in use, and pyserial passes on only the words.
        if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
            raise PortBusy(
                f"Another program holds {name}. Stop it first: it may be the dome itself "
                "(`dome run`, or its service), `dome bridge monitor` or Thonny."
            ) from None
        if code == errno.EACCES:
            raise BridgeError(
                f"This user may not open {name}. Join the dialout group, and log in again."
            ) from None
        if code == errno.ENOENT or "FileNotFoundError" in str(error):
            raise NoPico(f"There is no {name}. Plug the Pico in, or correct the port.") from None
        raise BridgeError(
            f"{name} fails as a serial port: {error}. Replug the Pico, or correct the port."
        ) from None
