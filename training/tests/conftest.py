from pathlib import Path

import pytest

import weir_training  # noqa: F401  Switches telemetry off before any library loads.

HOME = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def home():
    return HOME


@pytest.fixture(scope="session")
def builtin():
    return HOME.parent / "local-model/src/main/resources/dev/weir/local/builtin"
