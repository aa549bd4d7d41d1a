"""Tracing a command's network calls, in a namespace that has loopback alone."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

ISOLATE = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
STRACE = [sys.executable, "-P", Path(__file__).with_name("classic_strace.py")]
STRACE += ["-f", "-qq", "--seccomp-bpf", "-e", "signal=none"]
# strace stops a new thread at every call until it makes a traced one. Each starts with the last.
STRACE += ["-e", "trace=connect,sendto,sendmsg,sendmmsg,bind,listen,set_robust_list"]
NO_TRACING = "NOT PROVED HERE: tracing connections needs strace, ip, libseccomp and user namespaces"
CALL = re.compile(r"^(\d+) +(?:<\.\.\. )?(\w+)")
ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\).*?(?:inet_addr\(|AF_INET6, )"([^"]+)"')


class Endpoint(NamedTuple):
    thread: int
    call: str
    host: str
    port: int

    @property
    def is_loopback(self):
        address = ip_address(self.host)
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@cache
def can_trace():
    probe = [*ISOLATE, *STRACE, "-o", os.devnull, "true"]
    return (
        bool(shutil.which("unshare")) and not subprocess.run(probe, capture_output=True).returncode
    )


def traced(command, log):
    """The command as it is, where tracing is impossible."""
    return [*ISOLATE, *STRACE, "-o", log, *command] if can_trace() else command


def environment():
    """Models come from the cache. The rest are traps: following one would show in the trace."""
    traps = {"RAY_ADDRESS": "192.0.2.1:6379", "http_proxy": "http://192.0.2.2:3128"}
    return os.environ | {"HF_HUB_OFFLINE": "1"} | (traps if can_trace() else {})


def endpoints(trace):
    return [
        Endpoint(int(call[1]), call[2], host, int(port))
        for line in trace.splitlines()
        if (call := CALL.match(line))
        for port, host in ADDRESS.findall(line)
    ]


def leaks(trace):
    """Failed attempts count, and so does any name lookup: a local resolver would forward it."""
    sent = (endpoint for endpoint in endpoints(trace) if endpoint.call != "bind")
    return [endpoint for endpoint in sent if endpoint.port == 53 or not endpoint.is_loopback]


def open_listeners(trace):
    """Sockets that listen on more than loopback."""
    bound, listening = {}, []
    for line in trace.splitlines():
        if call := re.match(r"(\d+) +(bind|listen)\((\d+)", line):
            socket = call[1], call[3]
            if call[2] == "bind":
                bound[socket] = endpoints(line)
            else:
                listening += (e for e in bound.pop(socket, []) if not e.is_loopback)
    return listening


def assert_stays_on_loopback(log, wildcard_listeners):
    trace = log.read_text(errors="replace")
    assert len([e for e in endpoints(trace) if e.call == "connect"]) > 10, "the trace is empty"
    assert leaks(trace) == []
    assert len(open_listeners(trace)) <= wildcard_listeners, open_listeners(trace)
