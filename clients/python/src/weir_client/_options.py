"""The settings that every way to connect takes."""

import math
from dataclasses import dataclass
from typing import TypedDict

from ._questions import Oversize

_MAX_CONNECT_SECONDS = 10


class Options(TypedDict, total=False):
    scope: str | None
    """The scope whose policy applies to calls that name none."""
    session: str | None
    """The agent's session, for calls that name none. A `session` grant needs one."""
    cwd: str | None
    """The folder in which actions would run, for those that name none."""
    oversize: Oversize | None
    """`full` has long content read whole. Default: as Weir is configured."""
    timeout: float
    """How many seconds a call waits for its answer. Default 30. Long content gets more."""
    dangerously_use_unscreened_content: bool
    """Makes content that could not be checked usable, behind a line that says so.

    An attacker who can make a page too long, or Weir too slow, then reaches the agent.
    """


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    scope: str | None = None
    session: str | None = None
    cwd: str | None = None
    oversize: Oversize | None = None
    timeout: float = 30
    dangerously_use_unscreened_content: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.timeout < math.inf:
            raise ValueError(f"timeout must be a number of seconds above 0, but is {self.timeout}")
        if self.oversize not in (None, "full", "truncate"):
            raise ValueError(f"oversize must be 'full' or 'truncate', but is {self.oversize!r}")
        # "false" from an environment variable would otherwise turn it on.
        if not isinstance(self.dangerously_use_unscreened_content, bool):
            raise TypeError("dangerously_use_unscreened_content must be True or False")

    @property
    def connect_seconds(self) -> float:
        return min(max(self.timeout, 3), _MAX_CONNECT_SECONDS)
