"""How `unbarb publish` reaches `unbarb serve`: a socket that only their user can open.

No HTTP route changes the model, so a client's API key cannot.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path

from components.core.errors import UserError


def listen(port: int) -> Listener:
    # The port was free, so a socket of its name is left from a server that was killed.
    _socket(port).unlink(missing_ok=True)
    return Listener(str(_socket(port)))


def answer_forever(listener: Listener, publish: Callable[[str | None], str]) -> None:
    """`publish` takes a model, or None to roll back, and gives the name of what it now serves."""
    while True:
        with suppress(EOFError, ConnectionError), listener.accept() as connection:
            try:
                reply = {"name": publish(json.loads(connection.recv_bytes()))}
            except UserError as error:
                reply = {"error": str(error)}
            connection.send_bytes(json.dumps(reply).encode())


def ask_to_publish(port: int, model: str | None) -> str:
    try:
        with Client(str(_socket(port))) as connection:
            connection.send_bytes(json.dumps(model).encode())
            reply = json.loads(connection.recv_bytes())
    except (FileNotFoundError, ConnectionError, EOFError):
        raise UserError(f"No `unbarb serve` of yours is running here on port {port}.") from None
    if "error" in reply:
        raise UserError(reply["error"])
    return reply["name"]


def _socket(port: int) -> Path:
    # Not TMPDIR, which can be too deep: a socket's path has at most 107 bytes.
    folder = Path(f"/tmp/unbarb-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.lstat().st_uid != os.getuid() or folder.lstat().st_mode & 0o077:
        raise UserError(f"{folder} is open to other users. Remove it.")
    return folder / f"{port}.socket"
