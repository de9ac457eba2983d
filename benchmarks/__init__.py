"""Each kind of work, measured beside its floor. `make bench` runs them all."""
