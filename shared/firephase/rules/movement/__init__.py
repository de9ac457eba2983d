"""Moving, with all that can happen on the way."""
