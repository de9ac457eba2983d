import json
import re

import pytest

from firephase.files.text import FileError
from firephase.protocol.records import record_text, verify_record
from tests.support.logs import played

LOG = played()
TEXT = record_text(LOG.entries)
LINES = TEXT.splitlines()


@pytest.fixture
def verify(tmp_path):
    def check(text, encoding="utf-8"):
        (file := tmp_path / "yard.jsonl").write_bytes(text.encode(encoding))
        return verify_record(file)

    return check


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_a_record_is_read_however_it_was_saved(verify, encoding, line_end):
    assert verify(line_end.join(LINES), encoding).entries == LOG.entries


def other(match):
    return match[1] + ("1" if match[2] != "1" else "2")


@pytest.mark.parametrize(
    ("pattern", "change", "cause"),
    [
        (r'("dice": \[)(.)', other, "line 7: entry 6: the dice are"),
        (r'("share": ")(.)', other, "entry 6: the share of server"),
        (r'("seal": ")(.)', other, "entry 4: its hash"),
        (r'"name": "steel"', '"name": "ann"', "entry 2: its hash"),
        (r'"unit": "s1"', '"unit": "e1"', "entry 5: the order of steel is illegal"),
        (r'"phase": "fire"', '"phase": "move"', "entry 4: the events are not"),
        (r'\{"n": 4.*\n', "", "entry 4: entry 5 stands in its place"),
        (r'\{"n": 4,', '{"n": 4, "winner": "me",', "its hash leaves out"),
        (r'\{"n": 4,', '{"n": 9, "n": 4,', "'n' twice"),
        (r".*\n\Z", "", "its header says"),
        (r'"format": 3', '"format": 4', "format 4 is newer than 3"),
    ],
)
def test_the_first_thing_wrong_is_named(verify, pattern, change, cause):
    with pytest.raises(FileError, match=cause):
        verify(re.sub(pattern, change, TEXT, count=1))


def test_a_record_may_be_reformatted_by_a_json_tool(verify):
    tidied = (json.dumps(json.loads(line), sort_keys=True, ensure_ascii=False) for line in LINES)
    assert verify("\n".join(tidied)).last == LOG.last


def test_a_lone_surrogate_in_any_key_or_value_is_refused(verify):
    for text in re.finditer(r'(?<=[{ ])"[^"\\]*"(?=[:,}])', "\n".join(LINES[:3])):
        with pytest.raises(FileError):
            verify(rf'{TEXT[: text.start()]}"\ud800"{TEXT[text.end() :]}')
