"""A scenario and its ruleset as the texts of a `Create`."""

from pathlib import Path

from msgspec.structs import replace

from firephase.files.scenarios import FORMAT, own_ruleset
from firephase.files.text import FileError, read_text
from firephase.files.toml.nodes import Node
from firephase.files.toml.tables import written
from firephase.locales import N_, _
from firephase.protocol.messages import MAX_REQUEST_BYTES, Create

# Each has half of a request, so that any scenario that can be sent goes with any such ruleset.
MAX_SENT_BYTES = MAX_REQUEST_BYTES // 2 - 8 * 1024

_SCENARIO = N_("the scenario takes {n} KB without its comments, and a server takes {most} KB")
_RULESET = N_("the ruleset takes {n} KB without its comments, and a server takes {most} KB")


def with_file(create: Create, path: Path) -> Create:
    """Returns the request with the file's scenario, and any ruleset that it names.

    Raises `FileError`. Only the server can judge the rest of a scenario that names none, under its
    own ruleset.
    """
    text = read_text(path)
    root = Node.parse(text, str(path), FORMAT)
    rules = None
    if ruleset := own_ruleset(root, path):
        rules = sent_ruleset(ruleset.source, str(path.parent / root["rules"].text().strip()))
    return replace(create, mission=None, scenario=_sent(text, str(path), _SCENARIO), rules=rules)


def sendable(create: Create, file: str) -> Create:
    """Returns the request with its texts as they are sent.

    A `FileError` calls the mission `file`.
    """
    scenario = create.scenario and _sent(create.scenario, file, _SCENARIO)
    rules = create.rules and sent_ruleset(create.rules, file)
    return replace(create, scenario=scenario, rules=rules)


def sent_ruleset(text: str, file: str) -> str:
    """Returns the text, without its comments if it is too large with them. Raises `FileError`."""
    return _sent(text, file, _RULESET)


def _sent(text: str, file: str, too_large: str) -> str:
    if len(text.encode()) > MAX_SENT_BYTES:
        text = written(Node.parse(text, file, FORMAT).value)
    if (size := len(text.encode())) > MAX_SENT_BYTES:
        cause = _(too_large).format(n=-(-size // 1024), most=MAX_SENT_BYTES // 1024)
        raise FileError(file, "", cause)
    return text
