"""Keeping the garbage collector out of the start, and its pauses short afterwards."""

import gc
import sys


def put_off_collecting() -> None:
    """Makes collections rare while modules load.

    They find nothing, and take a tenth of the time.
    """
    gc.set_threshold(500_000)


def stop_collecting() -> None:
    """Spares Python the last collection as it exits, which would free nothing."""
    gc.freeze()


def settle_memory() -> None:
    """What is loaded by now stays for good. Going through it would stall a key for 50 ms."""
    gc.freeze()
    gc.set_threshold(1000, 3, 300)  # many short collections, and seldom a full one
    sys.setswitchinterval(0.001)  # or the thread that writes a frame may wait 5 ms for its turn
