"""Both games. Stamped inputs and dice go in, frozen events come out; no clock, no device."""
