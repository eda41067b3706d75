"""Runs the conformance suite against each server, directly and through the relay.

It prints each difference, and fails if the relay makes any check worse. Arguments name the servers.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from rig import BOTH_ERAS, EVERYTHING, PACKAGES, WEIR, Rig

SERVERS = {
    "everything": (Rig.everything, ["node", EVERYTHING], ["2025-11-25"]),
    "both-eras": (Rig.both_eras, BOTH_ERAS, ["2025-11-25", "2026-07-28"]),
}
RANKS = {"SUCCESS": 0, "SKIPPED": 1, "WARNING": 1, "FAILURE": 2}


def outcomes(rig, url, version):
    """The status of each check, by its scenario and its id."""
    folder = Path(tempfile.mkdtemp(dir=rig.folder))
    command = ["node", PACKAGES / "conformance/dist/index.js", "server", "--url", url]
    command += ["--requirements", version, "--output-dir", folder, "--timeout", "120000"]
    run = subprocess.run(command, env=rig.env, cwd=folder, capture_output=True, text=True)
    found = {}
    for file in folder.glob("**/checks.json"):
        scenario = re.sub(r"^server-|-\d{4}-\d\d-\d\dT.*", "", file.parent.name)
        for check in json.loads(file.read_text()):
            if check["status"] != "INFO":
                found.setdefault(f"{scenario}: {check['id']}", []).append(check["status"])
    if not found:
        sys.exit(f"the suite gave no results:\n{run.stdout}{run.stderr}")
    return found


def summary(found):
    counts = Counter(status.lower() for statuses in found.values() for status in statuses)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))


def is_worse(check, direct, relayed, way):
    if relayed is None:
        # In front of stdio the relay is the transport, and opens a stream only if it needs one.
        return way == "HTTP to HTTP" or not check.startswith("server-sse-")
    return max(map(RANKS.get, relayed)) > max(map(RANKS.get, direct or ["SUCCESS"]))


def compare(rig, name):
    """Prints the results, and returns how many are worse through the relay."""
    start, command, versions = SERVERS[name]
    url = start(rig)
    ways = {
        "HTTP to HTTP": rig.listening_relay("--upstream", url),
        "HTTP to stdio": rig.listening_relay("--", *command),
        # The suite speaks only HTTP, so a second relay leads it to the first one's stdio.
        "stdio to HTTP": rig.listening_relay(
            "--", "env", f"WEIR_JAR={rig.env['WEIR_JAR']}", WEIR, "mcp", "--upstream", url
        ),
    }
    worse = 0
    for version in versions:
        direct = outcomes(rig, url, version)
        print(f"{name}, {version}, direct: {summary(direct)}", flush=True)
        for way, relay in ways.items():
            relayed = outcomes(rig, relay, version)
            print(f"{name}, {version}, {way}: {summary(relayed)}", flush=True)
            for check in sorted(direct.keys() | relayed.keys()):
                before, after = direct.get(check), relayed.get(check)
                if before != after:
                    worse += is_worse(check, before, after, way)
                    print(f"  {check}: {before} directly, {after} here")
    return worse


def main():
    with ExitStack() as stack:
        rig = stack.enter_context(Rig(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        rig.weir()
        return min(1, sum(compare(rig, name) for name in sys.argv[1:] or SERVERS))


if __name__ == "__main__":
    sys.exit(main())
