"""The game's port: TLS, the websocket, and being found on a network."""
