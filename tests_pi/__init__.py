"""`make test-pi`: the installed dome on a whole emulated Linux."""
