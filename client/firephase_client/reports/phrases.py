"""Finding what a phrase such as "снайпер Империи" or "imperial MG" stands for."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from firephase.files.names import in_one_alphabet, normal
from firephase.rules.model.units import Side

# The words of every language are taken, whichever one the user reads.
_SIDE_WORDS = {
    Side.EMPIRE: "empire imperial империя имперский имперец имперцы",
    Side.STEEL: "steel warriors сталь стальной воины",
}
_FILLERS = {"the", "a", "an", "of", "s", "с"}
# Everyday words, and those that the built-in names have for them.
_SYNONYMS = {
    "mg": "machine gun",
    "machinegun": "machine gun",
    "machinegunner": "machine gunner",
    "smg": "submachine gun",
    "antitank": "anti tank",
    "at": "anti tank",
    "apc": "carrier",
    "противотанковый": "пт",
    "противопехотный": "пп",
    "осколочный": "пп",
    "бронетранспортер": "бтр",
    "самоходка": "сау",
    "пушка": "орудие",
}
# A Russian case or gender, with the vowel that drops out of "стрелок", or an English plural.
_ENDING = re.compile(r"(?<=\w{3})(?:[аяы]ми|[ое]го|[ое]му|[аяоеыи][мхв]|[аяоеыиуюйь]{1,2}|s)$")
_FLEETING = re.compile(r"(?<=\w{3})о(?=к$)")


class Called(NamedTuple):
    """All the names of one thing, and the side that it belongs to, if any."""

    names: Iterable[str]
    side: str | None = None


def meant(phrase: str, known: Mapping[str, Called]) -> list[str]:
    """Returns the keys of all that the phrase could mean.

    A whole name counts before a part of one, and words as typed before their other forms.
    """
    if not (typed := _words(phrase)):
        return []
    ranks = {key: _rank(typed, called) for key, called in known.items()}
    best = max(ranks.values(), default=0)
    return [key for key, rank in ranks.items() if rank and rank == best]


def _rank(typed: list[str], called: Called) -> int:
    """Returns how well the words fit, from 0 for not at all."""
    names = [_words(name) for name in called.names]
    if typed in names:
        return 4
    if any(f" {' '.join(typed)} " in f" {' '.join(name)} " for name in names):
        return 3
    side = _stems(_SIDE_WORDS[Side(called.side)].split()) if called.side else set()
    stems, wanted = [_stems(name) - side for name in names], _stems(typed) - side
    if not wanted:
        return 0
    return 2 if wanted in stems else int(wanted <= set().union(*stems))


def _words(phrase: str) -> list[str]:
    words = re.findall(r"[^\W_]+", normal(phrase).casefold().replace("ё", "е"))
    return [in_one_alphabet(word) for word in words]


def _stem(word: str) -> str:
    return _FLEETING.sub("", _ENDING.sub("", word)).replace("gunner", "gun")


_STEM_SYNONYMS = {_stem(word): others.split() for word, others in _SYNONYMS.items()}


def _stems(words: Iterable[str]) -> set[str]:
    kept = (word for word in words if word not in _FILLERS)
    return {_stem(each) for word in kept for each in _STEM_SYNONYMS.get(_stem(word), [word])}
