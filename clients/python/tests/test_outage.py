"""Weir and its Kafka go away under connected clients, and come back."""

import time

from dev_server import AGENT_TOKEN, CLEAN, PATIENCE

from weir_client import HELD_NOTICE, WeirClient


def test_nothing_passes_in_an_outage_and_the_same_clients_work_after_it(server, monkeypatch):
    monkeypatch.setattr("weir_client._async_client._ONE_LOOK_SECONDS", 0.2)
    with (
        WeirClient.connect(server.kafka, timeout=2) as over_kafka,
        WeirClient.connect_gateway(server.url, AGENT_TOKEN, timeout=2) as over_http,
    ):
        server.stop()
        try:
            for weir in (over_kafka, over_http):
                page = weir.screen("web", CLEAN)
                assert page.verdict.reason == "screen_unavailable"
                assert page.content_or_notice.startswith(HELD_NOTICE)
                assert weir.check_command("ls").decision.decision == "deny"
                assert weir.await_review(page, 3_600) is page
        finally:
            server.start()

        deadline = time.monotonic() + PATIENCE
        for weir in (over_kafka, over_http):
            while not (weir.screen("web", CLEAN) and weir.check_command("ls")):
                assert time.monotonic() < deadline
