"""What a client needs from Kafka or from the gateway."""

from typing import Protocol

from ._answers import ActionDecision, Review, Verdict
from ._questions import Action, Request


class Transport(Protocol):
    """Returns only answers that cover their question, and waits until it is cancelled.

    Raises `UnavailableError` or `RefusedError` about one question, and `WeirError` about the setup.
    """

    async def screen(self, request: Request) -> Verdict: ...

    async def check(self, action: Action) -> ActionDecision: ...

    async def review(self, held: Verdict | ActionDecision) -> Review | None:
        """None if no review is due."""

    async def close(self) -> None: ...
