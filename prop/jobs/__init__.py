"""Runs big work in another process, one job at a time, so that it never holds up the referee.

A job is a function at the top level of a module. Its arguments and its result must pickle. It
sees nothing else of the service, so it changes nothing: the action that ran it does that.
"""

import atexit
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from threading import BoundedSemaphore, Lock
from typing import IO, Any, ParamSpec, TypeVar, cast

from prop.errors import DomeError
from prop.jobs.batches import BatchedDict
from prop.jobs.messages import IDLE_S, Call, Finished, Piece

P = ParamSpec("P")
T = TypeVar("T")

MAX_JOBS = 8  # one running, and the rest waiting
TURN_S = 240
_BUSY = "The dome is busy with other imports and exports. Try again when they have finished."
_DIED = (
    "That was stopped before it finished, perhaps for lack of memory or time, and nothing was "
    "changed. Try again, with less at once."
)


def run_job(job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Wait for the job's turn and its result. What it raises is raised here."""
    (result,) = _RUNNER.results(Call(job, args, kwargs, streams=False))
    return cast(T, result)


def stream_job(
    job: Callable[P, Iterator[T]], /, *args: P.args, **kwargs: P.kwargs
) -> Generator[T, None, None]:
    """What the job yields, as fast as it is taken. Close this to end the job early."""
    return _RUNNER.results(Call(job, args, kwargs, streams=True))


class _Process:
    """A process that runs jobs, and the pipes to it."""

    def __init__(self) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "prop.jobs.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                "MALLOC_MMAP_THRESHOLD_": "32768",  # or glibc keeps an upload that was freed
            },
            creationflags=flags,
        )
        self._calls = cast(IO[bytes], self._child.stdin)
        self._answers = cast(IO[bytes], self._child.stdout)
        self._heard_at = time.monotonic()

    @property
    def usable(self) -> bool:
        """It ends itself once it has been idle for long, so it gets no job near that time."""
        return self._child.poll() is None and time.monotonic() - self._heard_at < IDLE_S / 2

    def answers(self, call: Call) -> Generator[Piece | Finished, None, None]:
        args = (BatchedDict(each) if type(each) is dict else each for each in call.args)
        call = call._replace(args=tuple(args))
        # Straight to and from the pipe, pickle lets other threads run after every 64 kB.
        try:
            pickle.dump(call, self._calls, pickle.HIGHEST_PROTOCOL)
            self._calls.flush()
            while True:
                answer = pickle.load(self._answers)
                self._heard_at = time.monotonic()
                yield answer
        except (OSError, EOFError, pickle.UnpicklingError):
            raise DomeError(_DIED) from None

    def close(self) -> None:
        self._child.kill()
        for pipe in (self._calls, self._answers):
            with suppress(OSError):
                pipe.close()
        with suppress(subprocess.TimeoutExpired):  # it may be stuck on a hung disk
            self._child.wait(1)


class _Runner:
    """Gives jobs their turns, and keeps a light job's process for the next, to save its start."""

    def __init__(self) -> None:
        self._places, self._running = BoundedSemaphore(MAX_JOBS), Lock()
        self._process: _Process | None = None

    def results(self, call: Call) -> Generator[Any, None, None]:
        with self._turn():
            keep = False
            try:
                with closing(self._ready().answers(call)) as answers:
                    while isinstance(answer := next(answers), Piece):
                        yield answer.value
                keep = answer.light
            finally:
                if not keep:
                    self.close()
        if answer.error:
            raise answer.error

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise DomeError(_BUSY)
        try:
            if not self._running.acquire(timeout=TURN_S):
                raise DomeError(_BUSY)
            try:
                yield
            finally:
                self._running.release()
        finally:
            self._places.release()

    def _ready(self) -> _Process:
        if not (self._process and self._process.usable):
            self.close()
            try:
                self._process = _Process()
            except OSError as error:
                raise DomeError(
                    f"The dome could not start that work: {error.strerror}. Restart it."
                ) from None
        return self._process


_RUNNER = _Runner()
atexit.register(_RUNNER.close)
