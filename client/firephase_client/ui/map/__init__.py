"""The map widget. It takes any map, units and overlays, and knows no screen."""
