"""Joins a node to the head. On loopback, `ray start` refuses to."""

import signal

from ray._private.node import Node
from ray._private.parameter import RayParams

parameters = RayParams(
    gcs_address="127.0.0.1:6379",
    node_ip_address="127.0.0.1",
    num_cpus=4,
    resources={"TPU": 0},
    object_store_memory=200_000_000,
    dashboard_agent_listen_port=0,
    min_worker_port=0,
    max_worker_port=0,
)
Node(parameters, head=False)
print("joined", flush=True)
signal.pause()
