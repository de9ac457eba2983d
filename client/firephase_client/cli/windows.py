"""Where Windows' standard streams differ from those of Unix."""

import errno
import io
import sys


def forget_null_input() -> None:
    """Windows calls NUL a terminal, so a script's command would wait for an answer for ever."""
    if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())):
            sys.stdin = io.StringIO()


def is_closed_pipe(error: OSError) -> bool:
    """Tells whether this is what Windows raises once the reader of our output has gone."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
