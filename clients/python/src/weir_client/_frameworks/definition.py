"""What a model reads of a tool before it calls it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_SCHEMA_WORDS = frozenset(
    {"additionalProperties", "anyOf", "default", "description", "items", "properties", "required"}
    | {"title", "type", "array", "boolean", "integer", "null", "number", "object", "string"}
)


@dataclass(frozen=True, slots=True)
class Definition:
    """A tool as the model is told of it."""

    name: str
    description: str
    schema: object

    @property
    def rest(self) -> str:
        """All of its text but the description."""
        return "\n".join([self.name, *_words(self.schema)])


def _words(schema: object) -> Iterator[str]:
    """A model reads every string of a schema. Its own words would only dilute the text."""
    if isinstance(schema, str):
        yield schema
    elif isinstance(schema, Mapping):
        for key, value in schema.items():
            if key not in _SCHEMA_WORDS:
                yield str(key)
            if key != "type" or not (isinstance(value, str) and value in _SCHEMA_WORDS):
                yield from _words(value)
    elif isinstance(schema, list | tuple):
        for value in schema:
            yield from _words(value)
