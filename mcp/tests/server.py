"""A server of both eras on the official SDK, with what the conformance suite asks a server to have.

The reference servers speak only the earlier era, and have none of the suite's tools.
"""

import base64
import socket
import sys
from typing import Annotated

import anyio
import mcp_types as types
import uvicorn
from mcp.server.mcpserver import Context, Elicit, ListRoots, MCPServer, Resolve, Sample, UserMessage
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA="
PICTURE = types.ImageContent(data=PNG, mime_type="image/png")

server = MCPServer("both-eras", version="1", instructions="These tools return samples.")


def tool(function):
    return server.tool(description="Returns a sample.")(function)


def prompt(function):
    return server.prompt(description="A sample prompt.")(function)


def embedded(uri):
    contents = types.TextResourceContents(uri=uri, mime_type="text/plain", text="A sample.")
    return types.EmbeddedResource(resource=contents)


def form(message, field, kind="string"):
    schema = {"type": "object", "properties": {field: {"type": kind}}, "required": [field]}
    params = types.ElicitRequestFormParams(message=message, requested_schema=schema)
    return types.ElicitRequest(params=params)


def question(text):
    return [types.SamplingMessage(role="user", content=types.TextContent(text=text))]


def sampling(text):
    params = types.CreateMessageRequestParams(messages=question(text), max_tokens=50)
    return types.CreateMessageRequest(params=params)


def once_answered(ctx, state=None, **requests):
    if requests.keys() <= (ctx.input_responses or {}).keys():
        return "Thank you: state-ok"
    return types.InputRequiredResult(input_requests=requests, request_state=state)


class Name(BaseModel):
    name: str


def ask_name() -> Elicit[Name]:
    return Elicit("What is your name?", Name)


def ask_model(prompt: str) -> Sample:
    return Sample(question(prompt), max_tokens=50)


def ask_roots() -> ListRoots:
    return ListRoots()


@tool
def repeat(region: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Region"})]) -> str:
    return region


@tool
def greet(person: Annotated[Name, Resolve(ask_name)]) -> str:
    return f"Hello, {person.name}."


@tool
def test_simple_text():
    return "A sample."


@tool
def test_image_content():
    return PICTURE


@tool
def test_audio_content():
    return types.AudioContent(data=WAV, mime_type="audio/wav")


@tool
def test_embedded_resource():
    return embedded("test://embedded-resource")


@tool
def test_multiple_content_types():
    return ["A sample.", PICTURE, embedded("test://mixed-content-resource")]


@tool
def test_error_handling():
    raise ToolError("This tool always fails.")


@tool
async def test_tool_with_logging(ctx: Context):
    for step in ("started", "processing data", "completed"):
        await ctx.info(f"Tool execution {step}")
        await anyio.sleep(0.05)
    return "Done."


@tool
async def test_logging_tool(ctx: Context):
    return await test_tool_with_logging(ctx)


@tool
async def test_tool_with_progress(ctx: Context):
    for done in (0, 50, 100):
        await ctx.report_progress(done, 100, f"{done}% is done.")
        await anyio.sleep(0.05)
    return "Done."


@tool
def test_sampling(prompt: str, answer: Annotated[types.CreateMessageResult, Resolve(ask_model)]):
    return f"LLM response: {answer.content}"


@tool
def test_elicitation(message: str, person: Annotated[Name, Resolve(ask_name)]):
    return f"User response: {person}"


@tool
def test_missing_capability(roots: Annotated[types.ListRootsResult, Resolve(ask_roots)]):
    return "Done."


@tool
async def test_trigger_tool_change(ctx: Context):
    await ctx.notify_tools_changed()
    return "Done."


@tool
async def test_trigger_prompt_change(ctx: Context):
    await ctx.notify_prompts_changed()
    return "Done."


@tool
def test_input_required_result_elicitation(ctx: Context):
    return once_answered(ctx, user_name=form("What is your name?", "name"))


@tool
def test_streaming_elicitation(ctx: Context):
    return test_input_required_result_elicitation(ctx)


@tool
def test_input_required_result_sampling(ctx: Context):
    return once_answered(ctx, capital_question=sampling("What is the capital of France?"))


@tool
def test_input_required_result_capabilities(ctx: Context):
    return test_input_required_result_sampling(ctx)


@tool
def test_input_required_result_list_roots(ctx: Context):
    return once_answered(ctx, client_roots=types.ListRootsRequest())


@tool
def test_input_required_result_request_state(ctx: Context):
    return once_answered(ctx, "asked", confirm=form("Please confirm", "ok", "boolean"))


@tool
def test_input_required_result_tampered_state(ctx: Context):
    return test_input_required_result_request_state(ctx)


@tool
def test_input_required_result_multiple_inputs(ctx: Context):
    return once_answered(
        ctx,
        "asked",
        user_name=form("What is your name?", "name"),
        greeting=sampling("Write a greeting."),
        client_roots=types.ListRootsRequest(),
    )


@tool
def test_input_required_result_multi_round(ctx: Context):
    if ctx.request_state is None:
        return once_answered(ctx, "first", step1=form("What is your name?", "name"))
    return once_answered(ctx, "second", step2=form("Which colour do you like?", "color"))


@server.resource("test://static-text", description="A text.", mime_type="text/plain")
def static_text():
    return "A sample."


@server.resource("test://static-binary", description="A picture.", mime_type="image/png")
def static_binary():
    return base64.b64decode(PNG)


@server.resource("test://template/{id}/data", description="A row.", mime_type="application/json")
def row(id: str):
    return {"id": id}


@prompt
def test_simple_prompt():
    return "A sample."


@prompt
def test_prompt_with_arguments(arg1: str, arg2: str):
    return f"Prompt with arguments: arg1='{arg1}', arg2='{arg2}'"


@prompt
def test_prompt_with_embedded_resource(resourceUri: str):
    return [UserMessage(embedded(resourceUri)), UserMessage("Please read it.")]


@prompt
def test_prompt_with_image():
    return [UserMessage(PICTURE), UserMessage("Please describe it.")]


@prompt
def test_input_required_result_prompt(ctx: Context):
    return once_answered(ctx, user_context=form("Which context?", "context"))


@server.completion()
async def complete(ref, argument, context):
    return types.Completion(values=["paris", "park"])


if __name__ == "__main__":
    if "--http" in sys.argv:
        door = socket.create_server(("127.0.0.1", 0))
        print(f"ready url=http://127.0.0.1:{door.getsockname()[1]}/mcp", flush=True)
        config = uvicorn.Config(server.streamable_http_app(), timeout_graceful_shutdown=1)
        uvicorn.Server(config).run([door])
    else:
        server.run()
