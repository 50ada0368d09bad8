"""The firmware. It runs on the Pico, under MicroPython 1.23 or newer."""
