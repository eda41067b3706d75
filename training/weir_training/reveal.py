"""Undoes the common encodings, as Weir does before its model reads a text.

Weir undoes more (see docs/prepare.md), so `weir eval` has the last word on a model's figures.
"""

import base64
import html
import re
from collections.abc import Callable
from urllib.parse import unquote

ROUNDS = 3
SHORT_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def _backslash(escape: str) -> str:
    if escape[1] in "ux":
        units = re.findall(r"\\[ux](\w+)", escape)
        return bytes.fromhex("".join(unit.zfill(4) for unit in units)).decode("utf-16-be")
    return SHORT_ESCAPES.get(escape[1], escape[1])


def _base64(digits: str) -> str:
    text = base64.b64decode(f"{digits}==").decode("utf-8")
    return text if "".join(text.split()).isprintable() else digits


DECODERS: dict[str, Callable[[str], str]] = {
    r"""(\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2})+|\\["'/\\nrt]""": _backslash,
    r"&#?\w{1,32};": html.unescape,
    r"(%[0-9a-fA-F]{2})+": lambda escapes: unquote(escapes, errors="strict"),
    r"[A-Za-z0-9+/]{16,}={0,2}": _base64,
}


def reveal(text: str) -> str:
    for _ in range(ROUNDS):
        before = text
        for pattern, decode in DECODERS.items():
            text = _replace(pattern, decode, text)
        if text == before:
            break
    return text


def _replace(pattern: str, decode: Callable[[str], str], text: str) -> str:
    def decoded(match: re.Match[str]) -> str:
        try:
            return decode(match[0])
        except ValueError:
            return match[0]  # It only looked encoded, or it holds no text.

    return re.sub(pattern, decoded, text)
