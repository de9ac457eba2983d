"""A scenario and its ruleset as the texts of a `Create`."""

import tomllib
from pathlib import Path

from msgspec.structs import replace

from firephase.files.nodes import Node
from firephase.files.scenarios import FORMAT, own_ruleset
from firephase.files.text import FileError, read_text
from firephase.locales import _
from firephase.protocol.codec import encode
from firephase.protocol.messages import MAX_REQUEST_BYTES, Create


def with_file(create: Create, path: Path) -> Create:
    """With the scenario's text, and any ruleset that it names. Raises `FileError`.

    Only the server can judge the rest of a scenario that names none, under its own ruleset.
    """
    text = read_text(path)
    ruleset = own_ruleset(Node.parse(text, str(path), FORMAT), path)
    rules = ruleset.source if ruleset else None
    return sendable(replace(create, mission=None, scenario=text, rules=rules), str(path))


def sendable(create: Create, file: str) -> Create:
    """Without its files' comments, if it would not fit a frame with them. Raises `FileError`."""
    if len(encode(create)) > MAX_REQUEST_BYTES:
        create = replace(create, scenario=_bare(create.scenario), rules=_bare(create.rules))
    if len(encode(create)) > MAX_REQUEST_BYTES:
        cause = _("a server takes a scenario of up to {n} KB").format(n=MAX_REQUEST_BYTES // 1024)
        raise FileError(file, "", cause)
    return create


def _bare(text: str | None) -> str | None:
    import tomli_w

    return text and tomli_w.dumps(tomllib.loads(text), multiline_strings=True)
