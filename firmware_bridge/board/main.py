"""Dicing Dome firmware. MicroPython runs this file at power-on."""

from firmware_bridge.board.firmware import run

run()
