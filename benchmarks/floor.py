"""The baseline below which no gpiozero service can go: an edge, a hop to asyncio, an LED."""

import asyncio
from threading import Thread

from gpiozero import LED, Button
from gpiozero.pins.mock import MockFactory

from benchmarks import gauges

pins, loop, watch = MockFactory(), asyncio.new_event_loop(), gauges.Stopwatch()
sensor, lamp = Button(17, pin_factory=pins), LED(12, pin_factory=pins)
sensor.when_pressed = lambda: loop.call_soon_threadsafe(lambda: (lamp.on(), watch.lit()))
ready_s = gauges.age_s()


def probe() -> dict[str, float]:
    figures = {"ready_s": ready_s, "attract_cpu_percent": gauges.idle_cpu_percent()}
    figures |= watch.time_many(lambda on: (sensor.pin.drive_low if on else sensor.pin.drive_high)())
    return figures | {"rss_mb": gauges.memory_mb()}


Thread(target=gauges.report, args=(probe,)).start()
loop.run_forever()
