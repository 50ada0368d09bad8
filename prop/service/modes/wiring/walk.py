"""The walk through a build. Edges and answers go in; it reads no clock and drives no device."""

from collections.abc import Iterable

from msgspec import Struct

from prop.config.schema import Config
from prop.devices.checks import Finding
from prop.errors import BadInput, suggest
from prop.rules.switches import SWITCH_NAMES, Switch
from prop.service.modes.wiring import outputs
from prop.service.modes.wiring.notes import SKIP, Notes
from prop.service.modes.wiring.outputs import Asking, Question
from prop.service.modes.wiring.switches import ASKS, OPTIONAL, Switches

_WORKED = ""  # the answer that a switch gives by itself


class Choice(Struct, frozen=True):
    id: str
    label: str


class Page(Struct, frozen=True):
    """All that a terminal or a phone needs, with no knowledge of the steps."""

    step: int
    steps: int
    text: str
    choices: tuple[Choice, ...]
    findings: tuple[Finding, ...]
    done: bool
    config: str  # at the end, the TOML that matches the build; empty if the config does


class Walk:
    """One run of the wiring test: its steps, and the question that is being asked."""

    def __init__(self, config: Config, active: Iterable[Switch]) -> None:
        self._notes = Notes(config)
        self._switches = Switches(self._notes, active)
        self._parts = [self._rest(), *map(self._switch, config.inputs.fitted)]
        self._switch_steps = len(self._parts)
        self._parts.append(outputs.lamps(self._notes))
        self._parts += [outputs.ring(self._notes)] if config.ring.pixels else []
        self._parts.append(outputs.speaker(self._notes))
        self._parts += [outputs.display(self._notes)] if config.display.driver != "none" else []
        self.step = 1
        self.asked = 1  # rises with every question, even one that is asked again
        self.question: Question | None = next(self._parts[0])

    @property
    def page(self) -> Page:
        question, findings = self.question, tuple(self._notes.findings)
        if not question:
            return Page(self.step, self.step, self._verdict, (), findings, True, self._notes.toml)
        hint = self._switches.hint(question.switch) if question.switch else ""
        choices = tuple(Choice(*choice) for choice in question.choices.items())
        text = f"{question.text} {hint}".strip()
        return Page(self.step, len(self._parts), text, choices, findings, False, "")

    @property
    def settings(self) -> dict[str, str | int | bool]:
        """Those of `Page.config`, by their whole keys. None are certain before the end."""
        tables = {} if self.question else self._notes.settings
        return {f"{table}.{key}": to for table in tables for key, to in tables[table].items()}

    def edge(self, t: float, switch: Switch, on: bool) -> None:
        self._switches.edge(t, switch, on)

    def found(self, active: Iterable[Switch]) -> None:
        """Edges may have been lost, so the switch in hand must be worked again."""
        self._switches.active = set(active)
        self._switches.forget_edges()

    def tick(self, now: float) -> None:
        switch = self.question and self.question.switch
        if switch and self._switches.worked(switch, now):
            self._advance(_WORKED)

    def answer(self, choice: str) -> None:
        if not self.question:
            raise BadInput("The wiring test is over. Start it again.")
        if choice not in self.question.choices:
            cure = suggest(choice, self.question.choices)
            raise BadInput(f'"{choice[:40]}" does not answer this step. {cure}')
        self._advance(choice)

    def _advance(self, answer: str) -> None:
        self.asked += 1
        try:
            self.question = self._parts[self.step - 1].send(answer)
        except StopIteration:
            if self.step == self._switch_steps:
                self._switches.conclude()
            if self.step == len(self._parts):
                self.question = None
            else:
                self.step += 1
                self.question = next(self._parts[self.step - 1])

    def _rest(self) -> Asking:
        yield Question("Take every hand out of the dome, and touch nothing.", {"ready": "Ready"})
        self._switches.rest()

    def _switch(self, switch: Switch) -> Asking:
        self._switches.forget_edges()
        absent = {"absent": "Not fitted"} if switch in OPTIONAL else {}
        choices = {"dead": "Nothing happens"} | absent | {SKIP: "Skip"}
        answer = yield Question(ASKS[switch], choices, switch=switch)
        if answer == "dead":
            self._switches.dead(switch)
        elif answer == "absent":
            self._switches.absent(switch)
        elif answer == SKIP:
            self._notes.skip(SWITCH_NAMES[switch])

    @property
    def _verdict(self) -> str:
        statuses = [finding.status for finding in self._notes.findings]
        sentences = []
        if faults := statuses.count("fail"):
            sentences.append(f"{faults} {'fault needs' if faults == 1 else 'faults need'} mending.")
        if self._notes.settings:
            sentences.append("These settings match your build.")
        if not sentences:
            return "All that was tried works." if "warn" in statuses else "Everything works."
        return " ".join(sentences)
