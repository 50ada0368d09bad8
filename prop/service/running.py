"""Opens all that a service needs, in the order that makes it playable soonest, and closes it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import prop.service.actions
import prop.service.wiring.actions  # noqa: F401  (both register their actions)
from prop.clock import Clock
from prop.config import Setup
from prop.config.schema import Backend
from prop.desk.folder import hold_folder
from prop.desk.server import ControlServer
from prop.devices.rig import open_rig
from prop.health import Health
from prop.service.crier import Crier
from prop.service.loop import Service

# How long a busy thread may keep the loop from the interpreter. Python's own is 5 ms.
_SWITCH_INTERVAL_S = 0.0005


@contextmanager
def open_service(
    setup: Setup,
    backend: Backend,
    *,
    window: bool = False,
    clock: Clock | None = None,
    seed: int | None = None,
    crier: Crier | None = None,
) -> Iterator[Service]:
    """Call `run` or `step` on it, from one thread. Leaving turns every output off."""
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    clock, health = clock or Clock(), Health()
    if crier:
        health.watchers.append(crier.tell_health)
    with ExitStack() as stack:
        stack.callback(hold_folder(setup.data).release)
        rig = open_rig(backend, setup.config, clock, health, window)
        stack.callback(rig.close)
        service = Service(setup, rig, clock, health, seed)
        if crier:
            service.feed.on_ruling.append(crier.tell_ruling)
        stack.callback(_close, service, crier)
        try:
            stack.callback(ControlServer(service, setup.data).close)
        except OSError as error:
            health.failing("commands", f"`dome` commands cannot reach the service: {error}.")
        if setup.config.readers:
            from prop.devices.readers import open_readers

            for reader in open_readers(setup.config.readers, service.inbox, health):
                stack.callback(reader.close)
        stack.callback(rig.close)  # the lights go out first; closing twice is harmless
        yield service


def _close(service: Service, crier: Crier | None) -> None:
    unsaved = service.close()
    if unsaved and crier:
        crier.warn(f"NOT SAVED: the last {unsaved} changes never reached the disk.")
