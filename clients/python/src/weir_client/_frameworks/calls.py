"""Turns a model's tool call into the actions that Weir checks, and a refusal into a notice."""

import json
import shlex
from collections.abc import Mapping
from typing import Any

from .._questions import Action
from .._results import Checked

NOT_RUN_NOTICE = "[Not run: the security policy did not clear this call."

_SHELLS = frozenset(
    {"bash", "exec_command", "execute", "execute_command", "local_shell", "run_command"}
    | {"run_shell", "run_shell_command", "sh", "shell", "terminal"}
)
_COMMANDS = ("command", "commands", "cmd")
_FOLDERS = ("cwd", "workdir", "working_directory")


def actions_of(
    tool: str, arguments: Mapping[str, Any] | str, shell_tools: Mapping[str, str]
) -> list[Action]:
    """A shell tool's commands, or else the call as it is.

    Raises `ValueError` or `TypeError` if the arguments are no JSON object.
    """
    call = Action(tool=tool, arguments=arguments or {})
    if tool in shell_tools:
        keys: tuple[str, ...] = (shell_tools[tool],)
    elif tool.rpartition("__")[2].lower() in _SHELLS:
        keys = _COMMANDS
    else:
        return [call]
    fields = json.loads(str(call.arguments))
    commands = [command for key in keys for command in _take_commands(fields, key)]
    folder = next((key for key in _FOLDERS if isinstance(fields.get(key), str)), None)
    # One command of several may change the folder of the next.
    cwd = fields.pop(folder) if folder and len(commands) == 1 else None
    actions = [Action(command=command, cwd=cwd or None) for command in commands]
    # Standard input or an environment can name a destination too.
    has_more = any(value and isinstance(value, str | list | dict) for value in fields.values())
    return [*actions, call] if has_more or not actions else actions


def notice_for(checked: Checked) -> str:
    """What the model gets in place of the tool's result."""
    if checked.needs_approval:
        state = "It waits for a person's approval, after which the same call can be made again."
    else:
        state = "It was denied."
    reason = f" Reason: {checked.decision.reason}." if checked.decision.reason else ""
    return (
        f"{NOT_RUN_NOTICE} {state}{reason} Do not try another way; tell the user.]"
        f" [Request id: {checked.decision.id}]"
    )


def _take_commands(fields: dict[str, Any], key: str) -> list[str]:
    value = fields.get(key)
    if isinstance(value, str):
        return [fields.pop(key)]
    if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
        return []
    del fields[key]
    # Under a plural name it lists commands, and otherwise the words of one.
    return value if key.endswith("s") else [shlex.join(value)]
