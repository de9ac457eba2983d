"""The names by which a server is found and reached, besides its websocket's port."""

SERVICE_TYPE = "_firephase._tcp.local."  # what a host announces on its LAN
SUBSYSTEM = "firephase"  # of SSH: it carries the websocket's bytes
DEFAULT_SSH_PORT = 7322
MAX_HOST_NAME = 40
