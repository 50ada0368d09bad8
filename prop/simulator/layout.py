"""Where the window's panels stand round the dome, in the picture's units."""

from pygame import Rect

RULINGS = Rect(20, 444, 388, 204)
DISPLAY = Rect(868, 444, 392, 204)
ARENA = Rect(414, 78, 450, 566)
FAULTS = Rect(20, 326, 335, 110)
CONSOLE = Rect(1028, 378, 232, 56)
