"""Generated battles: a map, zones and objectives from a size and a seed."""
