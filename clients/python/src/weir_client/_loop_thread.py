"""Lets blocking code use an asyncio client, even where another loop runs, as in a notebook."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from ._errors import WeirError

T = TypeVar("T")


class LoopThread:
    """An event loop on a thread of its own. Any number of threads may call it."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._process = os.getpid()
        self._lock = threading.Lock()
        self._stopped = False
        self._thread = threading.Thread(target=self._serve, name="weir-client", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return not self._stopped and os.getpid() == self._process

    def run(self, call: Callable[[], Coroutine[Any, Any, T]]) -> T:
        future = self.submit(call)
        try:
            return future.result()
        finally:
            future.cancel()  # Ends the wait after a KeyboardInterrupt.

    def submit(self, call: Callable[[], Coroutine[Any, Any, T]]) -> Future[T]:
        if os.getpid() != self._process:
            raise WeirError("the client's threads did not survive the fork; connect after it")
        with self._lock:
            if self._stopped:
                raise WeirError("the client is closed")
            return asyncio.run_coroutine_threadsafe(call(), self._loop)

    def stop(self) -> None:
        with self._lock:
            if not self._stopped:
                self._stopped = True
                self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _serve(self) -> None:
        self._loop.run_forever()
        # Calls that came just before the stop still owe their threads a result.
        self._loop.run_until_complete(_finish_other_tasks())
        self._loop.close()


async def _finish_other_tasks() -> None:
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
    await asyncio.get_running_loop().shutdown_default_executor()
