"""The client: the connection, the screens and the command line."""
