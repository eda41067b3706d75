"""What a client publishes: the records of the inbound and the actions topic."""

import base64
import hashlib
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from ._arguments import canonical
from ._text import sha256

Oversize = Literal["full", "truncate"]

MAX_REQUEST_BYTES = 5 << 20
MAX_ACTION_BYTES = 1 << 20

# As in the Java client, and the gateway.
_OVERSIZE_UNITS = 16_000
_UNITS_A_SECOND = 8_000
_UNITS_A_FILE_BYTE = 8


def _new_id() -> str:
    return str(uuid.uuid4())


def _require_text(**values: object) -> None:
    for name, value in values.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a str, but is {type(value).__name__}")


def _require_text_or_none(**values: object) -> None:
    _require_text(**{name: value for name, value in values.items() if value is not None})


@dataclass(frozen=True, slots=True)
class Item:
    """One piece of content, and where it came from: `web`, `email`, `tool_result:fetch`.

    Bytes are a file, such as a PDF, a Word document or a mail. They decide its type, and
    `media_type` may add a charset.
    """

    source: str
    # Left out of the repr, so that logging an item logs no hostile text.
    content: str | bytes = field(repr=False)
    media_type: str | None = None

    def __post_init__(self) -> None:
        _require_text(source=self.source)
        _require_text_or_none(media_type=self.media_type)
        if not isinstance(self.content, str | bytes):
            raise TypeError(f"content must be a str or bytes, but is {type(self.content).__name__}")

    @property
    def sha256(self) -> str:
        """The digest by which a verdict names it, if it holds no known secret."""
        if isinstance(self.content, bytes):
            return hashlib.sha256(self.content).hexdigest()
        return sha256(self.content)

    @property
    def text(self) -> str:
        """The text, or a file's base64."""
        if isinstance(self.content, bytes):
            return base64.b64encode(self.content).decode()
        return self.content


@dataclass(frozen=True, slots=True)
class Request:
    """Content to screen as a whole.

    `metadata` is echoed in the verdict. After `expires_at` Weir makes no more calls for it.
    `oversize="full"` has long content read whole. The later actions of `session` are checked
    against this content.
    """

    items: Sequence[Item]
    id: str = field(default_factory=_new_id, kw_only=True)
    scope: str | None = field(default=None, kw_only=True)
    metadata: Mapping[str, str] | None = field(default=None, kw_only=True)
    expires_at: datetime | None = field(default=None, kw_only=True)
    oversize: Oversize | None = field(default=None, kw_only=True)
    session: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        _require_text(id=self.id)
        _require_text_or_none(scope=self.scope, session=self.session)
        # A copy, or content added to the caller's list later would come back as screened.
        object.__setattr__(self, "items", tuple(self.items))
        if not all(isinstance(item, Item) for item in self.items):
            raise TypeError("items must be a sequence of Item")
        if self.expires_at is not None and self.expires_at.utcoffset() is None:
            raise ValueError("expires_at needs a time zone")

    @property
    def extra_wait(self) -> int:
        """How many seconds longer than for a small request a caller must wait."""
        units = sum(
            len(item.content) * (_UNITS_A_FILE_BYTE if isinstance(item.content, bytes) else 1)
            for item in self.items
        )
        return max(0, min(units, MAX_REQUEST_BYTES) - _OVERSIZE_UNITS) // _UNITS_A_SECOND


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """A command that an agent wants to run, a host that it wants to reach, or a tool call.

    A tool's `arguments` are a mapping or a JSON object's text, and are kept as canonical JSON.
    `audience` names further scopes whose egress rules apply. `session` is the agent's session,
    and `cwd` the folder in which it would run.
    """

    command: str | None = None
    host: str | None = None
    tool: str | None = None
    arguments: Mapping[str, Any] | str | None = None
    id: str = field(default_factory=_new_id)
    scope: str | None = None
    audience: Sequence[str] = ()
    session: str | None = None
    cwd: str | None = None

    def __post_init__(self) -> None:
        if [self.command, self.host, self.tool].count(None) != 2:
            raise ValueError("an action has exactly one of command, host and tool")
        if self.tool is not None:
            given = {} if self.arguments is None else self.arguments
            object.__setattr__(self, "arguments", canonical(given))
        elif self.arguments is not None:
            raise ValueError("arguments go only with a tool")
        _require_text(id=self.id)
        _require_text_or_none(command=self.command, host=self.host, tool=self.tool)
        _require_text_or_none(scope=self.scope, session=self.session, cwd=self.cwd)
        if isinstance(self.audience, str):
            raise TypeError("audience must be a sequence of scopes, not one str")
        # A copy, since the decision is checked against it later.
        object.__setattr__(self, "audience", tuple(self.audience))

    @property
    def kind(self) -> str:
        """`command`, `host` or `tool`."""
        return "tool" if self.tool is not None else "host" if self.host is not None else "command"

    @property
    def subject(self) -> str:
        """The command, the host, or the tool's name, a space and its arguments."""
        if self.tool is not None:
            return f"{self.tool} {self.arguments}"
        return self.command if self.command is not None else self.host or ""
