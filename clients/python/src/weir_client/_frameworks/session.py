"""The conversation that a call belongs to."""

from contextvars import ContextVar
from dataclasses import dataclass

SENDER = "sender"


@dataclass(frozen=True, slots=True)
class Session:
    name: str
    is_made_up: bool = False
    """Weir knows nothing of the turns before, so they are told to it."""
    is_nested: bool = False
    """A tool runs this agent, so a model wrote its prompt and no person."""


calling_session: ContextVar[Session | None] = ContextVar("weir_calling_session", default=None)
"""Set while a tool runs, so that an agent which it starts is in the same session."""
