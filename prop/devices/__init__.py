"""One file a kind of device. Only the pin, the bus or the port is ever a mock."""
