"""The one client that adapters use when they are given none."""

import atexit
import os
import threading

from .. import _link
from .._async_client import AsyncWeirClient
from .._client import WeirClient
from .._options import Settings

_lock = threading.Lock()
_by_process: dict[int, WeirClient] = {}


def shared_client() -> WeirClient:
    """It looks for Weir at each call, so an agent may be built before Weir runs."""
    with _lock:
        if os.getpid() not in _by_process:
            client = _by_process[os.getpid()] = WeirClient(_connect)
            atexit.register(client.close)
        return _by_process[os.getpid()]


async def _connect() -> AsyncWeirClient:
    from .._gateway import GatewayTransport

    return AsyncWeirClient(GatewayTransport(_link.find, None), Settings())
