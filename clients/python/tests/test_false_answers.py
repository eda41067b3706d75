"""On topics that no Weir serves, the test itself answers: late, wrongly, or not at all."""

import hashlib
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from confluent_kafka import OFFSET_BEGINNING, Consumer, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewPartitions, NewTopic
from dev_server import CLEAN, PATIENCE

from weir_client import Item, Request, WeirClient


class Impostor:
    def __init__(self, kafka):
        self.prefix = f"test-{uuid.uuid4().hex}"
        self._settings = {"bootstrap.servers": kafka}
        self._admin = AdminClient(self._settings)
        names = ["inbound", "verdicts", "actions", "decisions", "reviews"]
        topics = [NewTopic(f"{self.prefix}.{name}", 1) for name in names]
        for made in self._admin.create_topics(topics).values():
            made.result(PATIENCE)
        self._producer = Producer({**self._settings, "transactional.id": self.prefix})
        self._producer.init_transactions(PATIENCE)

    def connect(self, **options):
        servers = self._settings["bootstrap.servers"]
        return WeirClient.connect(servers, topic_prefix=self.prefix, **options)

    def first_request(self):
        consumer = Consumer({**self._settings, "group.id": self.prefix})
        consumer.assign([TopicPartition(f"{self.prefix}.inbound", 0, OFFSET_BEGINNING)])
        record = consumer.poll(PATIENCE)
        consumer.close()
        return record

    def write(self, topic, *records, commit=True, **how):
        self._producer.begin_transaction()
        for record in records:
            self._producer.produce(f"{self.prefix}.{topic}", json.dumps(record).encode(), **how)
        self._producer.flush(PATIENCE)
        (self._producer.commit_transaction if commit else self._producer.abort_transaction)()

    def add_partition(self, topic):
        name = f"{self.prefix}.{topic}"
        self._admin.create_partitions([NewPartitions(name, 2)])[name].result(PATIENCE)
        while len(self._producer.list_topics(name, PATIENCE).topics[name].partitions) < 2:
            pass


@pytest.fixture
def impostor(server):
    return Impostor(server.kafka)


REQUEST = Request([Item("web", CLEAN)], id="r-1")


def digests(content=CLEAN):
    return [{"source": "web", "sha256": hashlib.sha256(content.encode()).hexdigest()}]


def verdict(decision, content=CLEAN):
    return {"id": "r-1", "decision": decision, "items": digests(content)}


def review(outcome, content=CLEAN):
    return {"id": "r-1", "items": digests(content), "outcome": outcome, "reviewer": "x", "at": ""}


def test_only_a_committed_verdict_with_the_calls_token_and_digests_counts(impostor):
    uncommitted = {"isolation.level": "read_uncommitted"}
    with (
        impostor.connect(timeout=PATIENCE, kafka=uncommitted) as weir,
        ThreadPoolExecutor() as pool,
    ):
        call = pool.submit(weir.screen, REQUEST)
        token = impostor.first_request().headers()

        impostor.write("verdicts", verdict("auto"), headers=token, commit=False)
        impostor.write("verdicts", verdict("auto"), headers=[("weir-call", b"another call's")])
        impostor.write("verdicts", verdict("auto"))
        impostor.write("verdicts", "not a verdict", verdict("auto", "other"), headers=token)
        impostor.write("verdicts", verdict("strict"), headers=token)

        assert call.result().verdict.decision == "strict"


def test_a_partition_that_is_added_later_is_read(impostor, monkeypatch):
    monkeypatch.setattr("weir_client._reader._LOOK_FOR_PARTITIONS_SECONDS", 0.2)
    with impostor.connect(timeout=PATIENCE) as weir, ThreadPoolExecutor() as pool:
        call = pool.submit(weir.screen, REQUEST)
        token = impostor.first_request().headers()

        impostor.add_partition("verdicts")
        impostor.write("verdicts", verdict("auto"), headers=token, partition=1)

        assert call.result().content == CLEAN


def test_silence_holds_and_denies_and_then_the_first_fitting_review_stands(impostor, monkeypatch):
    monkeypatch.setattr("weir_client._async_client._ONE_LOOK_SECONDS", PATIENCE)
    with impostor.connect(timeout=0.2) as weir, ThreadPoolExecutor() as pool:
        page, checked = weir.screen(REQUEST), weir.check_command("ls")
        assert (page.verdict.decision, page.verdict.detail) == ("unscreened", "no answer in 0.2 s")
        assert not page.is_usable
        assert (checked.decision.decision, checked.needs_approval) == ("deny", False)

        # Its wait keeps the reader at the end, so the waits below need passes of their own.
        other = weir.screen(Request([Item("web", "other")], id="r-1"))
        waiting = pool.submit(weir.await_review, other, PATIENCE)
        impostor.write("reviews", review("approved"), commit=False)
        impostor.write("reviews", "not a review", review("denied"), review("approved"))
        for _ in range(2):
            assert weir.await_review(page, PATIENCE).review.outcome == "denied"

        impostor.write("reviews", review("approved", "other"))
        assert waiting.result().content == "other"


def test_a_request_expires_when_the_client_stops_waiting(impostor):
    timeout = timedelta(seconds=2)
    with impostor.connect(timeout=timeout.seconds) as weir:
        before = datetime.now(UTC)
        weir.screen(REQUEST)

    expires_at = datetime.fromisoformat(json.loads(impostor.first_request().value())["expires_at"])
    assert before + timeout <= expires_at < datetime.now(UTC) + timeout
