"""One real `weir dev` for all tests, and an agent that is connected to it."""

import json
import os
import subprocess
import urllib.request
from pathlib import Path

import pytest
from real_agents import AGENTS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SECRET = "a-secret-for-tests"


def weir(*args, env, **options):
    """The checkout's launcher, without its rebuild."""
    built = {"WEIR_HOME": str(ROOT), "WEIR_JAR": str(ROOT / "app/target/weir.jar")}
    command = [ROOT / "app/src/main/sh/weir", *args]
    return subprocess.Popen(command, env=env | built, text=True, stdout=subprocess.PIPE, **options)


class Dev:
    secret = SECRET

    def __init__(self, folder):
        self.env = {
            "XDG_STATE_HOME": str(folder / "state"),
            "XDG_CACHE_HOME": str(folder / "cache"),
        }
        self.link = folder / "state/weir/agent.env"
        own = {
            "HOME": str(folder),
            "PATH": os.environ["PATH"],
            "JAVA_OPTS": "-XX:+UseSerialGC -Xmx1g",
            "TEST_SECRET": SECRET,
        }
        options = ["--temporary", "--port", "0", "--http-port", "0"]
        self._process = weir("dev", *options, "--config", HERE / "weir.yaml", env=self.env | own)
        ready = self._process.stdout.readline().split()
        assert ready[:1] == ["ready"], "weir dev did not start"
        fields = dict(field.split("=", 1) for field in ready[1:])
        self._url = fields["http"]
        self._token = fields["sign-in"].rpartition("=")[2]

    def api(self, path, body=None):
        """As the reviewer."""
        data = json.dumps(body).encode() if body else None
        headers = {"authorization": f"Bearer {self._token}", "content-type": "application/json"}
        request = urllib.request.Request(f"{self._url}/api/{path}", data, headers)
        with urllib.request.urlopen(request) as reply:
            return json.load(reply)

    def stop(self):
        self._process.terminate()
        self._process.wait(120)


@pytest.fixture(scope="session")
def dev(tmp_path_factory):
    started = Dev(tmp_path_factory.mktemp("dev"))
    yield started
    started.stop()


@pytest.fixture(scope="session")
def connect(dev):
    def run(agent, *options):
        process = weir("connect", *options, env=agent.env, cwd=agent.project)
        process.communicate(timeout=300)
        return process.returncode

    return run


@pytest.fixture(scope="session")
def connected_settings(dev, connect, tmp_path_factory):
    """What `weir connect` writes for an agent and a scope. It runs once for each, to save time."""
    written = {}

    def settings(name, *options):
        if (name, options) not in written:
            agent = AGENTS[name](tmp_path_factory.mktemp("connect"), dev.env)
            assert connect(agent, name, *options) == 0
            written[name, options] = {
                file.relative_to(agent.project): file.read_text()
                for file in agent.project.glob(".*/*")
            }
        return written[name, options]

    return settings


@pytest.fixture(params=os.environ["WEIR_TEST_AGENTS"].split())
def agent(request, dev, connected_settings, tmp_path):
    only = request.node.get_closest_marker("only")
    if only and request.param not in only.args:
        pytest.skip(f"this is about {' and '.join(only.args)}")
    made = AGENTS[request.param](tmp_path, dev.env)
    scope = request.node.get_closest_marker("scope")
    options = ("--scope", *scope.args) if scope else ()
    for file, text in connected_settings(made.name, *options).items():
        made.write(file, text)
    return made


def pytest_configure(config):
    config.addinivalue_line("markers", "only(*agents): the test is for these agents")
    config.addinivalue_line("markers", "scope(name): the agent is connected under this scope")
    config.addinivalue_line("markers", "thorough: it runs only for an agent that is named")
