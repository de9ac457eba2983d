"""Finding a server, and its lobby."""
