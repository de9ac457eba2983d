"""The browser's view of a battle: what to draw, and the page that draws it."""
