"""A Raspberry Pi Pico on USB: the wire protocol, the host's end, and the firmware in `board`."""
