"""The records as JSON. Unknown fields are ignored, so that a later release may add some."""

import json
from typing import TypeVar

import msgspec

from ._answers import ActionDecision, Review, Verdict
from ._errors import RefusedError
from ._questions import MAX_ACTION_BYTES, MAX_REQUEST_BYTES, Action, Item, Request
from ._text import well_formed

Record = TypeVar("Record", Verdict, ActionDecision, Review)


def encode(record: Request | Action | Verdict | ActionDecision) -> bytes:
    fields = msgspec.to_builtins(record, builtin_types=[bytes], enc_hook=dict)
    if isinstance(record, Request):
        fields["items"] = [_fields_of(item) for item in record.items]
    arguments = fields.pop("arguments", None)
    present = {key: value for key, value in fields.items() if value is not None}
    # Escapes would triple the size of most text that is not English.
    text = json.dumps(present, ensure_ascii=False, separators=(",", ":"))
    if arguments is not None:  # They are JSON already, with more digits than a float may hold.
        text = f'{text[:-1]},"arguments":{arguments}}}'
    return well_formed(text).encode()


def _fields_of(item: Item) -> dict[str, str]:
    key = "content_base64" if isinstance(item.content, bytes) else "content"
    typed = {} if item.media_type is None else {"media_type": item.media_type}
    return {"source": item.source, key: item.text, **typed}


def encode_question(question: Request | Action) -> bytes:
    body = encode(question)
    limit = MAX_REQUEST_BYTES if isinstance(question, Request) else MAX_ACTION_BYTES
    if len(body) > limit:
        raise RefusedError(f"the record is above the limit of {limit >> 20} MiB")
    return body


def decode(body: bytes | None, kind: type[Record]) -> Record | None:
    """None if it is no such record, which then clears nothing."""
    try:
        # The standard parser, since msgspec's refuses the lone surrogates that JSON allows.
        return msgspec.convert(json.loads(body or b""), kind)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
