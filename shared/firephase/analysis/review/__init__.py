"""Looking back on a battle: how the chances went, and what was luck and what was play."""
