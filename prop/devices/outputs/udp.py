"""A link over UDP, which has no answers. All that can be known of a host is that it is missing."""

import os
import socket
import sys
import time

from prop.devices.outputs.network import Item, Link

ERROR_DELAY_S = 3.5  # Linux takes three seconds to find that nobody has an address
_IP_RECVERR = 11


class UdpLink(Link[Item]):
    """A connected socket, so that the network's errors come back to it."""

    def __init__(self, host: str, port: int) -> None:
        self.where = f"{host}, port {port}"
        self.detail = f"Sends to {self.where}. UDP gives no answer, so fire a cue and look."
        self._address = host, port
        self._socket: socket.socket | None = None
        self._suspect = False  # after an error, until packets have gone for a while without one
        self._first_sent: float | None = None

    def open(self) -> None:
        found = socket.getaddrinfo(*self._address, type=socket.SOCK_DGRAM)
        # A name may have both kinds of address, and most desks listen on IPv4 alone.
        family, kind, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        self._socket, self._first_sent = socket.socket(family, kind), None
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, True)
        if sys.platform == "linux" and family == socket.AF_INET:
            # Without it, a host that is switched off raises no error.
            self._socket.setsockopt(socket.IPPROTO_IP, _IP_RECVERR, True)
        self._socket.connect(address)

    def write(self, packet: bytes) -> None:
        assert self._socket
        self._socket.send(packet)
        self._first_sent = self._first_sent or time.monotonic()

    def keep_alive(self) -> bool:
        assert self._socket
        if number := self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            raise OSError(number, os.strerror(number))
        if self._first_sent and time.monotonic() - self._first_sent > ERROR_DELAY_S:
            self._suspect = False
        return not self._suspect

    def close(self) -> None:
        self._suspect = self._suspect or self._first_sent is not None
        if self._socket:
            self._socket.close()
