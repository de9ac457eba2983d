"""Other people's text stays text."""

import unicodedata

# Controls, bidi and other invisible formatting, lone surrogates, and line separators.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"})
# Terminals disagree on the width of an emoji with a variation selector or a skin tone.
_WIDTH_CHANGERS = frozenset(map(chr, (0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400))))


def plain(text: str) -> str:
    """One line, with nothing in it that a terminal would act on."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if character in _WIDTH_CHANGERS:
        return ""
    if character in "\t\n":
        return " "
    return "?" if unicodedata.category(character) in _UNSAFE else character
