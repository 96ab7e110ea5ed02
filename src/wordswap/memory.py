"""Keep the memory of a long run as low as that of a short one."""

import ctypes
import sys
from functools import lru_cache

remember_words = lru_cache(1 << 12)
"""Caches what a function knows of a word. Such a cache is full within a thousand rows, and then stays so."""

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def release_free_pages() -> None:
    """glibc keeps the holes that freed arrays leave, and arrays of ever new sizes keep making more."""
    if trim := getattr(_LIBC, "malloc_trim", None):
        trim(ctypes.c_size_t(0))
