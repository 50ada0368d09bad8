"""The ring's waveform, as a PIO program. `asm_pio` supplies the names of its instructions."""

# ruff: noqa: F821
# mypy: ignore-errors

import rp2

CYCLES_A_SECOND = 8_000_000


@rp2.asm_pio(
    set_init=rp2.PIO.OUT_LOW,
    out_init=rp2.PIO.OUT_LOW,
    out_shiftdir=rp2.PIO.SHIFT_LEFT,
    autopull=True,
    pull_thresh=8,
)
def one_bit() -> None:
    out(x, 1)  # with nothing to send it waits here, and the line is low
    set(pins, 1).delay(2)
    mov(pins, x).delay(2)
    set(pins, 0).delay(2)
