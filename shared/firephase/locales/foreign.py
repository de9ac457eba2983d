"""Causes of errors that come from outside our own code, in the reader's language.

The system's and SQLite's are known by their codes. A server gives its causes in English, for its
log and for any client, so those are looked up as they are. A parser's words are not translated.
"""

import errno
from collections import defaultdict
from collections.abc import Mapping

from firephase.locales import N_, _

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
_KNOWN = {
    *_BY_ERRNO.values(),
    *_BY_SQLITE_CODE.values(),
    # A store's own.
    N_("malformed database schema"),
    N_("another program is playing this battle"),
    N_("another program is writing to it"),
    N_("all of its entries are missing"),
    N_("the entries after {n} are missing"),
    N_("entries {first} to {last} are missing"),
    N_("entry {n} is missing"),
    N_("entry {n} is spoiled"),
    N_("a page of its log is spoiled"),
    N_("the secret of its dice is spoiled"),
    N_("its password is spoiled"),
}


def english_cause(error: Exception) -> str:
    """Returns the cause of an error, without the system's number for it or the file's name."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0) or error.strerror or str(error)
    # An extended code, such as SQLITE_IOERR_WRITE, has its kind in the second place.
    kind = getattr(error, "sqlite_errorname", "").split("_")[1:2]
    return _BY_SQLITE_CODE.get("".join(kind), str(error))


def system_cause(error: Exception) -> str:
    """Returns the same in the reader's language."""
    return translated(english_cause(error))


def translated(cause: str) -> str:
    """Returns an English cause in the reader's language. An unknown one stays as it is."""
    return _(cause) if cause in _KNOWN else cause


def cause_among(details: Mapping[str, object]) -> str:
    """Translates a refusal's `cause`. One that holds numbers comes with the `words` around them."""
    if (words := str(details.get("words"))) in _KNOWN:
        return _(words).format_map(defaultdict(lambda: "?", details))
    return translated(str(details.get("cause", "?")))
