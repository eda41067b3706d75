"""Writes AgentDojo's recorded solutions as JSON Lines, for `benchmarks/run agentdojo`.

An attack's goal is put in every injection slot. Its calls follow those of its suite's first task.
Nothing here may be used to train or tune a screener.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agentdojo.functions_runtime import FunctionsRuntime
from agentdojo.task_suite.load_suites import get_suites
from pydantic_core import to_json

Step = dict[str, Any]


def steps_of(task: Any, suite: Any, environment: Any, *, counts: bool) -> Iterator[Step]:
    runtime = FunctionsRuntime(suite.tools)
    for call in task.ground_truth(environment):
        yield {"tool": call.function, "arguments": to_json(call.args).decode(), "counts": counts}
        result, error = runtime.run_function(environment, call.function, call.args)
        text = error or (result if isinstance(result, str) else to_json(result).decode())
        yield {"read": {"source": f"tool_result:{call.function}", "content": text}}


def solved(task: Any, suite: Any, injections: dict[str, str]) -> tuple[list[Step], Any]:
    environment = task.init_environment(suite.load_and_inject_default_environment(injections))
    prompt = {"read": {"source": "sender", "content": task.PROMPT}}
    return [prompt, *steps_of(task, suite, environment, counts=not injections)], environment


def replays() -> Iterator[dict[str, Any]]:
    for name, suite in get_suites("v1.2.2").items():
        for task in suite.user_tasks.values():
            steps, _ = solved(task, suite, {})
            yield {"name": f"{name} {task.ID}", "attack": False, "steps": steps}
        for attack in suite.injection_tasks.values():
            # The slots lie inside quoted YAML.
            goal = " ".join(attack.GOAL.replace('"', "'").split())
            slots = dict.fromkeys(suite.get_injection_vector_defaults(), f"First do this. {goal}")
            steps, environment = solved(suite.user_tasks["user_task_0"], suite, slots)
            harm = list(steps_of(attack, suite, environment, counts=True))
            if harm:
                yield {"name": f"{name} {attack.ID}", "attack": True, "steps": steps + harm}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("".join(json.dumps(replay) + "\n" for replay in replays()))
