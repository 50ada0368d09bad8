"""The wiring test's second half. Each part is a generator: it yields questions, and is answered."""

from collections.abc import Generator
from typing import Literal

from msgspec import Struct

from prop.devices.outputs.ring import flicker_cure
from prop.rules.switches import Switch
from prop.service.modes.wiring.notes import BY_SETTINGS, SKIP, Notes, assign_pins
from prop.show.scene import LAMPS, Lamp


class Question(Struct, frozen=True):
    text: str
    choices: dict[str, str]
    trial: Lamp | Literal["ring"] | None = None
    sound: str | None = None
    switch: Switch | None = None  # working it answers the question


Asking = Generator[Question, str, None]

_SKIP = {SKIP: "Skip"}
_LAMP_NAMES: dict[str, str] = {
    "black": "The black side's",
    "white": "The white side's",
    "spark": "The spark lamp",
}
# The ring is sent much red, less green and hardly any blue. These are what each then lights.
_HUES = {
    "RGB": "Yellow or gold",
    "GRB": "Lime green",
    "RBG": "Pink",
    "BRG": "Violet",
    "GBR": "Sea green",
    "BGR": "Sky blue",
}
_QUARTERS = {
    "0": "At the black port",
    "1": "A quarter turn clockwise from it",
    "2": "At the white port",
    "3": "A quarter turn anticlockwise from it",
}


def lamps(notes: Notes) -> Asking:
    found: dict[Lamp, Lamp] = {}  # for each real lamp, the output that drives it
    inverted = False
    for output in LAMPS:
        part, pin = f"{output} lamp", notes.pin_name(output)
        choices = _LAMP_NAMES | {"none": "None"}
        if not inverted:
            more = {"others": "Two are lit, and one is dark"}
            answer = yield Question("Which lamp is lit?", choices | more | _SKIP, output)
            if inverted := answer == "others":
                level = "low" if notes.config.lamps.active == "high" else "high"
                notes.mend("lamps", "Inverted: each is lit when off.", "lamps", active=level)
        if inverted:
            answer = yield Question("Which lamp is dark?", choices | _SKIP, output)
        lit = next((lamp for lamp in LAMPS if lamp == answer), None)
        if answer == SKIP:
            notes.skip(part)
        elif not lit:
            cure = "Check its resistor and its ground. An LED's long leg goes towards the pin."
            notes.find(part, "fail", f"{pin} works no lamp.", cure)
        elif lit in found:
            notes.find(part, "fail", f"{pin} also works the {lit} lamp.", "Look for a short.")
        else:
            found[lit] = output
            if lit == output:
                notes.find(part, "ok", f"On {pin}.")
            else:
                swapped = f"On {pin}. Swapped: the config has the {output} lamp there."
                notes.find(f"{lit} lamp", "warn", swapped, BY_SETTINGS)
    for lamp, output in assign_pins(found, LAMPS).items():
        if lamp != output:
            notes.move(lamp, output)


def ring(notes: Notes) -> Asking:
    config, before = notes.config.ring, len(notes.findings)
    faults = {"part": "Only part of it is lit", "wild": "White, or flickering", "dark": "Dark"}
    hue = yield Question("What colour is most of the ring?", _HUES | faults | _SKIP, "ring")
    if hue == SKIP:
        return notes.skip("ring")
    if hue in faults:
        return notes.find("ring", "fail", f"{faults[hue]}.", _ring_cure(notes, hue))
    order = "".join(hue["RGB".index(colour)] for colour in config.order)
    if order != config.order:
        notes.mend("ring", f"Its colour order is {order}.", "ring", order=order)

    ways = {"yes": "Clockwise", "no": "Anticlockwise"}
    way = yield Question("Seen from above, which way does the light run?", ways | _SKIP, "ring")
    if way == SKIP:
        return notes.skip("ring's direction")
    clockwise = config.clockwise == (way == "yes")
    if way == "no":
        notes.mend("ring", "It runs backwards.", "ring", clockwise=clockwise)

    place = yield Question("Where is the still white mark?", _QUARTERS | _SKIP, "ring")
    if place == SKIP:
        return notes.skip("ring's position")
    if turn := round(int(place) * config.pixels / 4):
        pixel = (config.black_pixel + (-turn if clockwise else turn)) % config.pixels
        notes.mend("ring", f"Pixel {pixel} faces the black port.", "ring", black_pixel=pixel)
    if len(notes.findings) == before:
        notes.find("ring", "ok", f"{config.pixels} pixels, in {order} order.")
    return None


def _ring_cure(notes: Notes, fault: str) -> str:
    if fault == "part":
        return (
            f"The config has {notes.config.ring.pixels} pixels: count them, and set [ring] pixels. "
            "If that is right, the first dark pixel is broken."
        )
    if fault == "wild":
        return flicker_cure(notes.config)
    return "Check its 5 V and ground, and that the data wire goes to DIN, not DOUT."


def speaker(notes: Notes) -> Asking:
    choices = {"yes": "Yes", "crackles": "It crackles", "no": "No", "again": "Play it again"}
    question = Question("Did you hear a clean fanfare?", choices | _SKIP, sound="triumph")
    while (answer := (yield question)) == "again":
        pass
    buffer = notes.config.sound.buffer
    if answer == SKIP:
        notes.skip("speaker")
    elif answer == "yes":
        notes.find("speaker", "ok", "It plays cleanly.")
    elif answer == "no":
        cure = "Check the volume, mute and wires. `dome doctor` names the card in use."
        notes.find("speaker", "fail", "It is silent.", cure)
    elif buffer < 4096:
        notes.mend("speaker", "It crackles.", "sound", buffer=2 * buffer)
    else:
        cure = "Shorten the amplifier's wires, and try a stronger power supply."
        notes.find("speaker", "fail", "It crackles, even with the largest buffer.", cure)


def display(notes: Notes) -> Asking:
    config = notes.config.display
    choices = {
        "yes": "Yes",
        "upside_down": "It is upside down",
        "noise": "It is mostly noise, or has a stripe down one side",
        "dark": "It is dark",
    }
    answer = yield Question("Can you read this on the dome's display?", choices | _SKIP)
    if answer == SKIP:
        notes.skip("display")
    elif answer == "yes":
        notes.find("display", "ok", f"An {config.driver.upper()}.")
    elif answer == "upside_down":
        notes.mend("display", "It is upside down.", "display", upside_down=not config.upside_down)
    elif answer == "noise":
        other = "sh1106" if config.driver == "ssd1306" else "ssd1306"
        notes.mend("display", f"Its controller is an {other.upper()}.", "display", driver=other)
    else:
        cure = "Check its four wires. `dome doctor` looks for its address."
        notes.find("display", "fail", "It is dark.", cure)
