"""Weir for LangChain's agents and LangGraph's tool nodes. Install `weir-client[langchain]`.

agent = create_agent(model, tools, middleware=[WeirMiddleware()])
"""

import copy
import uuid
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar, Unpack

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.config import get_config
from langgraph.errors import GraphBubbleUp
from langgraph.prebuilt import ToolNode
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command

from ._frameworks.blocks import Block, read_of
from ._frameworks.definition import Definition
from ._frameworks.guard import Guard, GuardOptions
from ._frameworks.session import SENDER, Session, calling_session
from ._questions import Item
from ._text import sha256

__all__ = ["WeirMiddleware"]

_Tool = TypeVar("_Tool", bound=BaseTool | dict[str, Any] | Callable[..., Any])
_Result = ToolMessage | Command[Any]

# Marks a message that a tool wrote, so that it never counts as the person's.
_FROM_TOOL = "weir_from_tool"


class WeirMiddleware(AgentMiddleware[Any, Any, Any]):
    """Screens tools' descriptions and results, and checks each call before it runs.

    Put it last in the list, so that it sees each call as it will run. The session is `session`,
    or else the run's `thread_id`.
    """

    def __init__(self, *, session: str | None = None, **options: Unpack[GuardOptions]) -> None:
        self._named = session
        self._guard = Guard(**options)
        self._node_tools: list[Definition] = []

    def tool_node(self, tools: Sequence[BaseTool | Callable[..., Any]], **options: Any) -> ToolNode:
        """A `ToolNode` for a graph of your own, with its calls checked and its results screened."""
        own = copy.copy(self)
        node = ToolNode(
            tools, wrap_tool_call=own.wrap_tool_call, awrap_tool_call=own.awrap_tool_call, **options
        )
        own._node_tools = [*map(_definition, node.tools_by_name.values())]
        return node

    def screen_tools(self, tools: Sequence[_Tool]) -> list[_Tool]:
        """The tools that such a graph may bind to its model."""
        return self._guard.run(lambda: self._cleared(None, tools))

    async def ascreen_tools(self, tools: Sequence[_Tool]) -> list[_Tool]:
        """`screen_tools`, for asyncio."""
        return await self._guard.arun(lambda: self._cleared(None, tools))

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        session = self._session(request.state)
        return handler(self._guard.run(lambda: self._before_model(session, request)))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        session = self._session(request.state)
        return await handler(await self._guard.arun(lambda: self._before_model(session, request)))

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]
    ) -> _Result:
        session = self._session(request.state)
        if refusal := self._guard.run(lambda: self._before_tool(session, request)):
            return refusal
        with _calling(session) as faults:
            result = handler(request)
        if faults:
            raise self._guard.run(lambda: self._screened_fault(session, request, faults[0]))
        return self._guard.run(lambda: self._screened(session, request, result))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        session = self._session(request.state)
        if refusal := await self._guard.arun(lambda: self._before_tool(session, request)):
            return refusal
        with _calling(session) as faults:
            result = await handler(request)
        if faults:
            raise await self._guard.arun(lambda: self._screened_fault(session, request, faults[0]))
        return await self._guard.arun(lambda: self._screened(session, request, result))

    def _session(self, state: object) -> Session:
        def made_up() -> str:
            # LangGraph gives each message a random id, so the first names the conversation.
            first = next(iter(_messages_in(state)), None)
            return sha256(f"{first.id} {first.content}") if first and first.id else uuid.uuid4().hex

        return self._guard.session(self._named or _thread_id(), made_up)

    async def _before_model(
        self, session: Session, request: ModelRequest[Any]
    ) -> ModelRequest[Any]:
        await self._guard.recall(session, _history(request.state))
        return request.override(tools=await self._cleared(session, request.tools))

    async def _cleared(self, session: Session | None, tools: Sequence[_Tool]) -> list[_Tool]:
        definitions = [_definition(tool) for tool in tools]
        descriptions = await self._guard.describe(session, definitions)
        cleared: list[Any] = []
        for tool, was, description in zip(tools, definitions, descriptions, strict=True):
            if description == was.description:
                cleared.append(tool)
            elif description is not None and isinstance(tool, BaseTool):
                cleared.append(tool.model_copy(update={"description": description}))
            elif description is not None:
                plain = convert_to_openai_tool(tool)
                plain["function"]["description"] = description
                cleared.append(plain)
        return cleared

    async def _before_tool(self, session: Session, request: ToolCallRequest) -> ToolMessage | None:
        call = request.tool_call
        await self._guard.recall(session, _history(request.state))
        # Such a graph's model read the descriptions before there was a session.
        await self._guard.describe(session, self._node_tools)
        notice = await self._guard.check(session, call["name"], call["args"])
        if notice is None:
            return None
        return ToolMessage(notice, name=call["name"], tool_call_id=call["id"], status="error")

    async def _screened(
        self, session: Session, request: ToolCallRequest, result: _Result
    ) -> _Result:
        # A tool that hands over to another agent passes on the messages that it was given.
        earlier = {message.id: message for message in _messages_in(request.state) if message.id}

        async def screened(value: Any) -> Any:
            if isinstance(value, BaseMessage) and earlier.get(value.id or "") != value:
                return await self._screened_message(session, request.tool_call["name"], value)
            if isinstance(value, Command):
                return replace(value, update=await screened(value.update))
            if type(value) is dict:
                return {key: await screened(member) for key, member in value.items()}
            if type(value) in (list, tuple):
                return type(value)([await screened(member) for member in value])
            return value

        cleaned: _Result = await screened(result)
        return cleaned

    async def _screened_message(
        self, session: Session, tool: str, message: BaseMessage
    ) -> BaseMessage:
        cleaned = await self._guard.clean(session, tool, _blocks(message))
        changes: dict[str, Any] = {}
        if cleaned.blocks != _blocks(message):
            is_text = cleaned.is_held or isinstance(message.content, str)
            changes["content"] = cleaned.blocks[0] if is_text else cleaned.blocks
        if not isinstance(message, ToolMessage):
            changes["response_metadata"] = {**message.response_metadata, _FROM_TOOL: tool}
        elif changes:
            # The artifact is the same result in another form, and a caller may pass it on.
            changes |= {"artifact": None, "status": "error" if cleaned.is_held else message.status}
        return message.model_copy(update=changes)

    async def _screened_fault(
        self, session: Session, request: ToolCallRequest, fault: Exception
    ) -> Exception:
        """Other middleware may show the model its message, which may quote a hostile server."""
        texts: list[Block] = [str(fault), repr(fault)]
        cleaned = await self._guard.clean(session, request.tool_call["name"], texts)
        return fault if cleaned.blocks == texts else ToolException(cleaned.blocks[0])


@contextmanager
def _calling(session: Session) -> Iterator[list[Exception]]:
    """Catches the tool's exception, so that one raised in its place does not carry it along."""
    faults: list[Exception] = []
    token = calling_session.set(session)
    try:
        yield faults
    except GraphBubbleUp:  # An interrupt, or a command for the parent graph.
        raise
    except Exception as fault:
        faults.append(fault)
    finally:
        calling_session.reset(token)


def _thread_id() -> object:
    try:
        return get_config().get("configurable", {}).get("thread_id")
    except RuntimeError:  # Outside any graph.
        return None


def _messages_in(state: object) -> list[BaseMessage]:
    fields = state if isinstance(state, dict) else getattr(state, "__dict__", {"messages": state})
    # A graph of one's own may keep them under another name.
    given = [fields["messages"]] if "messages" in fields else fields.values()
    return [m for one in given if isinstance(one, list) for m in one if isinstance(m, BaseMessage)]


def _blocks(message: BaseMessage) -> list[Block]:
    return [message.content] if isinstance(message.content, str) else list(message.content)


def _history(state: object) -> list[Item]:
    items = []
    for message in _messages_in(state):
        if isinstance(message, ToolMessage):
            items += read_of("tool_result:earlier", _blocks(message))
        elif isinstance(message, HumanMessage):
            # Summaries, and other agents' reports, take the person's role too.
            is_written = (
                message.name
                or "lc_source" in message.additional_kwargs
                or _FROM_TOOL in message.response_metadata
            )
            items += read_of("conversation" if is_written else SENDER, _blocks(message))
    return items


def _definition(tool: BaseTool | dict[str, Any] | Callable[..., Any]) -> Definition:
    if isinstance(tool, dict):
        return Definition(str(tool.get("name", "")), "", tool)
    function = convert_to_openai_tool(tool).get("function", {})
    if isinstance(tool, BaseTool):
        return Definition(tool.name, tool.description, function.get("parameters"))
    return Definition(function["name"], function.get("description", ""), function.get("parameters"))
