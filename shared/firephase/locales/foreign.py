"""Causes of errors that come from outside our own code, in the reader's language.

The system's and SQLite's are known by their codes. A server's store gives its causes as English
text, so those are known by their wording. A parser's words are shown as they are.
"""

import errno
import re

from firephase.locales import N_, _, language

_LONGEST = 500  # A longer text is none of these, and would be slow to match.

_BY_ERRNO = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EEXIST: N_("File exists"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.EFBIG: N_("File too large"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.EMFILE: N_("Too many open files"),
    errno.EROFS: N_("Read-only file system"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EIO: N_("Input/output error"),
    errno.EPIPE: N_("Broken pipe"),
    errno.EADDRNOTAVAIL: N_("Cannot assign requested address"),
}
_BY_SQLITE_CODE = {
    "NOTADB": N_("file is not a database"),
    "CORRUPT": N_("database disk image is malformed"),
    "FULL": N_("database or disk is full"),
    "BUSY": N_("database is locked"),
    "CANTOPEN": N_("unable to open database file"),
    "READONLY": N_("attempt to write a readonly database"),
    "IOERR": N_("disk I/O error"),
}
# A `{cause}` may be another of them. The first that fits is taken.
_WORDINGS = (
    # A store's error quotes the system's or SQLite's.
    *_BY_ERRNO.values(),
    *_BY_SQLITE_CODE.values(),
    # The rest are its own.
    N_("malformed database schema"),
    N_("another program is playing this battle"),
    N_("another program is writing to it"),
    N_("format {found} is newer than {known}: update Firephase"),
    N_("rules revision {found} is newer than {known}: update Firephase"),
    N_("all of its entries are missing"),
    N_("the entries after {n} are missing"),
    N_("entries {first} to {last} are missing"),
    N_("entry {n} is missing"),
    N_("entry {n} is spoiled"),
    N_("entry {n}: {cause}"),
    N_("a page of its log is spoiled"),
    N_("the secret of its dice is spoiled"),
    N_("its password is spoiled"),
    # A link's.
    N_("no answer"),
    N_("the connection was closed"),
)


def translated(cause: object) -> str:
    """Returns an error or its text in the reader's language. An unknown one stays as it is."""
    if language() != "en" and (known := _by_code(cause)):
        file = getattr(cause, "filename", None)
        return f"{file}: {_(known)}" if file else _(known)
    return _by_wording(str(cause))


def system_cause(error: Exception) -> str:
    """Returns the cause of an error, without the system's number for it or the file's name."""
    if language() != "en" and (known := _by_code(error)):
        return _(known)
    return _by_wording(str(getattr(error, "strerror", None) or error))


def _by_code(error: object) -> str | None:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    # An extended code, such as SQLITE_IOERR_WRITE, has its kind in the second place.
    kind = getattr(error, "sqlite_errorname", "").split("_")[1:2]
    return _BY_SQLITE_CODE.get("".join(kind))


def _by_wording(text: str) -> str:
    """A known wording may stand alone, or after a file's name and a colon."""
    if language() == "en" or len(text) > _LONGEST:
        return text
    for known in (known for known in _WORDINGS if known.partition("{")[0] in text):
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(known))
        if found := re.fullmatch(pattern, text):
            fields = found.groupdict()
            if "cause" in fields:
                fields["cause"] = _by_wording(fields["cause"])
            return _(known).format_map(fields)
    before, colon, rest = text.partition(": ")
    return before + colon + _by_wording(rest) if rest else text
