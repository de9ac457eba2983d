"""The mission editor as a mode of the battle screen, with its own map and panel."""
