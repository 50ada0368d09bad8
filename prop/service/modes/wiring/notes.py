"""What the wiring test has found so far, and the settings that would match the build."""

import json
from typing import TypeVar

from prop.config.schema import Config
from prop.devices.checks import Finding, Status
from prop.devices.pin_map import pin_of
from prop.rules.switches import Switch
from prop.show.scene import Lamp

Name = TypeVar("Name", bound=str)

SKIP = "skip"
BY_SETTINGS = "The settings at the end put it right."


class Notes:
    """Collects the findings, and the config keys that would put them right."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.findings: list[Finding] = []
        self.settings: dict[str, dict[str, str | int | bool]] = {}

    def find(self, part: str, status: Status, detail: str, cure: str = "") -> None:
        self.findings.append(Finding(part, status, detail, cure))

    def mend(self, part: str, detail: str, table: str, **values: str | int | bool) -> None:
        """A fault that needs no soldering."""
        self.set(table, **values)
        self.find(part, "warn", detail, BY_SETTINGS)

    def set(self, table: str, **values: str | int | bool) -> None:
        self.settings.setdefault(table, {}).update(values)

    def skip(self, part: str) -> None:
        self.find(part, "warn", "Skipped.")

    def move(self, part: Switch | Lamp, onto: Switch | Lamp) -> None:
        """Give `part` the pin that the config now gives to `onto`."""
        pin = pin_of(self.config, part)
        self.set(pin.table, **{pin.key: pin_of(self.config, onto).number})

    def pin_name(self, part: Switch | Lamp) -> str:
        return pin_of(self.config, part).name

    @property
    def toml(self) -> str:
        return "\n".join(
            f"[{table}]\n" + "".join(f"{key} = {json.dumps(to)}\n" for key, to in values.items())
            for table, values in self.settings.items()
        )


def assign_pins(found: dict[Name, Name], names: tuple[Name, ...]) -> dict[Name, Name]:
    """Whose pin each part gets. One that was not found, and has lost its own, takes a spare."""
    displaced = [name for name in names if name not in found and name in found.values()]
    spare = [name for name in found if name not in found.values()]
    return found | dict(zip(displaced, spare, strict=True))
