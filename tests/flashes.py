"""Counts flashes as WCAG 2.3.1 defines them. It shares no code with the limiter."""

from bisect import bisect_left


def most_flashes_in_a_second(samples):
    """Over (ms, relative luminance) pairs, each shown until the next.

    A flash is two opposite changes, so seven changes in a second count as 3.5, and a light that
    only comes on as 0.5.
    """
    times, levels = [], []
    for ms, level in samples:
        if not levels or level != levels[-1]:
            times.append(ms)
            levels.append(level)
    # Each second begins with a change, and so includes the level that stood before it.
    seconds = (
        levels[first - 1 : bisect_left(times, times[first] + 1000)]
        for first in range(1, len(times))
    )
    return max(map(_opposite_changes, seconds), default=0) / 2


def _opposite_changes(levels):
    """The longest zigzag that can be picked out of them."""
    darkest, brightest = [], []  # by number of changes: the best level to go on from
    for level in levels:
        rises = [n + 1 for n, dark in darkest if level - dark >= 0.1 and dark < 0.8]
        falls = [n + 1 for n, bright in brightest if bright - level >= 0.1 and level < 0.8]
        brightest = _keep(brightest, max(rises, default=0), level, max)
        darkest = _keep(darkest, max(falls, default=0), level, min)
    return max(n for n, _ in darkest + brightest)


def _keep(ends, changes, level, better):
    best = dict(ends)
    best[changes] = better(best.get(changes, level), level)
    return list(best.items())


def mean_luminance(pixels):
    """Of (red, green, blue) duties from 0 to 255, which are linear in light."""
    return sum(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in pixels) / 255 / len(pixels)


def saturated_red(pixel):
    return pixel[0] > 0 and pixel[0] / sum(pixel) >= 0.8
