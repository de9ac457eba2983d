"""Running a server from the client. No other part of the client knows the server's package."""
