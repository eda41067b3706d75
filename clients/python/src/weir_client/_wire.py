"""The records as JSON. Unknown fields are ignored, so that a later release may add some."""

import json
from typing import TypeVar

import msgspec

from ._answers import ActionDecision, Review, Verdict
from ._errors import RefusedError
from ._questions import Action, Request
from ._text import well_formed

MAX_QUESTION_BYTES = 1 << 20

Record = TypeVar("Record", Verdict, ActionDecision, Review)


def encode(record: Request | Action | Verdict | ActionDecision) -> bytes:
    fields = msgspec.to_builtins(record, enc_hook=dict)
    present = {key: value for key, value in fields.items() if value is not None}
    # Escapes would triple the size of most text that is not English.
    return well_formed(json.dumps(present, ensure_ascii=False, separators=(",", ":"))).encode()


def encode_question(question: Request | Action) -> bytes:
    body = encode(question)
    if len(body) > MAX_QUESTION_BYTES:
        raise RefusedError("the record is above the limit of 1 MiB")
    return body


def decode(body: bytes | None, kind: type[Record]) -> Record | None:
    """None if it is no such record, which then clears nothing."""
    try:
        # The standard parser, since msgspec's refuses the lone surrogates that JSON allows.
        return msgspec.convert(json.loads(body or b""), kind)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None
