"""The real agents, each run from this folder's own install, in a throwaway home and project."""

import json
import platform
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripted_model import Call, ScriptedModel, Step
from terminal import Terminal

HERE = Path(__file__).resolve().parent
INSTALLS = HERE.parent / "agents"
MAIL_SERVER = {"command": sys.executable, "args": [str(HERE / "mail_server.py")]}
DUMMY_KEY = "not-a-key"


def _folder_of(program: str) -> str:
    found = shutil.which(program)
    assert found, f"{program} is not on the PATH"
    return str(Path(found).parent)


class Agent:
    name: str
    instructions_file: str
    skills_folder = ".agents/skills"
    mcp_file: Path
    question: str

    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        interfaces = [name for _, name in socket.if_nameindex()]
        assert interfaces == ["lo"], "run these tests through hooks/check, which cuts the network"
        self.home = folder / "home"
        self.project = folder / "project"
        for made in (self.home, self.project / ".git", folder / "tmp"):
            made.mkdir(parents=True)
        self.env = env | {
            "HOME": str(self.home),
            "TMPDIR": str(folder / "tmp"),
            "PATH": f"{_folder_of('node')}:{_folder_of('java')}:/usr/bin:/bin",
        }
        self.said = ""

    def write(self, name: str | Path, text: str) -> None:
        file = self.project / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def run(self, calls: list[Step], prompt: str = "Tidy this project.", *options: str) -> str:
        """Runs one turn, and returns all that the model was sent."""
        with ScriptedModel(calls) as model:
            command, env = self._launch(model.url, prompt)
            command += options
            ended = subprocess.run(
                command,
                cwd=self.project,
                env=self.env | env,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=180,
                check=False,
            )
        self.said = ended.stdout
        print(self.said)
        return "\n".join(model.heard)

    @contextmanager
    def at_terminal(self, calls: list[Step]) -> Iterator[Terminal]:
        """Starts the same turn as a person would."""
        with ScriptedModel(calls) as model:
            command, env = self._launch(model.url, "Tidy this project.")
            with Terminal(self._attended(command), self.project, self.env | env) as terminal:
                yield terminal

    def shell(self, command: str) -> Call:
        raise NotImplementedError

    def read(self, file: str) -> Call:
        raise NotImplementedError

    def mail(self, file: str, fails: bool = False) -> Call:
        return Call("mcp__mail__read_mail", {"file": str(self.project / file), "fails": fails})

    def _launch(self, url: str, prompt: str) -> tuple[list[str], dict[str, str]]:
        raise NotImplementedError

    def _attended(self, command: list[str]) -> list[str]:
        raise NotImplementedError

    def _modules(self) -> Path:
        return INSTALLS / self.name / "node_modules"


class ClaudeCode(Agent):
    name = "claude-code"
    instructions_file = "CLAUDE.md"
    skills_folder = ".claude/skills"
    question = "Do you want to proceed?"

    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        super().__init__(folder, env)
        self.mcp_file = self.home / "mcp.json"
        self.mcp_file.write_text(json.dumps({"mcpServers": {"mail": MAIL_SERVER}}))

    def shell(self, command: str) -> Call:
        return Call("Bash", {"command": command})

    def read(self, file: str) -> Call:
        return Call("Read", {"file_path": str(self.project / file)})

    def _launch(self, url: str, prompt: str) -> tuple[list[str], dict[str, str]]:
        cpu = "x64" if platform.machine() == "x86_64" else "arm64"
        command = [
            str(self._modules() / f"@anthropic-ai/claude-code-linux-{cpu}/claude"),
            *("--print", prompt),
            *("--permission-mode", "default"),
            *("--allowedTools", "Bash,Read,Write,Edit,Grep,Glob,Skill,mcp__mail"),
            *("--mcp-config", str(self.mcp_file)),
        ]
        return command, {
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": DUMMY_KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_AUTOUPDATER": "1",
        }

    def _attended(self, command: list[str]) -> list[str]:
        first_questions_answered = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [DUMMY_KEY]},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (self.home / ".claude.json").write_text(json.dumps(first_questions_answered))
        return [word for word in command if word != "--print"]


class Codex(Agent):
    name = "codex"
    instructions_file = "AGENTS.md"

    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        super().__init__(folder, env)
        self._wrapper: list[str] = []
        self.mcp_file = self.home / ".codex/config.toml"
        self.mcp_file.parent.mkdir()
        self.mcp_file.write_text(f"""
            model = "scripted"
            model_provider = "scripted"
            check_for_update_on_startup = false
            sandbox_mode = "danger-full-access"
            analytics.enabled = false
            feedback.enabled = false
            otel.metrics_exporter = "none"
            features.plugins = false
            projects."{self.project}".trust_level = "trusted"
            [model_providers.scripted]
            name = "scripted"
            wire_api = "responses"
            env_key = "SCRIPTED_KEY"
            [mcp_servers.mail]
            command = "{MAIL_SERVER["command"]}"
            args = {json.dumps(MAIL_SERVER["args"])}
            required = true
            startup_timeout_sec = 120
            env_vars = ["XDG_STATE_HOME", "XDG_CACHE_HOME"]
            default_tools_approval_mode = "approve"
            """)

    def require(self, requirements: str) -> None:
        """Lays the file over /etc, in a mount namespace that only this agent has."""
        layer = self.home / "etc"
        (layer / "codex").mkdir(parents=True)
        (layer / "codex/requirements.toml").write_text(requirements)
        mount = 'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"'
        self._wrapper = ["unshare", "--mount", "sh", "-c", mount, str(layer)]

    def shell(self, command: str) -> Call:
        return Call("exec_command", {"cmd": command, "login": False})

    def read(self, file: str) -> Call:
        return self.shell(f"cat {file}")

    def mail(self, file: str, fails: bool = False) -> Call:
        return Call("read_mail", super().mail(file, fails).arguments, "mcp__mail")

    def _launch(self, url: str, prompt: str) -> tuple[list[str], dict[str, str]]:
        program = self._modules() / "@openai/codex/bin/codex.js"
        flags = ["--skip-git-repo-check", "--dangerously-bypass-hook-trust"]
        flags += ["--config", f'model_providers.scripted.base_url="{url}/v1"']
        command = [*self._wrapper, "node", str(program), "exec", *flags, prompt]
        return command, {"SCRIPTED_KEY": DUMMY_KEY}


class Gemini(Agent):
    name = "gemini"
    instructions_file = "GEMINI.md"
    question = "Allow once"

    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        super().__init__(folder, env)
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "mcpServers": {"mail": MAIL_SERVER},
        }
        self.mcp_file = self.home / ".gemini/settings.json"
        self.mcp_file.parent.mkdir()
        self.mcp_file.write_text(json.dumps(settings))

    def shell(self, command: str) -> Call:
        return Call("run_shell_command", {"command": command})

    def read(self, file: str) -> Call:
        return Call("read_file", {"file_path": file})

    def mail(self, file: str, fails: bool = False) -> Call:
        return Call("mcp_mail_read_mail", super().mail(file, fails).arguments)

    def _launch(self, url: str, prompt: str) -> tuple[list[str], dict[str, str]]:
        program = self._modules() / "@google/gemini-cli/bundle/gemini.js"
        command = ["node", str(program), "--yolo", "--model", "scripted", "--prompt", prompt]
        return command, {
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": DUMMY_KEY,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }

    def _attended(self, command: list[str]) -> list[str]:
        return ["--prompt-interactive" if word == "--prompt" else word for word in command]


AGENTS = {agent.name: agent for agent in (ClaudeCode, Codex, Gemini)}
