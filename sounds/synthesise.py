"""Writes every built-in sound beside this file: `make sounds`. Each run gives the same files."""

import struct
import wave
from pathlib import Path
from random import Random

from sounds.instruments import RATE, faded, levelled, without_rumble
from sounds.score import SCORE

_ATTACK_S = 0.0009  # heard as instant, yet not a step


def synthesise(name: str) -> list[int]:
    recipe, peak = SCORE[name]
    # The attack is shaped before the filter, since shaping a crack leaves it off centre.
    signal = without_rumble(faded(recipe(Random(name)), _ATTACK_S, _ATTACK_S))
    signal = levelled(faded(signal, 1 / RATE, len(signal) / RATE / 5), peak)
    return [round(sample * 32767) for sample in signal]


def write(path: Path, samples: list[int]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))


if __name__ == "__main__":
    for sound in SCORE:
        write(Path(__file__).with_name(f"{sound}.wav"), synthesise(sound))
