"""Settings of the interpreter and the allocator, for a service that runs for days on 512 MB."""

import gc
import sys
from contextlib import suppress

_M_MMAP_THRESHOLD = -3
_BIG_BLOCK = 32 * 1024


def collect_from_now() -> None:
    """Leave what is loaded out of collections, which would otherwise stop the loop for 40 ms."""
    gc.freeze()
    gc.enable()


def settle_memory() -> None:
    """Call it once, when all has been loaded."""
    collect_from_now()
    if sys.platform == "linux":
        import ctypes

        # Left alone, glibc keeps the megabytes that a big request has freed, for each thread.
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _BIG_BLOCK)
