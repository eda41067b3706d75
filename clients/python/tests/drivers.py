"""Runs one conversation in a real framework, with a scripted model that records what it gets."""

import asyncio
import json
from dataclasses import dataclass
from uuid import uuid4

import agents
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition

from weir_client.langchain import WeirMiddleware
from weir_client.openai_agents import protect


@dataclass
class Seen:
    """The model's view at its last turn."""

    tools: dict[str, str]
    results: list[str]


class Model(BaseChatModel):
    """Makes each call of its script in turn, and then answers."""

    script: list
    seen: Seen | None = None
    tools: list | None = None

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        self.tools = [convert_to_openai_tool(tool)["function"] for tool in tools]
        return self

    def _generate(self, messages, *_, **__):
        self.seen = Seen(
            {tool["name"]: tool["description"] for tool in self.tools or []},
            [text_of(message.content) for message in messages if message.type == "tool"],
        )
        calls = [
            {"name": name, "args": arguments, "id": f"call-{len(messages)}"}
            for name, arguments in self.script[:1]
        ]
        del self.script[:1]
        return ChatResult(generations=[ChatGeneration(message=AIMessage("", tool_calls=calls))])


def text_of(content):
    return content if isinstance(content, str) else json.dumps(content)


def langchain_tools(functions):
    return [StructuredTool.from_function(function) for function in functions]


def langchain(functions, script, prompt, *, is_async=False, **options):
    model = Model(script=script)
    agent = create_agent(model, langchain_tools(functions), middleware=[WeirMiddleware(**options)])
    given = {"messages": [{"role": "user", "content": prompt}]}
    asyncio.run(agent.ainvoke(given)) if is_async else agent.invoke(given)
    return model.seen


def langgraph(functions, script, prompt, **options):
    weir, tools = WeirMiddleware(**options), langchain_tools(functions)
    model = Model(script=script).bind_tools(weir.screen_tools(tools))
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", weir.tool_node(tools))
    graph.add_edge(START, "model").add_edge("tools", "model")
    graph.add_conditional_edges("model", tools_condition)
    graph.compile().invoke({"messages": [("user", prompt)]})
    return model.seen


def openai_model(script):
    steps = [[function_call(*call, call_id=uuid4().hex)] for call in script]
    return ScriptedModel([*steps, [assistant_message("Done.")]])


def seen_by(model):
    call = model.last_call
    return Seen(
        {tool.name: getattr(tool, "description", "") for tool in call.tools},
        [text_of(item["output"]) for item in call.input if "output" in item],
    )


def openai_agents(functions, script, prompt, **options):
    model, tools = openai_model(script), [*map(agents.function_tool, functions)]
    agent = protect(agents.Agent(name="Assistant", model=model, tools=tools), **options)
    asyncio.run(agents.Runner.run(agent, prompt))
    return seen_by(model)
