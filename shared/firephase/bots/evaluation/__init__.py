"""What every level weighs: goals, shots, and the fire to and from each cell."""
