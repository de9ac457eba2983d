"""These have moved to `options`."""

from firephase_client.cli.options import ascii_option, lang_option

__all__ = ["ascii_option", "lang_option"]
