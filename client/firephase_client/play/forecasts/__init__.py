"""What the panel and the overlays foretell, worked out between keys."""
