"""Weir over HTTP, for callers with no access to Kafka."""

import asyncio
import io
import json
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from http import HTTPStatus

import aiohttp

from . import _wire
from ._answers import ActionDecision, Review, Verdict
from ._covers import decision_covers, review_covers, verdict_covers
from ._errors import RefusedError, UnavailableError, WeirError
from ._link import HOW_TO_START, Link
from ._questions import Action, Request

# Calls beyond these wait their turn, so that the usual limit of 1,024 open files is enough.
# Reviews take hours, and have their own so that they cannot starve screening.
_QUESTION_CONNECTIONS = 256
_REVIEW_CONNECTIONS = 256

_REVIEW_POLL_SECONDS = 20
_RETRY_SECONDS = 1
_MAX_ANSWER_BYTES = 16 << 20


class _NoReviewDueError(Exception):
    """The verdict stands for a time-out, and is in no queue."""


@dataclass(frozen=True, slots=True)
class _Reply:
    url: str
    status: int
    body: bytes
    retry_after: str

    def cause(self) -> str:
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            return f"HTTP {self.status}: {json.loads(self.body)['error']}"
        return f"HTTP {self.status}"


class GatewayTransport:
    """Checks each answer as a Kafka client would: a proxy on the way may cache or mix them up."""

    def __init__(self, link: Callable[[], Link], tls: ssl.SSLContext | None) -> None:
        # Asked for each call, since each start of `weir dev` makes a new token.
        self._link = link
        self._questions = asyncio.Semaphore(_QUESTION_CONNECTIONS)
        self._reviews = asyncio.Semaphore(_REVIEW_CONNECTIONS)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=tls or True),
            headers={"content-type": "application/json"},
            timeout=aiohttp.ClientTimeout(),
        )

    async def screen(self, request: Request) -> Verdict:
        verdict = _wire.decode(await self._ask("/v1/screen", request), Verdict)
        if verdict is not None and request.scope is None:
            request = replace(request, scope=verdict.scope)  # The token's default.
        if verdict is None or not verdict_covers(verdict, request, is_reply=True):
            raise UnavailableError("the gateway's answer is not a verdict on this request")
        return verdict

    async def check(self, action: Action) -> ActionDecision:
        decision = _wire.decode(await self._ask("/v1/check", action), ActionDecision)
        if decision is not None and action.scope is None:
            action = replace(action, scope=decision.scope)
        if decision is None or not decision_covers(decision, action, is_reply=True):
            raise UnavailableError("the gateway's answer is not a decision on this action")
        return decision

    async def review(self, held: Verdict | ActionDecision) -> Review | None:
        path = f"/v1/review?wait_seconds={_REVIEW_POLL_SECONDS}"
        while True:
            try:
                # Bounded, since nothing else notices a dead connection in a wait of hours.
                async with self._reviews, asyncio.timeout(2 * _REVIEW_POLL_SECONDS):
                    body = await self._post(path, _wire.encode(held))
            except (UnavailableError, TimeoutError):
                body = None
            except _NoReviewDueError:
                return None
            except RefusedError as refusal:
                raise WeirError(f"cannot await a review: {refusal}") from None
            review = _wire.decode(body, Review)
            if review is not None:
                scope = review.scope if held.scope is None else held.scope  # The token's default.
                if review_covers(review, replace(held, scope=scope)):
                    return review
            await asyncio.sleep(_RETRY_SECONDS)

    async def close(self) -> None:
        await self._session.close()

    async def probe(self, seconds: float) -> None:
        """Raises `WeirError` unless Weir is there."""
        try:
            url = self._link().url
            async with asyncio.timeout(seconds):
                reply = await self._send("GET", "/healthz", None)
        except TimeoutError:
            raise WeirError(f"cannot reach Weir at {url}: no answer in {seconds:g} s") from None
        except UnavailableError as fault:
            raise WeirError(str(fault)) from None
        if reply.status != HTTPStatus.OK:
            raise WeirError(f"cannot reach Weir at {url}: /healthz gave {reply.cause()}")

    async def _ask(self, path: str, question: Request | Action) -> bytes:
        async with self._questions:
            return await self._post(path, _wire.encode_question(question))

    async def _post(self, path: str, body: bytes) -> bytes:
        reply = await self._send("POST", path, body)
        while reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            asked = int(reply.retry_after) if reply.retry_after.isdecimal() else 0
            await asyncio.sleep(max(asked, _RETRY_SECONDS))
            reply = await self._send("POST", path, body)
        if reply.status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
            return reply.body
        if reply.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            raise RefusedError(reply.cause())
        if reply.status == HTTPStatus.GONE and path.startswith("/v1/review"):
            raise _NoReviewDueError
        if reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise UnavailableError(reply.cause())
        raise WeirError(f"{reply.url} gave {reply.cause()}")

    async def _send(self, method: str, path: str, body: bytes | None) -> _Reply:
        link = self._link()
        try:
            try:
                return await self._send_once(link, method, path, body)
            except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError):
                # The server may have just closed a connection that lay idle in the pool.
                return await self._send_once(link, method, path, body)
        except aiohttp.ClientError as fault:
            cause = str(fault) or type(fault).__name__
            message = f"cannot reach Weir at {link.url}: {cause}; {HOW_TO_START}"
            raise UnavailableError(message) from None

    async def _send_once(self, link: Link, method: str, path: str, body: bytes | None) -> _Reply:
        url = link.url + path
        # A stream is sent in parts, so that a large body does not hold up the event loop.
        data = None if body is None else io.BytesIO(body)
        # A redirect would carry the token and the content to a host that nobody named.
        async with self._session.request(
            method, url, data=data, headers={"x-api-key": link.token}, allow_redirects=False
        ) as response:
            answer = bytearray()
            async for part in response.content.iter_any():
                answer += part
                if len(answer) > _MAX_ANSWER_BYTES:
                    raise UnavailableError("the gateway's answer is above 16 MiB")
            retry_after = response.headers.get("Retry-After", "")
            return _Reply(url, response.status, bytes(answer), retry_after)
