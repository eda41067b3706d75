"""The checks around an agent's tools, in no framework's terms."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict, TypeVar

from .._answers import Reason
from .._async_client import AsyncWeirClient
from .._client import WeirClient
from .._errors import WeirError
from .._handover import held_notice
from .._questions import Action, Item, Request
from .._results import Checked, Screened
from .._text import sha256
from . import calls
from .blocks import Block, label_of, part_of, read_of
from .definition import Definition
from .recent import Recent
from .session import SENDER, Session, calling_session
from .shared_client import shared_client

T = TypeVar("T")

_DESCRIPTION = "tool_description"
_MAX_ITEMS = 256
_MAX_SESSION_CHARACTERS = 128
_LOOK_FOR_REVIEW_SECONDS = 1
_HELD_TOOL_SECONDS = 30

_log = logging.getLogger("weir_client")


class GuardOptions(TypedDict, total=False):
    client: WeirClient | None
    """Default: the gateway that `WEIR_URL` and `WEIR_TOKEN` name, or this user's `weir dev`."""
    scope: str | None
    """The scope whose policy applies. Default: the client's, or the token's."""
    wait_for_review: float
    """How many seconds a call or a held result waits for a person. Default 0."""
    shell_tools: Mapping[str, str] | None
    """Further tools that run a shell command, each with the argument that holds it."""


@dataclass(frozen=True, slots=True)
class Cleaned:
    blocks: list[Block]
    is_held: bool = False


class Guard:
    """Its coroutines, and so all its state, belong to the client's own event loop.

    Callers reach them through `run` or `arun`, from any thread or loop.
    """

    def __init__(
        self,
        client: WeirClient | None = None,
        scope: str | None = None,
        wait_for_review: float = 0,
        shell_tools: Mapping[str, str] | None = None,
    ) -> None:
        if not (client is None or isinstance(client, WeirClient)):
            raise TypeError("client must be a WeirClient, which serves async agents too")
        if not 0 <= wait_for_review < math.inf:
            raise ValueError(f"wait_for_review must be 0 or more seconds, but is {wait_for_review}")
        if not isinstance(shell_tools or {}, Mapping):
            raise TypeError("shell_tools must map each tool's name to its command's argument")
        self._given = client
        self._scope = scope
        self._wait = wait_for_review
        self._shell_tools = dict(shell_tools or {})
        self._told: Recent[bool] = Recent(50_000)
        self._definitions: Recent[tuple[Screened, float]] = Recent(4_096)
        self._asked: Recent[Checked] = Recent(4_096)

    def run(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        return self._client._thread.run(call)

    async def arun(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        return await asyncio.wrap_future(self._client._thread.submit(call))

    def session(self, named: object, otherwise: Callable[[], str]) -> Session:
        if outer := calling_session.get():
            return replace(outer, is_nested=True)
        name = str(named if named is not None else self._weir._settings.session or "")
        if not name:
            return Session(otherwise(), is_made_up=True)
        return Session(name if len(name) <= _MAX_SESSION_CHARACTERS else sha256(name))

    async def recall(self, session: Session, history: Sequence[Item]) -> None:
        """Records the person's prompts, and whatever else of the conversation Weir has not seen."""
        if not session.is_nested:
            await self._tell(
                session, [i for i in history if session.is_made_up or i.source == SENDER]
            )

    async def describe(
        self, session: Session | None, tools: Sequence[Definition]
    ) -> list[str | None]:
        """Each tool's description as the model may read it, or None if the tool is held."""
        texts = [(tool.description, tool.rest) for tool in tools]
        screened = await asyncio.gather(*(self._screen_definition(*pair) for pair in texts))
        cleared: list[str | None] = []
        read: list[Item] = []
        for tool, (_, rest), one in zip(tools, texts, screened, strict=True):
            # Only the description can be rewritten; a schema with a mask or a cut would be wrong.
            if (one.is_usable or one.is_cut) and one.items[1].text.endswith(rest):
                cleared.append(one.items[0].text)
                read.append(Item(_DESCRIPTION, f"{one.items[0].text}\n{rest}"))
            else:
                _log.warning("the tool %r is left out (%s): %r", tool.name, one.verdict.id, one)
                cleared.append(None)
        if session is not None:
            await self._tell(session, read)
        return cleared

    async def check(
        self, session: Session, tool: str, arguments: Mapping[str, Any] | str
    ) -> str | None:
        """None if the call may run, once; otherwise the notice for the model."""
        try:
            actions = calls.actions_of(tool, arguments, self._shell_tools)
        except (TypeError, ValueError) as fault:
            return f"{calls.NOT_RUN_NOTICE} Cause: {fault}.]"
        results = await asyncio.gather(*(self._check(session, action) for action in actions))
        refused = [checked for checked in results if not checked.is_allowed]
        if not refused:
            return None
        for action, checked in zip(actions, results, strict=True):
            if checked.needs_approval or (checked.review and checked.is_allowed):
                self._asked.put(checked, *_key(session, action))
        worst = min(refused, key=lambda checked: checked.needs_approval)
        _log.warning("%r was not run (%s): %r", tool, worst.decision.id, worst.decision.reason)
        notice = calls.notice_for(worst)
        self._note_told(session, [Item(tool, notice)])
        return notice

    async def clean(self, session: Session, tool: str, blocks: Sequence[Block]) -> Cleaned:
        """A tool's result with masks and cuts, or the notice in its place."""
        source = f"tool_result:{tool}"
        parts = [part_of(block) for block in blocks]
        items = [Item(source, part.content, part.media_type) for part in parts if part.content]
        pairs = list(zip(blocks, parts, strict=True))
        files = [block for block, part in pairs if not isinstance(part.content, str)]
        labels = [Item(source, label) for label in map(label_of, files) if label]
        screened = await self._screen(session, [*items, *labels], self._wait)
        held = next((one for one in screened if not one.is_usable and not one.is_cut), None)
        if held is not None:
            _log.warning("the result of %r is held (%s): %r", tool, held.verdict.id, held)
            cleaned = Cleaned([held.content_or_notice], is_held=True)
        else:
            texts = (item.text for one in screened for item in one.items)
            cleaned = Cleaned([part.put(next(texts)) if part.content else b for b, part in pairs])
            # A file or a picture is passed on as it is, so its label cannot be masked or cut.
            if list(texts) != [label.content for label in labels]:
                cleaned = Cleaned([held_notice(screened[-1].verdict.id)], is_held=True)
        self._note_told(session, read_of(source, cleaned.blocks))
        return cleaned

    @property
    def _client(self) -> WeirClient:
        return self._given or shared_client()

    @property
    def _weir(self) -> AsyncWeirClient:
        return self._client._client

    async def _check(self, session: Session, action: Action) -> Checked:
        # A call that is made again takes up its earlier asking, which a person may have answered.
        earlier = self._asked.pop(*_key(session, action))
        if earlier is not None:
            return await self._weir.await_review(earlier, max(self._wait, _LOOK_FOR_REVIEW_SECONDS))
        checked = await self._weir.check(replace(action, scope=self._scope, session=session.name))
        return await self._weir.await_review(checked, self._wait) if self._wait else checked

    async def _screen(
        self, session: Session | None, items: list[Item], wait: float
    ) -> list[Screened]:
        async def screen(some: list[Item]) -> Screened:
            name = session.name if session else None
            request = Request(some, scope=self._scope, session=name, oversize="full")
            screened = await self._weir.screen(request)
            return await self._weir.await_review(screened, wait) if wait else screened

        starts = range(0, len(items), _MAX_ITEMS)
        return await asyncio.gather(*(screen(items[at : at + _MAX_ITEMS]) for at in starts))

    async def _screen_definition(self, description: str, rest: str) -> Screened:
        """One verdict serves all sessions, so that a held tool waits in the review queue once."""
        screened, since = self._definitions.get(description, rest) or (None, 0.0)
        if screened is None:
            items = [Item(_DESCRIPTION, description), Item(_DESCRIPTION, rest)]
            (screened,) = await self._screen(None, items, 0)
            if not _was_answered(screened):
                return screened
        elif time.monotonic() - since > _HELD_TOOL_SECONDS:
            screened = await self._weir.await_review(screened, _LOOK_FOR_REVIEW_SECONDS)
        else:
            return screened
        self._definitions.put((screened, time.monotonic()), description, rest)
        return screened

    async def _tell(self, session: Session, items: list[Item]) -> None:
        """Lets Weir learn the destinations in what the model reads anyway."""
        news = [item for item in items if not self._told.get(session.name, _digest(item))]
        if all(map(_was_answered, await self._screen(session, news, 0))):
            self._note_told(session, news)

    def _note_told(self, session: Session, items: list[Item]) -> None:
        for item in items:
            self._told.put(True, session.name, _digest(item))


def _was_answered(screened: Screened) -> bool:
    """With Weir away an agent would run on with no tools, so it is stopped with the cause."""
    if screened.verdict.reason not in (Reason.SCREEN_UNAVAILABLE, Reason.EXPIRED):
        return True
    if screened.is_usable:
        return False
    raise WeirError(
        f"nothing can be screened: {screened.verdict.detail or screened.verdict.reason}"
    )


def _digest(item: Item) -> str:
    """The person may repeat a tool's words, and they then count as the person's."""
    return f"{item.source == SENDER} {item.sha256}"


def _key(session: Session, action: Action) -> tuple[str, ...]:
    return session.name, action.kind, action.subject, action.cwd or ""
