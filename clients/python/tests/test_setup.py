"""Mistakes in how a client is set up or used are named at once."""

import asyncio
import socket
import subprocess
import sys
import threading
from datetime import datetime
from uuid import uuid4

import pytest
from dev_server import AGENT_TOKEN, ATTACK, CLEAN, PATIENCE

from weir_client import Action, AsyncWeirClient, Item, Request, WeirClient, WeirError


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{reserved.getsockname()[1]}"


def test_connecting_to_nothing_fails_in_one_line_and_leaves_no_thread(closed_port, capfd):
    threads = set(threading.enumerate())

    with pytest.raises(WeirError, match=f"^cannot reach Kafka at {closed_port}: .*refused"):
        WeirClient.connect(closed_port, timeout=1)
    with pytest.raises(WeirError, match=f"^cannot reach Weir at http://{closed_port}: "):
        WeirClient.connect_gateway(f"http://{closed_port}", AGENT_TOKEN)

    assert set(threading.enumerate()) <= threads
    assert closed_port not in capfd.readouterr().err


def test_the_producer_is_idempotent(server):
    with pytest.raises(WeirError, match=r"`acks` must be set to `all` when .*idempotence"):
        WeirClient.connect(server.kafka, kafka={"acks": 1})


def test_a_missing_topic_is_named(server):
    with pytest.raises(WeirError, match=r"the topic other\.verdicts does not exist"):
        WeirClient.connect(server.kafka, topic_prefix="other")


def test_a_setting_that_kafka_does_not_know_is_named(server):
    with pytest.raises(WeirError, match=r"sasl\.jaas\.config|JAAS"):
        WeirClient.connect(server.kafka, kafka={"sasl.jaas.config": "x"})


@pytest.mark.parametrize(
    ("token", "scope", "status"), [("not-the-token", None, 401), (AGENT_TOKEN, "team-b", 403)]
)
def test_a_wrong_token_or_scope_never_passes_for_an_outage(server, token, scope, status):
    options = {"scope": scope, "dangerously_use_unscreened_content": True}
    with (
        WeirClient.connect_gateway(server.url, token, **options) as weir,
        pytest.raises(WeirError, match=f"HTTP {status}: ."),
    ):
        weir.screen("web", CLEAN)


def test_the_gateway_fills_in_the_tokens_scope(server):
    with WeirClient.connect_gateway(f"{server.url}/", f"{AGENT_TOKEN}\r\n") as weir:
        page, checked = weir.screen("web", CLEAN), weir.check_command("ls")

    assert (page.is_usable, page.verdict.scope) == (True, "team-a")
    assert (checked.is_allowed, checked.decision.scope) == (True, "team-a")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Item("web", 7), "content must be a str or bytes, but is int"),
        (lambda: Request(["text"]), "sequence of Item"),
        (lambda: Request([], expires_at=datetime(2030, 1, 1)), "time zone"),
        (lambda: Action(), "exactly one of command, host and tool"),
        (lambda: Action(command="ls", arguments={}), "only with a tool"),
        (lambda: Action(tool="send", arguments={"at": uuid4()}), "holds a UUID"),
        (lambda: Action(tool="send", arguments={1: "a", "1": "b"}), "duplicate key"),
        (lambda: Action(tool="send", arguments="[" * 50_000), "nested too deeply"),
        (lambda: WeirClient.connect_gateway("http://127.0.0.1:0"), "both url and token"),
        (lambda: WeirClient.connect_gateway("http://a/#token=b", "c"), "must be like http"),
        (lambda: Action(command=["ls", "-l"]), "must be a str, but is list"),
        (lambda: Action(host="a.example", audience="team-b"), "not one str"),
        (lambda: WeirClient.connect("http://127.0.0.1:0"), "use connect_gateway"),
        (lambda: WeirClient.connect("127.0.0.1:0", timeout=0), "timeout must be"),
        (lambda: WeirClient.connect("127.0.0.1:0", timout=1), "timout"),
        (lambda: WeirClient.connect("127.0.0.1:0", topic_prefix="a b"), "topic_prefix must"),
        (
            lambda: WeirClient.connect("127.0.0.1:0", dangerously_use_unscreened_content="false"),
            "must be True or False",
        ),
        (lambda: Request([], id=uuid4()), "id must be a str, but is UUID"),
        (lambda: Request([], scope=7), "scope must be a str"),
        (lambda: Action(command="ls", id=7), "id must be a str"),
        (lambda: Action(command="ls", session=7), "session must be a str"),
        (lambda: WeirClient.connect_gateway("127.0.0.1:0", AGENT_TOKEN), "must start with http"),
        (lambda: WeirClient.connect_gateway("http://127.0.0.1:0", ""), "token must be"),
    ],
)
def test_a_wrong_argument_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_closing_ends_the_calls_that_wait_and_refuses_more(connect):
    async def scenario():
        weir = await connect(AsyncWeirClient)
        held = await weir.screen("web", ATTACK)
        waiting = asyncio.create_task(weir.await_review(held, 3_600))
        await asyncio.sleep(0)

        await weir.close()

        for call in (waiting, weir.screen("web", CLEAN)):
            with pytest.raises(WeirError, match="closed"):
                await call

    asyncio.run(scenario())


def test_a_blocking_client_works_inside_a_running_loop_and_closes_twice(connect):
    async def notebook_cell():
        with connect() as weir:
            assert weir.screen("web", CLEAN).is_usable
        weir.close()
        with pytest.raises(WeirError, match="closed"):
            weir.screen("web", CLEAN)

    asyncio.run(notebook_cell())


def test_a_forked_child_is_told_to_connect_again_and_an_open_client_lets_python_exit(server):
    script = f"""
import os, weir_client
weir = weir_client.WeirClient.connect({server.kafka!r})
if os.fork() == 0:
    try:
        weir.screen("web", "text")
    except weir_client.WeirError as fault:
        print(fault, flush=True)
    os._exit(0)
os.wait()
print(weir.screen("web", "text").content)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)

    assert (run.returncode, run.stdout.splitlines()[1:]) == (0, [b"text"])
    assert b"connect after it" in run.stdout
