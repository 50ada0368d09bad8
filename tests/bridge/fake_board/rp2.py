from binascii import hexlify

import bench


class PIO:
    OUT_LOW, SHIFT_LEFT = 2, 0


def asm_pio(**settings):
    return lambda program: program


class StateMachine:
    def __init__(self, number, program, *, freq, set_base, out_base):
        self.number, self.gpio, self.running = number, out_base.gpio, False

    def active(self, on):
        self.running = bool(on)


class DMA:
    claimed = 0

    def __init__(self):
        DMA.claimed += 1
        assert DMA.claimed == 1, "a channel was never given back"

    def pack_ctrl(self, *, size, inc_write, treq_sel):
        return size, inc_write, treq_sel

    def config(self, *, read, write, count, ctrl, trigger):
        assert trigger and write.running and ctrl == (0, False, write.number)
        bench.log("ring", write.gpio, hexlify(read[:count]).decode())

    def close(self):
        DMA.claimed -= 1
