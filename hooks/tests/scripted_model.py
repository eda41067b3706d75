"""A model that makes the tool calls it was given, one a turn, over the three vendors' APIs."""

import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

Json = dict[str, Any]
LAST_WORDS = "The script has ended."


class Call(NamedTuple):
    tool: str
    arguments: Json | str  # Codex's apply_patch takes plain text.
    namespace: str | None = None


Step = Call | Callable[[str], Call]


class ScriptedModel:
    """Keeps every request's body in `heard`, so that a test can see what reached the model.

    A step that is a function is given the latest request, and returns the call to make.
    """

    def __init__(self, calls: list[Step]) -> None:
        self.heard: list[str] = []
        self._calls = list(calls)
        self._made = 0
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["content-length"])).decode()
                model.heard.append(body)
                kind, reply = model._reply(self.path, json.loads(body))
                self.send_response(200)
                self.send_header("content-type", kind)
                self.end_headers()
                self.wfile.write(reply.encode())

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> "ScriptedModel":
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, path: str, request: Json) -> tuple[str, str]:
        if "count_tokens" in path or "countTokens" in path:
            return "application/json", '{"input_tokens": 1, "totalTokens": 1}'
        # A request without tools is an aside, such as for a title.
        call = None
        if request.get("tools") and self._made < len(self._calls):
            step = self._calls[self._made]
            call = step if isinstance(step, Call) else step(self.heard[-1])
            self._made += 1
        name = f"call_{len(self.heard)}"
        if "/messages" in path:
            events = _anthropic(call, name)
        elif "/responses" in path:
            events = _openai(call, name)
        elif "alt=sse" in path:
            return "text/event-stream", f"data: {json.dumps(_google(call))}\n\n"
        else:
            return "application/json", json.dumps(_google(call))
        stream = "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)
        return "text/event-stream", stream


def _anthropic(call: Call | None, name: str) -> list[Json]:
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": "scripted"}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": call.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    else:
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": LAST_WORDS}
    stop = {"stop_reason": "tool_use" if call else "end_turn"}
    return [
        {"type": "message_start", "message": message | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai(call: Call | None, name: str) -> list[Json]:
    item: Json
    if call is None:
        text = {"type": "output_text", "text": LAST_WORDS}
        item = {"type": "message", "role": "assistant", "content": [text]}
    elif isinstance(call.arguments, str):
        item = {"type": "custom_tool_call", "input": call.arguments}
    else:
        item = {"type": "function_call", "arguments": json.dumps(call.arguments)}
    if call:
        item |= {"name": call.tool, "call_id": name, "namespace": call.namespace}
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": name}},
    ]


def _google(call: Call | None) -> Json:
    part: Json = {"text": LAST_WORDS}
    if call:
        part = {"functionCall": {"name": call.tool, "args": call.arguments}}
    return {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
