"""Keeping the garbage collector's pauses short, once the program has started."""

import gc
import sys


def settle_memory() -> None:
    """What is loaded by now stays for good. Going through it would stall a key for 50 ms."""
    gc.freeze()
    gc.set_threshold(1000, 3, 300)  # many short collections, and seldom a full one
    sys.setswitchinterval(0.001)  # or the thread that writes a frame may wait 5 ms for its turn
