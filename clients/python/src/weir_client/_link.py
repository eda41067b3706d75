"""Where Weir's gateway is, and an agent's token for it. No message quotes the token."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ._errors import UnavailableError, WeirError

HOW_TO_START = "start it with `weir dev`, or set WEIR_URL and WEIR_TOKEN to one that runs"


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    token: str = field(repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "url", self.url.strip().rstrip("/"))
        object.__setattr__(self, "token", self.token.strip())
        if not self.url.startswith(("http://", "https://")):
            raise ValueError("url must start with http:// or https://")
        parts = urlsplit(self.url)
        # A pasted sign-in link holds a person's token, and messages quote the URL.
        if parts.query or parts.fragment or "@" in parts.netloc:
            raise ValueError("url must be like http://127.0.0.1:8420")
        if not self.token or not self.token.isprintable():
            raise ValueError("token must be one line of text")


def find() -> Link:
    """From `WEIR_URL` and `WEIR_TOKEN`, or else from the file that `weir dev` writes.

    The file's token is never sent to another URL than the file's.
    """
    url, token = _variable("WEIR_URL"), _variable("WEIR_TOKEN")
    dev = None if url and token else _read_file()
    if url and not token and (dev is None or dev.url != url.rstrip("/")):
        raise UnavailableError("WEIR_URL is set, but WEIR_TOKEN is not; set both, or neither")
    if dev is not None:
        url, token = dev.url, token or dev.token
    if not url:
        doubt = ", or WEIR_URL is unset" if token else ""
        raise UnavailableError(f"Weir is not running{doubt}; {HOW_TO_START}")
    try:
        return Link(url, token)
    except ValueError as fault:
        raise WeirError(f"WEIR_URL or WEIR_TOKEN cannot be used: {fault}") from None


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _read_file() -> Link | None:
    state = Path(_variable("XDG_STATE_HOME"))
    if not state.is_absolute():  # The XDG specification has a relative path ignored.
        state = Path(_variable("HOME") or _variable("USERPROFILE"), ".local/state")
    if not state.is_absolute():
        return None
    file = state / "weir/agent.env"
    try:
        lines = (line.partition("=") for line in file.read_text("utf-8-sig").splitlines())
        values = {name.strip(): value for name, _, value in lines}
        return Link(values.get("WEIR_URL", ""), values.get("WEIR_TOKEN", ""))
    except FileNotFoundError:
        return None
    except OSError as fault:
        raise WeirError(f"cannot read {file}: {fault.strerror}") from None
    except ValueError as fault:
        raise WeirError(f"{file} is damaged ({fault}); restart weir dev") from None
