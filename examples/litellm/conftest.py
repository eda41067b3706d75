"""The real LiteLLM proxy, in front of a scripted model that records what reaches it."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest

HERE = Path(__file__).parent
MASTER_KEY = "sk-key-for-this-check"
PATIENCE = 600


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        message = {"role": "assistant", "content": "Done."}
        completion = {
            "id": "completion-1",
            "object": "chat.completion",
            "created": 0,
            "model": "my-model",
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(completion).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def model():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.calls = []
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def model_calls(model):
    model.calls.clear()
    return model.calls


@pytest.fixture(scope="session")
def proxy(model):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = {
        **os.environ,
        **dict(line.split("=") for line in (HERE / "offline.env").read_text().split()),
        "LLM_BASE_URL": f"http://127.0.0.1:{model.server_port}/v1",
        "LLM_API_KEY": "unused",
        "LITELLM_MASTER_KEY": MASTER_KEY,
    }
    command = [Path(sys.executable).with_name("litellm"), "--config", HERE / "litellm.yaml"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}",
        headers={"authorization": f"Bearer {MASTER_KEY}"},
        timeout=PATIENCE,
    )
    with subprocess.Popen(command, env=env) as process, client:
        try:
            await_start(process, client)
            yield client
        finally:
            process.terminate()


def await_start(process, client):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        try:
            client.get("/health/liveliness")
            return
        except httpx.TransportError:
            time.sleep(0.2)
    pytest.fail("LiteLLM did not start")
