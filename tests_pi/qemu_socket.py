"""QEMU's monitor, and its agent in the guest. Both speak lines of JSON."""

import json
import socket
import uuid
from contextlib import contextmanager

from tests_pi.waiting import PATIENCE_S


@contextmanager
def connect(path):
    """Gives a function that sends a command, and returns its answer."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(PATIENCE_S)
        connection.connect(str(path))
        with connection.makefile("rb") as replies:

            def ask(command, arguments=None):
                request = {"execute": command, "arguments": arguments or {}, "id": uuid.uuid4().hex}
                connection.sendall(json.dumps(request).encode() + b"\n")
                for reply in map(json.loads, replies):
                    if reply.get("id") == request["id"]:  # the rest are greetings and events
                        assert "error" not in reply, f"{command}: {reply['error']}"
                        return reply["return"]
                raise ConnectionError(f"The machine went off during {command}.")

            yield ask
