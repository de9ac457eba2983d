"""An entry's hash is that of Python's own compact JSON, whichever encoder wrote it."""

import json
from hashlib import sha256

import msgspec
import pytest

from firephase import Cell, Move, Side
from firephase.protocol.entries import Entry, Ordered, chain


@pytest.mark.parametrize("name", [*map(chr, range(0x81)), "戦車", "\U0001f600", "\ud800"])
def test_any_character_is_spelt_as_python_spells_it(name):
    body = Ordered(Side.STEEL, Move(name, Cell(2**70, -1)), ())
    text = json.dumps(msgspec.to_builtins(body), sort_keys=True, separators=(",", ":"))
    assert chain("", body) == sha256(text.encode()).hexdigest()


def test_no_entry_holds_a_float_which_the_encoders_might_spell_differently():
    assert '"number"' not in json.dumps(msgspec.json.schema(Entry))
