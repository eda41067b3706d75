"""Puts the checks around each kind of tool that the OpenAI Agents SDK runs in this process."""

import dataclasses
import inspect
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

from agents import (
    ApplyPatchEditor,
    ApplyPatchOperation,
    ApplyPatchResult,
    ApplyPatchTool,
    CustomTool,
    FunctionTool,
    ItemHelpers,
    LocalShellCommandRequest,
    LocalShellTool,
    ShellCommandOutput,
    ShellCommandRequest,
    ShellResult,
    ShellTool,
    Tool,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
)
from openai.types.responses import ResponseFunctionToolCall
from pydantic import BaseModel
from pydantic_core import to_json

from .blocks import Block, part_of
from .guard import Cleaned, Guard
from .session import Session, calling_session

LOCAL_TOOLS = (FunctionTool, CustomTool, ShellTool, LocalShellTool, ApplyPatchTool)

calling_guard: ContextVar[Guard | None] = ContextVar("weir_calling_guard", default=None)
"""Set when a function tool runs, for an agent that is used as one."""

_ANY_CALL = ResponseFunctionToolCall(type="function_call", call_id="", name="", arguments="")


@dataclass(frozen=True)
class GuardedTools:
    """Function tools get guardrails. The SDK has none for the others, so their code is wrapped."""

    guard: Guard
    session: Session

    def wrap(self, tool: Tool) -> Tool:
        """Changes one of `LOCAL_TOOLS` in place, so it must be a copy."""
        if isinstance(tool, FunctionTool):
            # Last, since the first guardrail that rewrites a result skips those after it.
            before, after = tool.tool_input_guardrails or [], tool.tool_output_guardrails or []
            tool.tool_input_guardrails = [*before, ToolInputGuardrail(self._before, "weir")]
            tool.tool_output_guardrails = [*after, ToolOutputGuardrail(self._after, "weir")]
        elif isinstance(tool, CustomTool):
            tool.on_invoke_tool = partial(self._custom, tool.name, tool.on_invoke_tool)
        elif isinstance(tool, ShellTool) and tool.executor is not None:
            tool.executor = partial(self._shell, tool.executor)
        elif isinstance(tool, LocalShellTool):
            tool.executor = partial(self._local_shell, tool.executor)
        elif isinstance(tool, ApplyPatchTool):
            names = ("create_file", "update_file", "delete_file")
            edits = {name: partial(self._patch, getattr(tool.editor, name)) for name in names}
            tool.editor = cast(ApplyPatchEditor, SimpleNamespace(**edits))
        return tool

    async def _before(self, data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        if notice := await self._check(data.context.tool_name, data.context.tool_arguments):
            return ToolGuardrailFunctionOutput.reject_content(notice)
        # Each call has a task of its own, from which the tool then runs.
        calling_session.set(self.session)
        calling_guard.set(self.guard)
        return ToolGuardrailFunctionOutput.allow()

    async def _after(self, data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
        seen = ItemHelpers.tool_call_output_item(_ANY_CALL, data.output)["output"]
        blocks = _forms_of(data.output, seen) if isinstance(seen, str) else cast(list[Block], seen)
        cleaned = (await self._clean(data.context.tool_name, blocks)).blocks
        if cleaned == blocks:
            return ToolGuardrailFunctionOutput.allow()
        # A guardrail can put only text in a result's place.
        parts = map(part_of, cleaned[:1] if isinstance(seen, str) else cleaned)
        texts = [part.content for part in parts if isinstance(part.content, str)]
        return ToolGuardrailFunctionOutput.reject_content("\n\n".join(texts))

    async def _custom(self, name: str, invoke: Callable[..., Any], run: Any, text: str) -> Any:
        return await self._around(name, {"input": text}, lambda: invoke(run, text))

    async def _shell(self, execute: Callable[..., Any], request: ShellCommandRequest) -> Any:
        arguments = {"commands": request.data.action.commands}
        return await self._around("shell", arguments, lambda: execute(request))

    async def _local_shell(
        self, execute: Callable[..., Any], call: LocalShellCommandRequest
    ) -> Any:
        arguments = call.data.action.model_dump(exclude={"type"})
        return await self._around("local_shell", arguments, lambda: execute(call))

    async def _patch(self, edit: Callable[..., Any], change: ApplyPatchOperation) -> Any:
        arguments = {key: getattr(change, key) for key in ("type", "path", "diff", "move_to")}
        if notice := await self._check("apply_patch", arguments):
            return ApplyPatchResult(status="failed", output=notice)
        return await self._screened("apply_patch", lambda: edit(change))

    async def _around(self, tool: str, arguments: Mapping[str, Any], run: Callable[[], Any]) -> Any:
        return await self._check(tool, arguments) or await self._screened(tool, run)

    async def _screened(self, tool: str, run: Callable[[], Any]) -> Any:
        token = calling_session.set(self.session)
        try:
            result = run()
            result = await result if inspect.isawaitable(result) else result
        except Exception as fault:  # The SDK shows the model its message.
            message = await self._text(tool, str(fault))
            if message == str(fault):
                raise
            raise RuntimeError(message) from None
        finally:
            calling_session.reset(token)
        if isinstance(result, ShellResult):
            return replace(result, output=[await self._streams(tool, one) for one in result.output])
        if isinstance(result, ApplyPatchResult):
            return replace(result, output=result.output and await self._text(tool, result.output))
        text = await self._text(tool, str(result))
        return result if text == str(result) else text

    async def _streams(self, tool: str, output: ShellCommandOutput) -> ShellCommandOutput:
        stdout, stderr, *_ = [*(await self._clean(tool, [output.stdout, output.stderr])).blocks, ""]
        return replace(output, stdout=str(stdout), stderr=str(stderr))

    async def _text(self, tool: str, text: str) -> str:
        return str((await self._clean(tool, [text])).blocks[0])

    async def _check(self, tool: str, arguments: Mapping[str, Any] | str) -> str | None:
        return await self.guard.arun(lambda: self.guard.check(self.session, tool, arguments))

    async def _clean(self, tool: str, blocks: list[Block]) -> Cleaned:
        return await self.guard.arun(lambda: self.guard.clean(self.session, tool, blocks))


def _forms_of(output: object, seen: str) -> list[Block]:
    """Weir needs JSON to tell a whole field from prose, though the model gets Python's `str`."""
    if isinstance(output, dict | list | tuple):
        with suppress(TypeError, ValueError):
            return [json.dumps(output, ensure_ascii=False)]
    elif not isinstance(output, BaseModel) and not dataclasses.is_dataclass(output):
        return [seen]
    # An object's `str` may show what its JSON leaves out, so both are screened.
    return [to_json(output, fallback=str, bytes_mode="base64").decode(), seen]
