"""`python -m firephase_client.cli`, by which a server starts its own bots and guests."""

from firephase_client.cli import main

main()
