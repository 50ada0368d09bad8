import bench
from uos import listdir, mkdir, rename, stat, urandom  # noqa: F401


class uname:  # noqa: N801
    machine = "Raspberry Pi Pico with " + bench.chip
