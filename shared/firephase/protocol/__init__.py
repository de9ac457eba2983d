"""What server and client say to each other, and the log that they share. See docs/protocol.md."""
