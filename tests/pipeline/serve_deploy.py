"""Deploys `serve.yaml`, then a broken model. A script, to run inside a network namespace."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.commands import BIN, succeed, wait_until
from support.head_node import DASHBOARD, head_node
from support.serving import Client

models, port = sys.argv[1:]
shipped = (Path(__file__).parents[2] / "deploy/serve.yaml").read_text()
shipped = shipped.replace("8000", port).replace("# node_labels", "node_labels")


def deploy(model, file):
    file.write_text(shipped.replace("/mnt/shared/runs/first", f"{models}/{model}"))
    succeed([BIN / "serve", "deploy", file, DASHBOARD])
    wait_until(lambda: status() in ("RUNNING", "DEPLOY_FAILED"), seconds=180)


def status():
    token = {"Authorization": f"Bearer {os.environ['RAY_AUTH_TOKEN']}"}
    state = Client(DASHBOARD.split("=")[1]).get("/api/serve/applications/", headers=token).json()
    return state["applications"]["unbarb"]["status"]


def model_in_use():
    return (
        Client(f"http://127.0.0.1:{port}").post("/v1/score", json={"texts": ["a"]}).json()["model"]
    )


with head_node("--labels=role=serving") as home:
    deploy("first", home / "serve.yaml")
    print(model_in_use())
    deploy("broken", home / "serve.yaml")
    print(status(), model_in_use())
