"""Things to do later, in order of time."""

import math
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count


class Timeline:
    def __init__(self) -> None:
        self._jobs: list[tuple[float, int, str, Callable[[], None]]] = []
        self._order = count()

    @property
    def next_due(self) -> float:
        return self._jobs[0][0] if self._jobs else math.inf

    def at(self, t: float, track: str, job: Callable[[], None]) -> None:
        heappush(self._jobs, (t, next(self._order), track, job))

    def cancel(self, track: str) -> None:
        self._jobs = [job for job in self._jobs if job[2] != track]
        heapify(self._jobs)

    def run_to(self, now: float) -> None:
        while self._jobs and self._jobs[0][0] <= now:
            heappop(self._jobs)[3]()
