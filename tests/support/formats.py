"""The files that earlier releases wrote."""

from pathlib import Path

FORMATS = Path(__file__).parents[1] / "formats"
UNPRICED = FORMATS / "format-1" / "ruleset.toml"
