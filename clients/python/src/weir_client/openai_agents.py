"""Weir for the OpenAI Agents SDK. Install `weir-client[openai-agents]`.

agent = protect(Agent(name="Assistant", tools=[...], mcp_servers=[...]))
"""

import copy
import functools
import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar, Unpack
from weakref import WeakKeyDictionary, WeakSet

from agents import (
    Agent,
    AgentHooks,
    CustomTool,
    FunctionTool,
    Handoff,
    RunContextWrapper,
    Tool,
    TResponseInputItem,
)

from ._frameworks.blocks import read_of
from ._frameworks.definition import Definition
from ._frameworks.guard import Guard, GuardOptions
from ._frameworks.openai_tools import LOCAL_TOOLS, GuardedTools, calling_guard
from ._frameworks.session import SENDER, Session
from ._questions import Item

__all__ = ["protect"]

_Agent = TypeVar("_Agent", bound=Agent[Any])
_Naming = str | Callable[[RunContextWrapper[Any]], str] | None

# One run may hand over between agents that were protected apart, and runs may share an agent.
_runs: WeakKeyDictionary[RunContextWrapper[Any], "_Run"] = WeakKeyDictionary()
_started: WeakSet[RunContextWrapper[Any]] = WeakSet()


def protect(agent: _Agent, *, session: _Naming = None, **options: Unpack[GuardOptions]) -> _Agent:
    """Puts Weir's guardrails on the agent's tools, those of its MCP servers too, and returns it.

    They extend to its clones, its handoffs and the agents that it uses as tools. `session` names
    the conversation, or is a function of the run's context that does. Without it each run is one.
    """
    if not isinstance(agent, Agent):
        raise TypeError(f"protect takes an Agent, but got {type(agent).__name__}")
    if hasattr(agent, "_weir") and not agent._weir.is_inherited:
        raise ValueError(f"the agent {agent.name!r} is protected already")
    return _Protection(Guard(**options), session).put_on(agent)


@dataclass(frozen=True)
class _Protection:
    guard: Guard
    naming: _Naming
    is_inherited: bool = False
    """Another agent leads to this one, and lends it its guard for the run."""

    def put_on(self, agent: _Agent) -> _Agent:
        """An agent's clones have its class, and would lose anything that is set on it alone."""
        base: type[Agent[Any]] = getattr(agent, "_weir_base", type(agent))

        # The SDK calls this before each turn, and it is the one place that has MCP tools too.
        @functools.wraps(base.get_all_tools)
        async def get_all_tools(
            agent: Agent[Any], run_context: RunContextWrapper[Any]
        ) -> list[Tool]:
            tools = await base.get_all_tools(agent, run_context)
            run = self._join(run_context)
            run.extend_from(agent, tools)
            if not isinstance(agent.hooks, _Recalling):
                agent.hooks = _Recalling(agent.hooks or AgentHooks())
            return await run.guarded(run_context, tools)

        members = {"_weir": self, "_weir_base": base, "get_all_tools": get_all_tools}
        agent.__class__ = type(base.__name__, (base,), members)
        return agent

    def _join(self, context: RunContextWrapper[Any]) -> "_Run":
        """The first agent of a run names its session."""
        before = _runs.get(context)
        lent = before.guard if before else calling_guard.get()
        guard = lent if lent and self.is_inherited else self.guard
        if before:
            _runs[context] = _Run(guard, before.naming, before.session)
        else:
            named = self.naming(context) if callable(self.naming) else self.naming
            session = guard.session(named, lambda: uuid.uuid4().hex)
            _runs[context] = _Run(guard, self.naming, session)
        return _runs[context]


@dataclass(frozen=True)
class _Run:
    guard: Guard
    naming: _Naming
    session: Session

    def extend_to(self, agent: _Agent) -> _Agent:
        """The caller may start its next run with this agent, which must then be protected too."""
        had: _Protection | None = getattr(agent, "_weir", None)
        if had is None:
            _Protection(self.guard, self.naming, is_inherited=True).put_on(agent)
        elif had.is_inherited and had.naming not in (None, self.naming):
            # It serves several conversations, so by itself it belongs to none of them.
            _Protection(had.guard, None, is_inherited=True).put_on(agent)
        return agent

    def extend_from(self, agent: Agent[Any], tools: list[Tool]) -> None:
        for other in [*agent.handoffs, *(getattr(tool, "_agent_instance", None) for tool in tools)]:
            if isinstance(other, Agent):
                self.extend_to(other)
            elif isinstance(other, Handoff) and not isinstance(other.on_invoke_handoff, _Handover):
                other.on_invoke_handoff = _Handover(self, other.on_invoke_handoff)

    async def guarded(self, run: RunContextWrapper[Any], tools: list[Tool]) -> list[Tool]:
        guard, session = self.guard, self.session
        await guard.arun(lambda: guard.recall(session, _prompts(run.turn_input)))
        described = [tool for tool in tools if isinstance(tool, FunctionTool | CustomTool)]
        descriptions = iter(
            await guard.arun(lambda: guard.describe(session, [*map(_definition, described)]))
        )
        guarded = []
        for given in tools:
            tool = copy.copy(given) if isinstance(given, LOCAL_TOOLS) else given
            if isinstance(tool, FunctionTool | CustomTool):
                description = next(descriptions)
                if description is None:
                    continue
                tool.description = description
            if isinstance(tool, CustomTool):
                tool.tool_config = {**tool.tool_config, "description": tool.description}
            guarded.append(GuardedTools(guard, session).wrap(tool))
        return guarded


@dataclass(frozen=True)
class _Handover:
    """A `Handoff` names its agent only when it is taken."""

    first: _Run
    invoke: Callable[[RunContextWrapper[Any], str], Awaitable[Agent[Any]]]

    async def __call__(self, run: RunContextWrapper[Any], arguments: str) -> Agent[Any]:
        return _runs.get(run, self.first).extend_to(await self.invoke(run, arguments))


class _Recalling(AgentHooks[Any]):
    """Tells Weir of the results from before this run, or before it was resumed.

    Only a hook is shown them. The agent's own hooks run as they did.
    """

    def __init__(self, own: AgentHooks[Any]) -> None:
        self._own = own
        for name in dir(AgentHooks()):
            if name.startswith("on_") and name != "on_llm_start":
                setattr(self, name, getattr(own, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_own"), name)

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Agent[Any],
        system_prompt: str | None,
        input_items: list[TResponseInputItem],
    ) -> None:
        if context not in _started and (run := _runs.get(context)):
            await run.guard.arun(lambda: run.guard.recall(run.session, _results(input_items)))
            _started.add(context)
        await self._own.on_llm_start(context, agent, system_prompt, input_items)


def _definition(tool: FunctionTool | CustomTool) -> Definition:
    if isinstance(tool, CustomTool):
        return Definition(tool.name, tool.description, tool.format)
    return Definition(
        tool.name, tool.description, [tool.params_json_schema, tool.output_json_schema]
    )


def _prompts(entries: list[TResponseInputItem]) -> list[Item]:
    return _read(SENDER, [dict(one).get("content") for one in entries if one.get("role") == "user"])


def _results(entries: list[TResponseInputItem]) -> list[Item]:
    return _read("tool_result:earlier", [dict(one).get("output") for one in entries])


def _read(source: str, contents: list[object]) -> list[Item]:
    lists = ([content] if isinstance(content, str) else content for content in contents)
    return [item for one in lists if isinstance(one, list) for item in read_of(source, one)]
