"""A Pico's ticks, which wrap at 2**30."""

from bench import TICKS, ticks
from utime import sleep_ms, sleep_us  # noqa: F401

ticks_us = ticks


def ticks_add(ticks, delta):
    return (ticks + delta) % TICKS


def ticks_diff(later, earlier):
    return (later - earlier + TICKS // 2) % TICKS - TICKS // 2
