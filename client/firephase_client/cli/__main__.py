"""`python -m firephase_client.cli` runs the command with no installed script."""

from firephase_client.cli import main

main()
