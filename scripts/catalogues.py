"""`make locales`: brings each language's .po up to date with the source, and compiles its .mo."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import firephase
import firephase_client
from firephase.locales import LANGUAGES
from firephase_client.cli.group import MODULES, app, subcommand
from firephase_client.cli.help import texts_of

LIBRARY, CLIENT = (Path(package.__file__).parent for package in (firephase, firephase_client))
TRANSLATED = [code for code in LANGUAGES if code != "en"]

_KEYWORDS = {
    "_": None,
    "N_": None,
    "ngettext": (1, 2),
    "N_plural": (1, 2),
    "pgettext": ((1, "c"), 2),
}
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Stable(Catalog):
    """With no date or version in its header, so that the same source gives the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in super().mime_headers if header[0] in _HEADERS]


def po_file(code: str) -> Path:
    return LIBRARY / "locales" / code / "LC_MESSAGES" / "firephase.po"


def sources() -> dict[str, Path]:
    """The files that may hold texts, each by its package and its path there."""
    return {
        path.relative_to(package.parent).as_posix(): path
        for package in (LIBRARY, CLIENT)
        for path in sorted(package.rglob("*.py"))
    }


def messages() -> Iterator[tuple[str, str | tuple[str, ...], str | None]]:
    """Each text in the source, after its file and before its context."""
    for name, path in sources().items():
        for _line, text, _comments, context in extract_from_file("python", path, _KEYWORDS):
            yield name, text, context
    for command in (app, *map(subcommand, MODULES)):
        for text in texts_of(command):
            yield "firephase_client/cli/help.py", text, None


def read(code: str) -> Catalog:
    path = po_file(code)
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(code)


def updated(code: str) -> Catalog:
    """A translation whose English has gone stays at the end, as obsolete, to be copied from."""
    old = read(code)
    new = _Stable(code, header_comment="# Firephase: see docs/translating.md.", fuzzy=False)
    for file, text, context in messages():
        known = old.get(text, context)
        if known and known.pluralizable == isinstance(text, str):  # It has gained or lost plurals.
            known = None
        blank = "" if isinstance(text, str) else ("",) * new.num_plurals
        message = new.add(text, known.string if known else blank, [(file, None)], context=context)
        message.flags = {"fuzzy"} if known and known.fuzzy else set()
    gone = [*old, *old.obsolete.values()]
    new.obsolete = {m.id: m for m in gone if m.id and m.string and not new.get(m.id, m.context)}
    return new


def compiled(catalogue: Catalog) -> bytes:
    write_mo(buffer := BytesIO(), catalogue)
    return buffer.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    path = po_file(code)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))


def untranslated(catalogue: Catalog) -> list[object]:
    def is_blank(string: object) -> bool:
        return not (all(string) if isinstance(string, tuple | list) else string)

    return [m.id for m in catalogue if m.id and (m.fuzzy or is_blank(m.string))]


if __name__ == "__main__":
    for code in TRANSLATED:
        save(code, catalogue := updated(code))
        missing, obsolete = len(untranslated(catalogue)), len(catalogue.obsolete)
        print(f"{code}: {len(catalogue)} texts, {missing} to translate, {obsolete} obsolete")
