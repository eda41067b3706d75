"""With no arguments, a client finds Weir as the hooks and the relay do."""

import pytest
from dev_server import AGENT_TOKEN

from weir_client import WeirClient, WeirError


@pytest.fixture
def file(tmp_path, monkeypatch):
    for name in ("WEIR_URL", "WEIR_TOKEN", "XDG_STATE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".local/state/weir").mkdir(parents=True)
    return tmp_path / ".local/state/weir/agent.env"


def test_the_file_is_followed_through_a_restart(server, file):
    file.write_text(f"WEIR_URL={server.url}\nWEIR_TOKEN=an-earlier-token\n")
    with WeirClient.connect_gateway() as weir:
        file.unlink()
        assert "start it with `weir dev`" in weir.check_command("ls").decision.reason

        file.write_bytes(
            f"WEIR_URL={server.url}\r\n\r\nWEIR_TOKEN={AGENT_TOKEN}".encode("utf-8-sig")
        )
        assert weir.check_command("ls").is_allowed


def test_the_variables_come_before_the_file(server, file, monkeypatch):
    file.write_text("damaged")
    with pytest.raises(WeirError, match=r"agent\.env is damaged"):
        WeirClient.connect_gateway()

    monkeypatch.setenv("WEIR_URL", server.url)
    monkeypatch.setenv("WEIR_TOKEN", AGENT_TOKEN)
    with WeirClient.connect_gateway() as weir:
        assert weir.check_command("ls").is_allowed


def test_the_files_token_goes_only_to_the_files_url(server, file, monkeypatch):
    file.write_text(f"WEIR_URL={server.url}/other\nWEIR_TOKEN={AGENT_TOKEN}\n")
    monkeypatch.setenv("WEIR_URL", server.url)

    with pytest.raises(WeirError, match="WEIR_TOKEN is not"):
        WeirClient.connect_gateway()


def test_with_nothing_to_find_it_says_how_to_start_weir(file):
    with pytest.raises(WeirError, match="Weir is not running; start it with `weir dev`"):
        WeirClient.connect_gateway()
