"""The level `master`, which tries many move phases and imagines the turns that follow each."""
