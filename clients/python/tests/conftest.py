import os
from functools import partial

import pytest
from dev_server import AGENT_TOKEN, FRAMEWORK_TOKEN, PATIENCE, DevServer

from weir_client import WeirClient

# Before any framework is imported.
os.environ.update(
    LANGSMITH_TRACING="false",
    LANGSMITH_TRACING_V2="false",
    LANGCHAIN_TRACING_V2="false",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
    FASTMCP_CHECK_FOR_UPDATES="off",
    FASTMCP_TELEMETRY_MODE="off",
)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = DevServer(tmp_path_factory.mktemp("weir"))
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session", params=["kafka", "gateway"])
def connect(request, server):
    """Connects a client of either kind, over Kafka and then over the gateway."""

    def connect(kind=WeirClient, **options):
        if request.param == "kafka":
            method = partial(kind.connect, server.kafka)
        else:
            method = partial(kind.connect_gateway, server.url, AGENT_TOKEN)
        return method(**{"scope": "team-a", "timeout": PATIENCE, **options})

    return connect


@pytest.fixture(scope="session")
def weir(connect):
    with connect() as weir:
        yield weir


@pytest.fixture
def found(server, monkeypatch):
    """Lets an adapter that is given no client find Weir."""
    monkeypatch.setenv("WEIR_URL", server.url)
    monkeypatch.setenv("WEIR_TOKEN", FRAMEWORK_TOKEN)
