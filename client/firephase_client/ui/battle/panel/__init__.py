"""The panel beside the map. `layout` puts it together from the sections in the other modules."""
