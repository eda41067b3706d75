"""The client for asyncio. The blocking client runs one of these on a thread."""

import asyncio
import logging
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, Self, TypeVar, Unpack, overload

from . import _link, _own_answers
from ._answers import ActionDecision, Review, Verdict
from ._errors import RefusedError, UnavailableError, WeirError
from ._options import Options, Settings
from ._questions import Action, Item, Request
from ._results import Checked, Screened
from ._transport import Transport

Result = TypeVar("Result", Screened, Checked)

# Long enough to find a review that was given already.
_ONE_LOOK_SECONDS = 5

logging.getLogger("weir_client").addHandler(logging.NullHandler())


class AsyncWeirClient:
    """Screens content, checks actions and awaits reviews. One serves thousands of waiting tasks.

    When no answer comes in time, or Weir is away, content is `unscreened` and an action is denied.
    A fault that waiting will not cure, such as a missing permission, raises `WeirError`.
    """

    def __init__(self, transport: Transport, settings: Settings) -> None:
        """Use `connect` or `connect_gateway`."""
        self._transport = transport
        self._settings = settings
        self._loop = asyncio.get_running_loop()
        self._deadlines: set[asyncio.Timeout] = set()
        self._closed = False

    @classmethod
    async def connect(
        cls,
        bootstrap_servers: str,
        *,
        kafka: Mapping[str, Any] | None = None,
        topic_prefix: str = "weir",
        **options: Unpack[Options],
    ) -> Self:
        """Connects to Kafka. `kafka` holds librdkafka settings, such as those for SASL or TLS.

        Returns once the client listens for answers, so it can miss none.
        """
        from ._kafka import KafkaTransport  # Each transport's library is slow to load.

        settings = Settings(**options)
        if bootstrap_servers.startswith(("http://", "https://")):
            raise ValueError("connect takes Kafka's host:port; for a URL use connect_gateway")
        if not re.fullmatch("[A-Za-z0-9][A-Za-z0-9._-]{0,99}", topic_prefix):
            raise ValueError("topic_prefix must be 1 to 100 letters, digits, '.', '_' or '-'")
        transport = await KafkaTransport.open(
            {**(kafka or {}), "bootstrap.servers": bootstrap_servers},
            topic_prefix,
            settings.timeout,
            settings.connect_seconds,
        )
        return cls(transport, settings)

    @classmethod
    async def connect_gateway(
        cls,
        url: str | None = None,
        token: str | None = None,
        *,
        tls: ssl.SSLContext | None = None,
        **options: Unpack[Options],
    ) -> Self:
        """Connects to Weir's HTTP server, with an agent's token.

        With neither, it takes `WEIR_URL` and `WEIR_TOKEN`, or else finds this user's `weir dev`.
        """
        from ._gateway import GatewayTransport

        settings = Settings(**options)
        if (url is None) != (token is None):
            raise ValueError("give both url and token, or neither")
        given = None if url is None or token is None else _link.Link(url, token)
        transport = GatewayTransport(lambda: given or _link.find(), tls)
        try:
            await transport.probe(settings.connect_seconds)
        except BaseException:
            await transport.close()
            raise
        return cls(transport, settings)

    @overload
    async def screen(self, source: str, content: str | bytes) -> Screened: ...
    @overload
    async def screen(self, source: Request, /) -> Screened: ...
    async def screen(self, source: str | Request, content: Any = None) -> Screened:
        """Screens one piece of content, or a request with its own id, items or metadata.

        `source` says where it came from, such as `web` or `tool_result:fetch`. Bytes are a file.
        """
        request = source if isinstance(source, Request) else Request([Item(source, content)])
        if request.scope is None:
            request = replace(request, scope=self._settings.scope)
        if request.session is None:
            request = replace(request, session=self._settings.session)
        if request.oversize is None:
            request = replace(request, oversize=self._settings.oversize)
        try:
            async with self._waiting(self._settings.timeout + request.extra_wait):
                verdict = await self._transport.screen(request)
        except UnavailableError as fault:
            verdict = _own_answers.unscreened(request, str(fault))
        except RefusedError as fault:
            verdict = _own_answers.refusal(request, str(fault))
        return Screened(
            verdict=verdict,
            _items=tuple(request.items),
            _uses_unscreened=self._settings.dangerously_use_unscreened_content,
        )

    async def check_command(self, command: str) -> Checked:
        """Asks whether this exact shell command may run."""
        return await self.check(Action(command=command))

    async def check_host(self, host: str) -> Checked:
        """Asks whether this host, a name and not a URL, may be reached."""
        return await self.check(Action(host=host))

    async def check_tool(self, name: str, arguments: Mapping[str, Any] | str) -> Checked:
        """Asks whether a tool may be called with exactly these arguments: a JSON object."""
        return await self.check(Action(tool=name, arguments=arguments))

    async def check(self, action: Action) -> Checked:
        """Asks about any action. With no scope, session or folder it takes the client's."""
        if action.scope is None:
            action = replace(action, scope=self._settings.scope)
        if action.session is None:
            action = replace(action, session=self._settings.session)
        if action.cwd is None:
            action = replace(action, cwd=self._settings.cwd)
        try:
            async with self._waiting(self._settings.timeout):
                return Checked(decision=await self._transport.check(action))
        except (UnavailableError, RefusedError) as fault:
            return Checked(decision=_own_answers.denial(action, str(fault)))

    async def await_review(self, held: Result, wait: float) -> Result:
        """Waits up to `wait` seconds for a person to approve or deny content or a command.

        The first review stands, even one given before this call. Returns the result under its
        review; or `held` itself, if none came or none can apply.
        """
        review = None
        if isinstance(held, Screened):
            if held.needs_review:
                review = await self.first_review(held.verdict, wait)
        elif held.needs_approval:
            review = await self.first_review(held.decision, wait)
        return held if review is None else replace(held, review=review)

    async def first_review(self, held: Verdict | ActionDecision, wait: float) -> Review | None:
        """The first review of a verdict or decision that was kept elsewhere, or None."""
        if not wait > 0:
            raise ValueError(f"wait must be a number of seconds above 0, but is {wait}")
        if isinstance(held, Verdict) and _own_answers.is_stand_in(held):
            wait = min(wait, _ONE_LOOK_SECONDS)
        try:
            async with self._waiting(wait):
                return await self._transport.review(held)
        except UnavailableError:
            return None

    async def close(self) -> None:
        """Calls that still wait raise `WeirError`."""
        self._closed = True
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)
        while self._deadlines:  # noqa: ASYNC110 - they end in the loop's next turns.
            await asyncio.sleep(0)
        await self._transport.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @asynccontextmanager
    async def _waiting(self, seconds: float) -> AsyncIterator[None]:
        if self._closed:
            raise WeirError("the client is closed")
        if asyncio.get_running_loop() is not self._loop:
            raise WeirError("the client belongs to another event loop; connect in this one")
        deadline = asyncio.timeout(seconds)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                yield
        except TimeoutError:
            if self._closed:
                raise WeirError("the client is closed") from None
            raise UnavailableError(f"no answer in {seconds:g} s") from None
        finally:
            self._deadlines.discard(deadline)
