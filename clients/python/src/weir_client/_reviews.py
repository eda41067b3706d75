"""Awaits reviews on Kafka.

A review may be older than the wait for it, and of several the first stands, so each wait must see
the topic from its start. Keeping all reviews would grow without bound. Instead new waits queue up
until the reader has reached the end, and then share one more pass from the start.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import closing, suppress

from . import _wire
from ._answers import ActionDecision, Review, Verdict
from ._covers import review_covers
from ._errors import UnavailableError, WeirError
from ._reader import Reader

_Waits = dict[Future[Review], Verdict | ActionDecision]


class ReviewWatcher:
    """Reads on a thread of its own, for as long as anybody waits."""

    def __init__(self, open_reader: Callable[[], Reader], connect_seconds: float) -> None:
        self._open_reader = open_reader
        self._connect_seconds = connect_seconds
        self._lock = threading.Lock()
        self._queued: _Waits = {}
        self._by_id: dict[str, _Waits] = {}
        self._thread: threading.Thread | None = None

    async def review(self, held: Verdict | ActionDecision) -> Review:
        wait: Future[Review] = Future()
        with self._lock:
            self._queued[wait] = held
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="weir-reviews", daemon=True)
                self._thread.start()
        try:
            return await asyncio.wrap_future(wait)
        finally:
            with self._lock:
                self._queued.pop(wait, None)
                waits = self._by_id.get(held.id, {})
                waits.pop(wait, None)
                if not waits:
                    self._by_id.pop(held.id, None)

    def _run(self) -> None:
        try:
            with closing(self._open_reader()) as reader:
                while self._is_needed():
                    with suppress(UnavailableError):  # A wait of hours outlasts an outage.
                        self._advance(reader)
        except Exception as fault:
            self._fail_all(WeirError(f"cannot await reviews: {fault}"))

    def _advance(self, reader: Reader) -> None:
        if not reader.has_started:
            reader.start_at_end(self._connect_seconds)
            self._admit_queued()
            reader.rewind()
        elif reader.caught_up and self._admit_queued():
            reader.rewind()
        if (message := reader.poll()) is not None:
            self._offer(_wire.decode(message.value(), Review))

    def _is_needed(self) -> bool:
        with self._lock:
            if not self._queued and not self._by_id:
                self._thread = None
                return False
            return True

    def _admit_queued(self) -> bool:
        with self._lock:
            queued, self._queued = self._queued, {}
            for wait, held in queued.items():
                self._by_id.setdefault(held.id, {})[wait] = held
        return bool(queued)

    def _offer(self, review: Review | None) -> None:
        if review is None:
            return
        with self._lock:
            waits = list(self._by_id.get(review.id, {}).items())
        for wait, held in waits:
            if review_covers(review, held):
                with suppress(InvalidStateError):  # Cancelled, or an earlier review stands.
                    wait.set_result(review)

    def _fail_all(self, failure: WeirError) -> None:
        with self._lock:
            if self._thread is not threading.current_thread():
                return
            self._thread = None
            waits = [*self._queued, *(wait for same in self._by_id.values() for wait in same)]
        for wait in waits:
            with suppress(InvalidStateError):
                wait.set_exception(failure)
