"""Other people's text stays text."""

import unicodedata

# Controls, bidi and other invisible formatting, lone surrogates, and line separators.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"})
# Terminals disagree on the width of an emoji with a variation selector, a skin tone, a joiner or a
# flag's tags. Without those, they agree on the width of each part.
WIDTH_CHANGERS = frozenset(
    map(chr, (0x200C, 0x200D, 0xFE0E, 0xFE0F, *range(0x1F3FB, 0x1F400), *range(0xE0020, 0xE0080)))
)
# New emoji go in this block, and Python's tables lag years behind keyboards.
_NEW_EMOJI = range(0x1FA70, 0x1FB00)


def plain(text: str) -> str:
    """Returns one line, with nothing in it that a terminal would act on."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_plain_character, text))


def _plain_character(character: str) -> str:
    if character in WIDTH_CHANGERS:
        return ""
    if character in "\t\n":
        return " "
    unsafe = unicodedata.category(character) in _UNSAFE and ord(character) not in _NEW_EMOJI
    return "?" if unsafe else character
