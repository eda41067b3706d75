"""Text as Weir counts and hashes it: in UTF-16 units, and with no lone surrogates."""

import hashlib


def well_formed(text: str) -> str:
    """Replaces each lone surrogate with U+FFFD, which keeps every offset in place."""
    return _units(text).decode("utf-16-le", "replace")


def sha256(text: str) -> str:
    return hashlib.sha256(well_formed(text).encode()).hexdigest()


def between_units(text: str, start: int, end: int) -> str:
    """Python counts code points, so a plain slice is wrong after the first emoji."""
    return _units(text)[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")


def _units(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
