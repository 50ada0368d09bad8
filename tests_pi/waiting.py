import time

PATIENCE_S = 300  # an emulated machine is slow, and slower still on a busy host


def wait_for(what, condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {PATIENCE_S} s for {what}."
        time.sleep(0.3)
    return value
