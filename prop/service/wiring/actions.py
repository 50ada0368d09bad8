"""Starting, answering and ending the wiring test."""

from weakref import WeakKeyDictionary

from prop.desk.actions import Request, action
from prop.errors import BadInput
from prop.service.loop import Service
from prop.service.wiring.takeover import WiringTest
from prop.service.wiring.walk import Page, Walk

_walks: WeakKeyDictionary[Service, Walk] = WeakKeyDictionary()


def _end(service: Service) -> None:
    _walks.pop(service, None)
    service.take_over(None)


class Answer(Request, frozen=True):
    choice: str
    step: int | None = None  # given, it keeps a late answer from landing on the next step


@action("wiring", changes=False)
def wiring(table: Service, request: Request) -> Page | None:
    """The wiring test's present question and its findings, or null if there is no test."""
    return table.on_loop(lambda: _walks[table].page if table in _walks else None)


@action("wiring/start")
def start(table: Service, request: Request) -> Page:
    """Start the wiring test afresh. The game sleeps until it ends."""

    def begin() -> Page:
        test = WiringTest(table, abandon=lambda: _end(table))
        _walks[table] = test.walk
        table.take_over(test)
        return test.walk.page

    return table.on_loop(begin)


@action("wiring/answer")
def answer(table: Service, request: Answer) -> Page:
    """Answer the wiring test's question with the id of one of its choices."""

    def give() -> Page:
        if not (walk := _walks.get(table)):
            raise BadInput("No wiring test is under way. Start one.")
        if request.step in (None, walk.step):
            walk.answer(request.choice)
        return walk.page

    return table.on_loop(give)


@action("wiring/stop")
def stop(table: Service, request: Request) -> None:
    """End the wiring test, and wake the game."""
    table.on_loop(lambda: _end(table))
