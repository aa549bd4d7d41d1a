"""The trace reader must see a leak, or the traced tests prove nothing."""

import sys

import pytest
from support import tracing
from support.commands import finish, succeed

V4 = '7 {}(3, {{sa_family=AF_INET, sin_port=htons({}), sin_addr=inet_addr("{}")}}, 16) = 0'
V6 = (
    "7 {}(3, {{sa_family=AF_INET6, sin6_port=htons({}), sin6_flowinfo=htonl(0), "
    'inet_pton(AF_INET6, "{}", &sin6_addr), sin6_scope_id=0}}, 28 <unfinished ...>'
)
KILLED_AMID_SIGNALS = """
import os, signal, time

def busy_child():
    child = os.fork()
    while not child:
        signal.raise_signal(signal.SIGWINCH)
    return child

for _ in range(600):
    children = [busy_child() for _ in range(16)]
    time.sleep(0.002)
    for child in children:
        os.kill(child, signal.SIGKILL)
    for child in children:
        os.waitpid(child, 0)
print("all ended")
"""
STOPS_OF_A_NEW_THREAD = """
import os, resource, socket, threading

def work():
    for _ in range(10_000):
        os.getppid()
    print(resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw)
    socket.socket().connect_ex(("127.0.0.1", 53))

threading.Thread(target=work).start()
"""


@pytest.mark.parametrize(
    ("line", "leaks"),
    [
        (V4.format("connect", 6379, "127.0.0.1"), False),
        (V6.format("connect", 80, "::ffff:127.0.0.1"), False),
        (V6.format("connect", 80, "::1"), False),
        (V4.format("connect", 80, "192.0.2.7"), True),
        (V4.format("sendto", 53, "127.0.0.53"), True),
        (V6.format("connect", 443, "2001:db8::1"), True),
    ],
)
def test_leaks_are_told_from_loopback(line, leaks):
    assert bool(tracing.leaks(line)) == leaks


@pytest.mark.skipif(not tracing.can_trace(), reason=tracing.NO_TRACING)
def test_a_real_wildcard_listener_and_a_failed_lookup_show_in_a_trace(tmp_path):
    code = "import socket as s; s.create_server(('', 0)); s.socket().connect(('127.0.0.1', 53))"
    finish(tracing.traced([sys.executable, "-c", code], tmp_path / "trace"))
    trace = (tmp_path / "trace").read_text()
    assert [leak.port for leak in tracing.leaks(trace)] == [53]
    assert [listener.host for listener in tracing.open_listeners(trace)] == ["0.0.0.0"]


@pytest.mark.skipif(not tracing.can_trace(), reason=tracing.NO_TRACING)
def test_tracing_outlasts_processes_that_are_killed_while_they_take_a_signal(tmp_path):
    # In a namespace of their own, no busy child outlives a tracer that quits.
    contained = ["unshare", "-rpf", "--kill-child"]
    command = tracing.traced([sys.executable, "-c", KILLED_AMID_SIGNALS], tmp_path / "trace")
    assert succeed([*contained, *command]).stdout == "all ended\n"


@pytest.mark.skipif(not tracing.can_trace(), reason=tracing.NO_TRACING)
def test_a_new_thread_is_stopped_for_its_network_calls_and_not_for_the_rest(tmp_path):
    command = tracing.traced([sys.executable, "-c", STOPS_OF_A_NEW_THREAD], tmp_path / "trace")
    assert int(succeed(command).stdout) < 1000
    assert [leak.port for leak in tracing.leaks((tmp_path / "trace").read_text())] == [53]
