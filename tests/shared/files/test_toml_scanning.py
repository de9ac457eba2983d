"""Finding a value's line in any valid TOML."""

import pytest
import tomli

from firephase.files.toml.scanning import excess, line_of

# Each number is the line that it stands on.
TRICKY = (
    '''\
a = 1 # [not] = "a table"
"b.c" . 'd=' = 2
text = """
[[e]]
"" \\""" = '''
    "'''"
    '''
""""
list = [ 7, # ], 0
  [8, "]"], {x = 8, y.z = [
  9]},
]
[[e]]
f = 12
[[e.g]]
[[e]]
when = 1979-05-27 07:32:00
[[ e . g ]]
f = 17
[e.h]
'' = 19
'''
)


def numbers(value, keys=()):
    if isinstance(value, int):
        yield keys, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from numbers(inner, (*keys, key))


@pytest.mark.parametrize(("keys", "line"), list(numbers(tomli.loads(TRICKY))))
def test_each_value_is_found(keys, line):
    assert line_of(TRICKY, keys) == line


def test_a_line_inside_a_text():
    assert line_of('\nmap = """\n..\n.."""', ("map",), below=2) == 4
    assert line_of('\nmap = """..\n.."""', ("map",), below=2) == 3
    assert line_of('\nmap = "..\\n.."', ("map",), below=2) == 2


def test_dots_and_brackets_in_texts_and_comments_are_not_depth():
    assert not excess(f'a = "{"[.a" * 99}" # {"[.a" * 99}\nb = [{"1.5, " * 99}]')


def test_too_many_tables_are_refused_unparsed():
    keys = [f"k{n}.a.a.a.a = 1" for n in range(2501)]
    assert excess("\n".join(keys[:-1])) is None
    assert "more tables and lists than the limit of 10000" in excess("\n".join(keys))
