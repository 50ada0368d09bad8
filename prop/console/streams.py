"""Server-sent events. A page is sent only the newest state, so a stalled one holds nothing up."""

import asyncio
import os
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import web
from msgspec.structs import asdict

from prop.clock import Clock
from prop.console.refusals import Denied
from prop.rules.events import Event
from prop.script.published import published
from prop.service.feed import Feed, Ruling, View
from prop.show.scene import Scene

BEAT_S = 4.0  # a page that hears nothing for three of these says that it is out of touch
STALL_S = 20.0
MAX_STREAMS = 100  # of each kind, so that an audience cannot crowd out the game master
_RULINGS_WAITING = 100
_SEND_BUFFER = 32 * 1024


def _message(name: str, value: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(value))


class _Page:
    def __init__(self, private: bool) -> None:
        self.private = private
        self.news = asyncio.Event()
        self.rulings: deque[bytes] = deque(maxlen=_RULINGS_WAITING)


class Streams:
    def __init__(self, feed: Feed, clock: Clock) -> None:
        self._feed, self._clock, self._loop = feed, clock, asyncio.get_running_loop()
        self._boot = os.urandom(4).hex()
        self._pages: set[_Page] = set()
        self._scene: Scene | None = None
        self._view: View | None = None
        self._scene_json = self._table = b""
        self._asked = self._closed = False
        feed.on_change.append(self._changed)
        feed.on_ruling.append(self._ruled)

    def close(self) -> None:
        self._closed = True
        for page in self._pages:
            page.news.set()

    def state(self) -> bytes:
        """All that is public."""
        self._refresh()
        return self._state()

    async def serve(
        self, request: web.Request, admitted: Callable[[], bool] | None = None
    ) -> web.StreamResponse:
        """With `admitted`, the game master's stream, which ends when that turns false."""
        page = _Page(private=admitted is not None)
        if sum(each.private == page.private for each in self._pages) >= MAX_STREAMS:
            raise Denied(429, f"{MAX_STREAMS} pages are connected already. Close one.")
        if request.transport and (line := request.transport.get_extra_info("socket")):
            line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._pages.add(page)
        try:
            await response.prepare(request)
            self._refresh()
            await self._follow(page, response, admitted or (lambda: True))
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()  # a close would wait for the stalled page to read
        finally:
            self._pages.discard(page)
        return response

    async def _follow(
        self, page: _Page, response: web.StreamResponse, admitted: Callable[[], bool]
    ) -> None:
        scene = table = None
        while not self._closed and admitted():
            page.news.clear()
            news = []
            if scene is not self._scene_json:
                scene = self._scene_json
                news.append(b"event: state\ndata: %s\n\n" % self._state())
            news += page.rulings
            page.rulings.clear()
            if page.private and table is not self._table:
                table = self._table
                news.append(table)
            async with asyncio.timeout(STALL_S):
                now = round(self._clock.now())
                await response.write(b"".join(news) or _message("beat", {"now": now}))
            news.clear()  # or every page would hold a copy while it waits
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_S):
                    await page.news.wait()

    def _state(self) -> bytes:
        boot, now = self._boot.encode(), self._clock.now()
        return b'{"boot":"%s","now":%.1f,"scene":%s}' % (boot, now, self._scene_json)

    def _refresh(self) -> None:
        """A public page is not even woken by a secret: the timing alone would tell."""
        self._asked = False
        scene, view = self._feed.scene.public(), self._feed.view
        public, private = scene != self._scene, view is not self._view
        if public:
            self._scene, self._scene_json = scene, msgspec.json.encode(scene)
        if private:
            self._view, self._table = view, _message("table", view)
        for page in self._pages:
            if public or (private and page.private):
                page.news.set()

    def _tell(self, event: Event, ruling: Ruling) -> None:
        text = _message("ruling", asdict(ruling) | {"events": published(event)})
        for page in self._pages:
            if page.private:
                page.rulings.append(text)
                page.news.set()

    # These run on the dome's loop.

    def _changed(self) -> None:
        if self._pages and not self._asked:
            self._asked = True
            self._hand_over(self._refresh)

    def _ruled(self, event: Event, ruling: Ruling) -> None:
        if self._pages:
            self._hand_over(lambda: self._tell(event, ruling))

    def _hand_over(self, job: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the console has closed
            self._loop.call_soon_threadsafe(job)
