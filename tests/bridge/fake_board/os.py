import bench
from uos import urandom  # noqa: F401


class uname:  # noqa: N801
    machine = "Raspberry Pi Pico with " + bench.chip
