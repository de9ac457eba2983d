"""What the commands print: odds, resolve, check, simulate and missions, as text and as JSON."""
