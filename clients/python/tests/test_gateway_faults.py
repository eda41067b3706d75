"""A scripted server stands for a gateway, or a proxy before it, that misbehaves."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from dev_server import CLEAN, PATIENCE

from weir_client import Action, Item, Request, WeirClient, WeirError

REQUEST = Request([Item("web", CLEAN)], id="r-1", scope="team-a")
ITEMS = [{"source": "web", "sha256": hashlib.sha256(CLEAN.encode()).hexdigest()}]
AUTO = {"id": "r-1", "scope": "team-a", "decision": "auto", "items": ITEMS}
HANG_UP = None


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200, "ok")

    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        if (step := self.server.script.pop(0)) is not HANG_UP:
            self.reply(*step)

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        if status != 204:
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def answering(monkeypatch):
    monkeypatch.setattr("weir_client._gateway._RETRY_SECONDS", 0.01)
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        with WeirClient.connect_gateway(f"http://127.0.0.1:{server.server_port}", "token") as weir:

            def answering(*script):
                server.script = list(script)
                return weir

            yield answering
        server.shutdown()
        assert not server.script


@pytest.mark.parametrize(
    "script",
    [
        [(503, {"error": "Kafka is away"})],
        [(502, AUTO)],
        [(204, "")],
        [(200, "<html>")],
        [(200, {**AUTO, "scope": "team-b"})],
        [(200, {**AUTO, "items": [{"source": "web", "sha256": "0" * 64}]})],
        [HANG_UP, HANG_UP],
    ],
)
def test_no_fault_clears_content(answering, script):
    page = answering(*script).screen(REQUEST)

    assert (page.verdict.decision, page.is_usable) == ("unscreened", False)


def test_a_decision_on_another_command_allows_nothing(answering):
    digest = hashlib.sha256(b"ls").hexdigest()
    allow = {"id": "a-1", "decision": "allow", "kind": "command", "sha256": digest}

    assert not answering((200, allow)).check(Action(command="rm -rf /", id="a-1"))
    assert not answering((200, allow)).check(Action(host="ls", id="a-1"))
    assert answering((200, allow)).check(Action(command="ls", id="a-1"))


def test_a_busy_gateway_or_a_dropped_connection_is_asked_again(answering):
    weir = answering((429, {}, [("Retry-After", "0")]), HANG_UP, (200, AUTO))

    assert weir.screen(REQUEST).content == CLEAN


def test_a_redirect_is_not_followed(answering):
    with pytest.raises(WeirError, match="HTTP 307"):
        answering((307, "", [("Location", "/elsewhere")])).screen(REQUEST)


def test_a_wait_for_a_review_outlasts_faults_and_takes_only_its_own(answering):
    held = answering((200, {**AUTO, "decision": "strict"})).screen(REQUEST)
    review = {**AUTO, "outcome": "denied", "reviewer": "on-call", "at": "2026-01-05T09:30:00Z"}
    another = {**review, "id": "r-2", "outcome": "approved"}
    elsewhere = {**review, "scope": "team-b", "outcome": "approved"}

    weir = answering((204, ""), (503, {}), (200, another), (200, elsewhere), (200, review))

    assert weir.await_review(held, PATIENCE).review.outcome == "denied"


def test_a_call_that_timed_out_in_the_tokens_scope_takes_that_scopes_review(answering):
    review = {**AUTO, "outcome": "approved", "reviewer": "on-call", "at": "2026-01-05T09:30:00Z"}
    weir = answering((504, {}), (200, review))

    held = weir.screen(Request(REQUEST.items, id="r-1"))

    assert held.verdict.scope is None
    assert weir.await_review(held, PATIENCE).content == CLEAN


def test_no_wait_is_made_for_a_review_that_is_not_due(answering):
    weir = answering((504, {}), (410, {"error": "no review is due"}))
    held = weir.screen(REQUEST)

    assert weir.await_review(held, 3_600) is held
