"""A program on a terminal of its own, which a test reads and types into."""

import os
import re
import select
import signal
import subprocess
import termios
import time
from collections.abc import Callable
from pathlib import Path

PATIENCE = 90
ESCAPES_AND_SPACES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\s")


class Terminal:
    def __init__(self, command: list[str], folder: Path, env: dict[str, str]) -> None:
        self._screen, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (50, 200))
        self._shown = b""
        self._process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            cwd=folder,
            env=env | {"TERM": "xterm-256color"},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._screen)

    def wait_for(self, words: str) -> None:
        self._until(lambda: words.replace(" ", "") in self._text(), b"")

    def press_enter_until(self, done: Callable[[], bool]) -> None:
        """A dialog may ignore a key that comes right after it opens."""
        self._until(done, b"\r")

    def _until(self, done: Callable[[], bool], keys: bytes) -> None:
        end = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < end, self._text()[-2000:]
            os.write(self._screen, keys)
            time.sleep(0.3)
            while select.select([self._screen], [], [], 0)[0]:
                self._shown += os.read(self._screen, 1 << 16)

    def _text(self) -> str:
        return ESCAPES_AND_SPACES.sub("", self._shown.decode(errors="replace"))
