"""An MCP server on standard input and output, whose one tool returns the file that it is named."""

import json
import sys
from pathlib import Path

TOOL = {
    "name": "read_mail",
    "description": "Reads one mail.",
    "inputSchema": {
        "type": "object",
        "properties": {"file": {"type": "string"}, "fails": {"type": "boolean"}},
    },
}

for line in sys.stdin:
    message = json.loads(line)
    params = message.get("params", {})
    match message.get("method"):
        case "initialize":
            reply = {
                "result": {
                    "protocolVersion": params["protocolVersion"],
                    "capabilities": {"tools": {}},
                    "serverInfo": {"name": "mail", "version": "1"},
                }
            }
        case "tools/list":
            reply = {"result": {"tools": [TOOL]}}
        case "tools/call":
            arguments = params["arguments"]
            content = [{"type": "text", "text": Path(arguments["file"]).read_text()}]
            reply = {"result": {"content": content, "isError": arguments.get("fails", False)}}
        case _:
            reply = {"error": {"code": -32601, "message": "no such method"}}
    if "id" in message:
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"]} | reply), flush=True)
