"""Pickles a big dict, such as the party, a few entries at a time.

A pickler keeps every object that it has met until it ends. With thousands of characters, the
garbage collector's passes over those objects, and freeing them, each stop every other thread.
"""

import pickle
from itertools import islice
from typing import Any

_BATCH = 50


class BatchedDict(dict[Any, Any]):
    """Pickles in batches, and unpickles as a plain dict."""

    def __reduce__(self) -> tuple[Any, ...]:
        entries, batches = iter(self.items()), []
        while batch := dict(islice(entries, _BATCH)):
            batches.append(pickle.dumps(batch, pickle.HIGHEST_PROTOCOL))
        return _merged, (batches,)


def _merged(batches: list[bytes]) -> dict[Any, Any]:
    return {key: value for batch in batches for key, value in pickle.loads(batch).items()}
