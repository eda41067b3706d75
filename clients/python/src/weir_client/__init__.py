"""Has Weir screen outside content, and check commands and tool calls, before an agent acts on them.

    with WeirClient.connect("localhost:9092") as weir:
        page = weir.screen("web", fetch(url))
        agent.read(page.content_or_notice)
        if weir.check_command(command).is_allowed:
            run(command)

`AsyncWeirClient` is the same for asyncio, and `connect_gateway` the same without Kafka.
`weir_client.langchain` and `weir_client.openai_agents` do all of it around a framework's tools.
"""

from ._answers import (
    ActionDecision,
    Decision,
    Finding,
    ItemDigest,
    Permission,
    Position,
    Reason,
    Redaction,
    Removal,
    Review,
    ReviewOutcome,
    Unread,
    Verdict,
)
from ._async_client import AsyncWeirClient
from ._client import WeirClient
from ._errors import ContentHeldError, WeirError
from ._frameworks.calls import NOT_RUN_NOTICE
from ._handover import CUT_MARKER, HELD_NOTICE, Fate, Handover
from ._questions import Action, Item, Request
from ._results import Checked, Screened

__all__ = [
    "CUT_MARKER",
    "HELD_NOTICE",
    "NOT_RUN_NOTICE",
    "Action",
    "ActionDecision",
    "AsyncWeirClient",
    "Checked",
    "ContentHeldError",
    "Decision",
    "Fate",
    "Finding",
    "Handover",
    "Item",
    "ItemDigest",
    "Permission",
    "Position",
    "Reason",
    "Redaction",
    "Removal",
    "Request",
    "Review",
    "ReviewOutcome",
    "Screened",
    "Unread",
    "Verdict",
    "WeirClient",
    "WeirError",
]
