"""What Weir answers: the records of the verdicts, the decisions and the reviews topic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Decision(StrEnum):
    """What to do with content."""

    AUTO = "auto"
    """Use it: nothing was found. That is weaker than safe, since a screener can miss an attack."""
    STRICT = "strict"
    """Hold it for a person."""
    UNSCREENED = "unscreened"
    """It could not be checked."""
    SKIPPED = "skipped"
    """Use it: policy left all of it out. The verdict's `tool_approvals` applies."""


class Reason(StrEnum):
    """Why a decision is not `auto`."""

    INVALID_REQUEST = "invalid_request"
    POSTURE = "posture"
    SOURCE = "source"
    FLAGGED = "flagged"
    INVALID_VERDICT = "invalid_verdict"
    SCREEN_UNAVAILABLE = "screen_unavailable"
    EXPIRED = "expired"
    TRUNCATED = "truncated"
    UNREADABLE = "unreadable"


class Permission(StrEnum):
    """What to do with a command or a host."""

    ALLOW = "allow"
    REQUIRE_APPROVAL = "require_approval"
    DENY = "deny"


class ReviewOutcome(StrEnum):
    """What a person decided."""

    APPROVED = "approved"
    DENIED = "denied"


@dataclass(frozen=True, slots=True)
class ItemDigest:
    """An item, named by the SHA-256 of its well-formed content in UTF-8, less its redactions."""

    source: str
    sha256: str
    skipped: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """A flagged span, in UTF-16 units of an item. These are not Python's string offsets.

    In a file they are units of the text that Weir read from it, and `place` says where it stands.
    """

    item: int
    start: int
    end: int
    score: float | None = None
    place: str | None = None


@dataclass(frozen=True, slots=True)
class Removal:
    """A span to cut, in UTF-16 units of an item."""

    item: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Unread:
    """A picture, or a part that could not be read."""

    item: int
    cause: str
    place: str | None = None


@dataclass(frozen=True, slots=True)
class Redaction:
    """A span that holds the secret of that name, in UTF-16 units of an item or an action."""

    item: int
    start: int
    end: int
    name: str


@dataclass(frozen=True, slots=True)
class Position:
    """Where a request lies in its topic."""

    partition: int
    offset: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """The answer to a request. `detail` may be model-written: never show it to an agent."""

    v: int = 1
    id: str
    scope: str | None = None
    decision: Decision
    reason: Reason | None = None
    detail: str | None = field(default=None, repr=False)
    notice: str | None = None
    items: tuple[ItemDigest, ...] = ()
    findings: tuple[Finding, ...] = ()
    findings_omitted: int = 0
    removals: tuple[Removal, ...] = ()
    doubts_only: bool = False
    unread: tuple[Unread, ...] = ()
    grant: str | None = None
    redactions: tuple[Redaction, ...] = ()
    score: float | None = None
    chars: int = 0
    chars_screened: int = 0
    chunks: int = 0
    posture: str | None = None
    tool_approvals: str | None = None
    on_flagged: str | None = None
    screener: str | None = None
    version: str | None = None
    policy: str | None = None
    tokens: int | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    elapsed_ms: int = 0
    at: str | None = None
    position: Position | None = None
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class ActionDecision:
    """The answer to an action. `ticket` names this one asking, and its review repeats it."""

    v: int = 1
    id: str
    scope: str | None = None
    decision: Permission
    reason: str | None = None
    matched: str | None = None
    kind: str | None = None
    audience: tuple[str, ...] = ()
    session: str | None = None
    cwd: str | None = None
    sha256: str | None = None
    redactions: tuple[Redaction, ...] = ()
    policy: str | None = None
    grant: str | None = None
    once_only: bool = False
    ticket: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """A person's answer to held content, or to a command that needs approval."""

    v: int = 1
    id: str
    scope: str | None = None
    items: tuple[ItemDigest, ...] = ()
    sha256: str | None = None
    ticket: str | None = None
    outcome: ReviewOutcome
    grant: str | None = None
    reviewer: str
    note: str | None = None
    at: str
    screener: str | None = None
    version: str | None = None
