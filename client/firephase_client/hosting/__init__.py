"""Running a server from the client: for solo battles, or for other people."""
