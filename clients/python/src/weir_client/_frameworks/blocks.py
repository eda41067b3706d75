"""What a model reads of a content block, and how to put the screened form back."""

import base64
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._questions import Item

Block = str | dict[str, Any]

_TEXTS = ("text", "input_text")
_FILES = ("file", "input_file", "document")
_MEDIA = ("image", "image_url", "input_image", "audio", "input_audio", "video")
_PAYLOAD = frozenset(
    {"base64", "data", "file_data", "file_id", "file_url", "image_url", "url"}
    | {"detail", "format", "id", "media_type", "mime_type", "source_type", "type"}
)
_DATA_URL = re.compile(r"data:([^;,]*)[^,]*;base64,")


@dataclass(frozen=True, slots=True)
class Part:
    """`content` is None for a picture or a sound, which no screener reads.

    `put` makes the block anew from its text after masks and cuts.
    """

    content: str | bytes | None
    put: Callable[[str], Block]
    media_type: str | None = None


def part_of(block: Block) -> Part:
    if isinstance(block, str):
        return Part(block, str)
    kind, text = block.get("type"), block.get("text")
    if kind in _MEDIA:
        return Part(None, _text_block)
    if kind in _TEXTS and isinstance(text, str) and block.keys() <= {"type", "text", "id"}:
        return Part(text, lambda screened: {**block, "text": screened})
    if kind in _FILES and (file := _file_of(block)):
        return file
    as_json = json.dumps(block, ensure_ascii=False, default=str)
    if kind in _FILES and any(_inner(block).get(key) for key in ("url", "file_url")):
        # The model's provider would fetch it unscreened, so the model gets the link as text.
        return Part(as_json, _text_block)
    return Part(as_json, lambda screened: block if screened == as_json else _parsed(screened))


def read_of(source: str, blocks: Sequence[Block]) -> list[Item]:
    """The texts among these blocks."""
    contents = (part_of(block).content for block in blocks)
    return [Item(source, text) for text in contents if text and isinstance(text, str)]


def label_of(block: Block) -> str:
    """What stands beside a file's or a picture's bytes, such as a name, and may reach the model."""
    return "\n".join(_labels(block))


def _labels(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, member in value.items():
            if key not in _PAYLOAD or not isinstance(member, str):
                yield from _labels(member)
    elif isinstance(value, list | tuple):
        for member in value:
            yield from _labels(member)


def _inner(block: dict[str, Any]) -> dict[str, Any]:
    """Providers' own formats keep a file's fields one level down."""
    inner = block.get("file") or block.get("source")
    return inner if isinstance(inner, dict) else block


def _file_of(block: dict[str, Any]) -> Part | None:
    fields = _inner(block)
    data = fields.get("base64") or fields.get("file_data") or fields.get("data")
    if not isinstance(data, str) or fields.get("type") == "text":
        return None
    media_type = fields.get("mime_type") or fields.get("media_type")
    if url := _DATA_URL.match(data):
        media_type, data = url[1], data[url.end() :]
    try:
        return Part(base64.b64decode(data), lambda _: block, media_type or None)
    except ValueError:
        return None


def _text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def _parsed(text: str) -> Block:
    """Masks and cuts keep JSON valid, except where they take a number."""
    try:
        block = json.loads(text)
    except ValueError:
        block = None
    return block if isinstance(block, dict) else _text_block(text)
