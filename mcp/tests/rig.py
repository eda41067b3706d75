"""The processes that the tests start: Weir, relays and servers, all on free ports of loopback."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WEIR = str(ROOT / "app/src/main/sh/weir")
PACKAGES = HERE / "node_modules/@modelcontextprotocol"
EVERYTHING = str(PACKAGES / "server-everything/dist/index.js")
FILESYSTEM = str(PACKAGES / "server-filesystem/dist/index.js")
BOTH_ERAS = [sys.executable, str(HERE / "server.py")]
PATIENCE = 180


class Rig(ExitStack):
    """The relays find Weir by the file that `weir dev` writes. Leaving it ends every process."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self._started = 0
        # One of the reference server's tools returns its whole environment.
        self.env = {name: os.environ[name] for name in ("PATH", "JAVA_HOME") if name in os.environ}
        self.env |= {
            "HOME": str(folder),
            # With no cache the launcher archives no classes, in a JVM that would outlive the tests.
            "XDG_CACHE_HOME": os.devnull,
            "WEIR_JAR": str(ROOT / "app/target/weir.jar"),
            "JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        }

    def weir(self, config=HERE / "weir.yaml"):
        ports = ["--port", "0", "--http-port", "0"]
        self._start([WEIR, "dev", "--temporary", "--config", config, *ports])

    def listening_relay(self, *arguments):
        return self._start([WEIR, "mcp", "--listen", "0", *arguments])["url"]

    def everything(self):
        command = ["node", "--import", HERE / "loopback.js", EVERYTHING, "streamableHttp"]
        return self._start(command)["url"]

    def both_eras(self):
        return self._start([*BOTH_ERAS, "--http"])["url"]

    def _start(self, command):
        """Returns the fields of the process's `ready` line."""
        self._started += 1
        log = self.folder / f"{self._started}.log"
        with log.open("w") as out:
            process = subprocess.Popen(command, stdout=out, stderr=out, env=self.env)
        self.callback(process.wait, PATIENCE)
        self.callback(process.terminate)
        limit = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < limit:
            for line in log.read_text().splitlines(keepends=True):
                if line.startswith("ready ") and line.endswith("\n"):
                    return dict(field.split("=", 1) for field in line.split() if "=" in field)
            time.sleep(0.05)
        raise RuntimeError(f"{command} did not start:\n{log.read_text()}")
