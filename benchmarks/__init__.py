"""Speed and memory, measured on Linux. `make bench` runs them all but the soak."""
