"""A text reads the same here as in any other process, though this one has just written it."""

import tomllib

import pytest

from firephase.files.lines import MAX_PARTS
from firephase.files.nodes import Node
from firephase.files.tables import written
from firephase.files.text import FileError


@pytest.mark.parametrize("briefing", ["one\ntwo", "one\r\ntwo"])
def test_a_written_table_is_read_as_its_text_is(briefing):
    text = written({"briefing": briefing})
    assert Node.parse(text, "new.toml", 1).value == tomllib.loads(text)


def test_the_limits_hold_for_a_written_table():
    with pytest.raises(FileError, match="more keys and values"):
        Node.parse(written({"a": [1] * MAX_PARTS}), "new.toml", 1)
