"""A tool call's arguments as canonical JSON. `clients/vectors.jsonl` holds the cases."""

import json
from collections.abc import Mapping
from decimal import Context, Decimal, Inexact
from typing import Any

from ._text import well_formed

# Written out, 1e999999999 would fill the memory. A float needs no more places.
_MAX_EXPONENT = 400


def canonical(arguments: Mapping[str, Any] | str) -> str:
    """No white space, keys sorted by UTF-16 unit, plain decimal numbers and the fewest escapes."""
    try:
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, default=_as_dict)
        tree = json.loads(text, parse_float=Decimal, parse_int=Decimal, object_pairs_hook=_sorted)
        if not isinstance(tree, dict):
            raise ValueError("arguments must be a JSON object")
        return _written(tree)
    except json.JSONDecodeError as fault:
        raise ValueError(f"arguments is not valid JSON: {fault}") from None
    except RecursionError:
        raise ValueError("arguments is nested too deeply") from None
    except ArithmeticError:
        raise ValueError("arguments has a number that is too long") from None


def _as_dict(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"arguments must be JSON, but holds a {type(value).__name__}")
    return dict(value)


def _sorted(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {well_formed(key): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise ValueError("arguments has a duplicate key")
    return {key: fields[key] for key in sorted(fields, key=lambda key: key.encode("utf-16-be"))}


def _written(value: object) -> str:
    match value:
        case dict():
            return "{" + ",".join(f"{_written(k)}:{_written(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ",".join(map(_written, value)) + "]"
        case Decimal():
            return _plain(value)
        case float():
            raise ValueError("arguments has NaN or Infinity, which JSON lacks")
        case str():
            return json.dumps(well_formed(value), ensure_ascii=False)
    return json.dumps(value)


def _plain(number: Decimal) -> str:
    if not number:
        return "0"
    # With this precision, dropping the trailing zeros rounds nothing.
    shortest = number.normalize(Context(prec=len(number.as_tuple().digits), traps=[Inexact]))
    if abs(int(shortest.as_tuple().exponent)) > _MAX_EXPONENT:
        raise OverflowError
    return f"{shortest:f}"
