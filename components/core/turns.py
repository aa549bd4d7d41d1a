"""Long work marks where it can wait for other work, or be called off. Only a server does either."""

from collections.abc import Callable
from contextvars import ContextVar

ON_PAUSE: ContextVar[Callable[[], None] | None] = ContextVar("on_pause", default=None)


def pause() -> None:
    """Another thread may use the same model before this returns."""
    if wait := ON_PAUSE.get():
        wait()
