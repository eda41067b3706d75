from functools import partial

import pytest
from dev_server import AGENT_TOKEN, PATIENCE, DevServer

from weir_client import WeirClient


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
