"""The signs that the terminal's map and the browser page have in common."""

WOUNDED, UNCONSCIOUS, DEAD = "!", "_", "†"
ON_WATCH = "?"
VETERAN = "★"  # one for each rank
WOUNDED_VETERAN = "☆"
OBJECTIVE = "◆"
