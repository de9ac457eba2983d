"""docs/api.md is true, and leaves no public name out."""

import doctest
import re
from pathlib import Path

import firephase

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


def test_its_examples_run():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def test_it_names_everything_public():
    assert set(firephase.__all__) <= set(re.findall(r"\w+", PAGE.read_text("utf-8")))
