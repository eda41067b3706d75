"""A bounded memory."""

from collections import OrderedDict
from typing import Generic, TypeVar

from .._text import sha256

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps the values last used, under a digest of their keys, which may be long texts."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[str, T] = OrderedDict()

    def get(self, *key: str) -> T | None:
        value = self.pop(*key)
        if value is not None:
            self.put(value, *key)
        return value

    def pop(self, *key: str) -> T | None:
        return self._values.pop(sha256(repr(key)), None)

    def put(self, value: T, *key: str) -> None:
        self._values[sha256(repr(key))] = value
        if len(self._values) > self._size:
            self._values.popitem(last=False)
