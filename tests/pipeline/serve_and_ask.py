"""Serves a run, sends requests and presses Ctrl-C. A script, to run inside a network namespace."""

import json
import signal
import sys
from pathlib import Path

import requests

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.commands import UNBARB, descendants, left_behind, started

run, port, asked = sys.argv[1:]
client = requests.Session()
client.trust_env = False
with started([UNBARB, "serve", run, "--port", port]) as server:
    line = server.stderr.readline()
    assert line.startswith("Serving at"), line
    answers = [
        client.request("POST" if body else "GET", f"http://127.0.0.1:{port}{path}", json=body)
        for path, body in json.loads(Path(asked).read_text())
    ]
    children = descendants(server)
    server.send_signal(signal.SIGINT)
    said = server.communicate(timeout=120)[1]
    session = {"exit": server.returncode, "left_running": left_behind(children), "said": said}
print(json.dumps(session | {"answers": [(a.status_code, a.json()) for a in answers]}))
