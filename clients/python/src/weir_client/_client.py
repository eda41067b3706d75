"""The blocking client."""

import ssl
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Self, Unpack, overload

from ._answers import ActionDecision, Review, Verdict
from ._async_client import AsyncWeirClient, Result
from ._loop_thread import LoopThread
from ._options import Options
from ._questions import Action, Request
from ._results import Checked, Screened


class WeirClient:
    """Screens content, checks actions and awaits reviews. One serves all of a process's threads.

    When no answer comes in time, or Weir is away, content is `unscreened` and an action is denied.
    A fault that waiting will not cure, such as a missing permission, raises `WeirError`.
    """

    def __init__(self, connect: Callable[[], Coroutine[Any, Any, AsyncWeirClient]]) -> None:
        """Use `connect` or `connect_gateway`."""
        self._thread = LoopThread()
        try:
            self._client = self._thread.run(connect)
        except Exception:
            self._thread.stop()
            raise

    @classmethod
    def connect(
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
        return cls(
            lambda: AsyncWeirClient.connect(
                bootstrap_servers, kafka=kafka, topic_prefix=topic_prefix, **options
            )
        )

    @classmethod
    def connect_gateway(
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
        return cls(lambda: AsyncWeirClient.connect_gateway(url, token, tls=tls, **options))

    @overload
    def screen(self, source: str, content: str | bytes) -> Screened: ...
    @overload
    def screen(self, source: Request, /) -> Screened: ...
    def screen(self, source: Any, content: Any = None) -> Screened:
        """Screens one piece of content, or a request with its own id, items or metadata.

        `source` says where it came from, such as `web` or `tool_result:fetch`. Bytes are a file.
        """
        return self._thread.run(lambda: self._client.screen(source, content))

    def check_command(self, command: str) -> Checked:
        """Asks whether this exact shell command may run."""
        return self.check(Action(command=command))

    def check_host(self, host: str) -> Checked:
        """Asks whether this host, a name and not a URL, may be reached."""
        return self.check(Action(host=host))

    def check_tool(self, name: str, arguments: Mapping[str, Any] | str) -> Checked:
        """Asks whether a tool may be called with exactly these arguments: a JSON object."""
        return self.check(Action(tool=name, arguments=arguments))

    def check(self, action: Action) -> Checked:
        """Asks about any action. With no scope, session or folder it takes the client's."""
        return self._thread.run(lambda: self._client.check(action))

    def await_review(self, held: Result, wait: float) -> Result:
        """Waits up to `wait` seconds for a person to approve or deny content or a command.

        The first review stands, even one given before this call. Returns the result under its
        review; or `held` itself, if none came or none can apply.
        """
        return self._thread.run(lambda: self._client.await_review(held, wait))

    def first_review(self, held: Verdict | ActionDecision, wait: float) -> Review | None:
        """The first review of a verdict or decision that was kept elsewhere, or None."""
        return self._thread.run(lambda: self._client.first_review(held, wait))

    def close(self) -> None:
        """Calls that still wait raise `WeirError`."""
        if self._thread.is_running:
            self._thread.run(self._client.close)
            self._thread.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
