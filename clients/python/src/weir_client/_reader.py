"""Reads every partition of some topics, committed records only."""

import logging
import time
from collections.abc import Mapping, Sequence
from typing import Any

from confluent_kafka import (
    OFFSET_BEGINNING,
    Consumer,
    KafkaError,
    KafkaException,
    Message,
    TopicPartition,
)

from ._errors import UnavailableError, WeirError

LOG = logging.getLogger("weir_client.kafka")

_POLL_SECONDS = 0.1
_LOOK_FOR_PARTITIONS_SECONDS = 10


class Reader:
    """A consumer that joins no group and commits nothing. One thread at a time may use it."""

    def __init__(self, settings: Mapping[str, Any], topics: Sequence[str], prefix: str) -> None:
        self._topics = topics
        self._servers = settings["bootstrap.servers"]
        self._assigned: set[tuple[str, int]] = set()
        self._behind: set[tuple[str | None, int | None]] = set()
        self._next_look = 0.0
        self._last_fault = ""
        self._consumer = Consumer(
            {
                # The library insists on a group, and the harness role may use this one.
                "group.id": f"{prefix}-harness",
                "queued.max.messages.kbytes": 8 << 10,
                "fetch.queue.backoff.ms": 10,
                **settings,
                # An aborted transaction may hold a verdict that Weir never gave.
                "isolation.level": "read_committed",
                "enable.auto.commit": False,
                "enable.partition.eof": True,
                "auto.offset.reset": "earliest",
                "error_cb": self._note_fault,
            }
        )

    @property
    def has_started(self) -> bool:
        return bool(self._assigned)

    @property
    def caught_up(self) -> bool:
        """Whether it has reached the end of each partition since the last rewind."""
        return not self._behind

    def start_at_end(self, seconds: float) -> None:
        """Finds the end before it returns, so an answer to a later question cannot be missed."""
        try:
            ends = [
                TopicPartition(topic, partition, self._end(topic, partition, seconds))
                for topic, partition in self._partitions(seconds)
            ]
        except KafkaException as fault:
            self._consumer.poll(_POLL_SECONDS)  # Delivers the faults that say why.
            cause = self._last_fault or f"no answer in {seconds:g} s; is weir dev running?"
            raise UnavailableError(f"cannot reach Kafka at {self._servers}: {cause}") from fault
        self._assign(ends)
        self._next_look = time.monotonic() + _LOOK_FOR_PARTITIONS_SECONDS

    def rewind(self) -> None:
        starts = [TopicPartition(*place, OFFSET_BEGINNING) for place in self._assigned]
        # Unlike a seek, this works while the broker is away.
        self._consumer.incremental_unassign(starts)
        self._assign(starts)

    def poll(self) -> Message | None:
        """Waits briefly for a record. Raises `WeirError` for a fault that waiting will not mend."""
        if time.monotonic() >= self._next_look:
            self._follow_new_partitions()
        message = self._consumer.poll(_POLL_SECONDS)
        error = None if message is None else message.error()
        if message is None or error is None:
            return message
        if error.code() == KafkaError._PARTITION_EOF:
            self._behind.discard((message.topic(), message.partition()))
        elif error.fatal() or error.code() == KafkaError.TOPIC_AUTHORIZATION_FAILED:
            raise WeirError(f"cannot read {message.topic()}: {error.str()}")
        else:
            LOG.warning("Cannot read %s for now: %s", message.topic(), error.str())
        return None

    def close(self) -> None:
        self._consumer.close()

    def _assign(self, places: list[TopicPartition]) -> None:
        self._consumer.incremental_assign(places)
        added = {(place.topic, place.partition) for place in places}
        self._assigned |= added
        self._behind |= added

    def _follow_new_partitions(self) -> None:
        try:
            added = self._partitions(seconds=1) - self._assigned
        except (KafkaException, WeirError):
            added = set()  # The broker is away, and polling will find it again.
        if added:
            self._assign([TopicPartition(*place, OFFSET_BEGINNING) for place in added])
        self._next_look = time.monotonic() + _LOOK_FOR_PARTITIONS_SECONDS

    def _partitions(self, seconds: float) -> set[tuple[str, int]]:
        found: set[tuple[str, int]] = set()
        for name in self._topics:
            topic = self._consumer.list_topics(name, seconds).topics[name]
            if topic.error is not None:
                missing = topic.error.code() == KafkaError.UNKNOWN_TOPIC_OR_PART
                raise WeirError(
                    f"the topic {name} does not exist; start weir dev or weir run first"
                    if missing
                    else f"cannot read {name}: {topic.error.str()}"
                )
            found.update((name, partition) for partition in topic.partitions)
        return found

    def _end(self, topic: str, partition: int, seconds: float) -> int:
        return self._consumer.get_watermark_offsets(TopicPartition(topic, partition), seconds)[1]

    def _note_fault(self, error: KafkaError) -> None:
        if error.code() != KafkaError._ALL_BROKERS_DOWN:
            self._last_fault = error.str()
