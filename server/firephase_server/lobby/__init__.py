"""A server's battles and the people at them, with no socket in it."""
