"""Keeps the service small enough for a Pi Zero."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec

_M_ARENA_MAX = -8


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """Refuses imports that a library tries, and does without."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None refuses an import
    try:
        yield
    finally:
        for name in hidden:
            sys.modules.pop(name, None)


def unused_by_the_service() -> tuple[str, ...]:
    """Each loads a large library: pygame's for a window, and OpenSSL for two small hashes."""
    own_hashes = find_spec("_sha2") or find_spec("_sha256")  # some distributions leave them out
    drawing = ("pygame.font", "pygame.imageext", "pygame.pkgdata")
    return (*drawing, "_hashlib") if own_hashes else drawing


def share_one_heap() -> None:
    """Call it before any thread starts. glibc would give each a heap of its own, half empty."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def give_memory_back() -> None:
    """glibc keeps what was freed after loading the sounds, unless it is asked."""
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # another C library
            getattr(ctypes.CDLL(None), function)(*arguments)
