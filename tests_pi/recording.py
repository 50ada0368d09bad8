"""What a sound card has played. QEMU writes it to a WAV file as it goes."""

from array import array

AUDIBLE = 1000  # of 32767
_WAV_HEADER = 44


class Recording:
    """All that the card, "usb" or "jack", plays from now on."""

    def __init__(self, machine, card):
        self._path = machine.folder / f"{card}.wav"
        self._start = max(_WAV_HEADER, self._path.stat().st_size // 4 * 4)

    def peak(self):
        with self._path.open("rb") as file:
            file.seek(self._start)
            data = file.read()
        return max(map(abs, array("h", data[: len(data) // 2 * 2])), default=0)

    def is_audible(self):
        return self.peak() > AUDIBLE
