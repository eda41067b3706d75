"""Turns a model's tool call into the actions that Weir checks, and a refusal into a notice."""

import json
import re
import shlex
from collections.abc import Mapping
from typing import Any

from .._questions import Action
from .._results import Checked

NOT_RUN_NOTICE = "[Not run: the security policy did not clear this call."

# The words of which shell tools' names are made.
_NOUNS = frozenset({"bash", "cmd", "command", "commands", "sh", "shell", "terminal", "zsh"})
_HINTS = _NOUNS | {"exec", "execute", "process", "run"}
_WORDS = _HINTS | {"local", "script", "tool"}
_WORD_BREAK = re.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])")

_COMMANDS = ("command", "commands", "cmd")
_ARGUMENTS = ("args", "arguments", "argv")
_FOLDERS = ("cwd", "workdir", "working_directory")


def actions_of(
    tool: str, arguments: Mapping[str, Any] | str, shell_tools: Mapping[str, str]
) -> list[Action]:
    """A shell tool's commands, or else the call as it is. A tool that may be a shell has both.

    Raises `ValueError` or `TypeError` if the arguments are no JSON object.
    """
    call = Action(tool=tool, arguments=arguments or {})
    fields = json.loads(str(call.arguments))
    words = {word.lower() for word in _WORD_BREAK.split(tool.rpartition("__")[2]) if word}
    is_shell = tool in shell_tools or words <= _WORDS
    if tool in shell_tools:
        keys = [shell_tools[tool]]
    else:
        keys = [key for key in _COMMANDS if key in fields and words & _HINTS]
        if not keys and is_shell and words & _NOUNS:
            keys = [key for key in fields if key not in _FOLDERS]
    is_one_text = sum(isinstance(fields.get(key), str) for key in keys) < 2
    commands = [command for key in keys for command in _take_commands(fields, key)]
    if len(commands) == 1:
        rest = (line for key in _ARGUMENTS for line in _take_commands(fields, key) if line)
        commands = [" ".join([*commands, *rest])]
    folder = next((key for key in _FOLDERS if isinstance(fields.get(key), str)), None)
    # One command of several may change the folder of the next.
    cwd = fields.pop(folder) if folder and len(commands) == 1 else None
    actions = [Action(command=command, cwd=cwd or None) for command in commands]
    # Standard input or an environment can name a destination too.
    has_more = any(value and isinstance(value, str | list | dict) for value in fields.values())
    return actions if is_shell and is_one_text and actions and not has_more else [*actions, call]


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
    return value if key.endswith("s") and key not in _ARGUMENTS else [shlex.join(value)]
