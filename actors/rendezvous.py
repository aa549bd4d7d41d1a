"""How training workers on one machine find each other: through a file.

PyTorch's usual TCP store listens on all interfaces, and asks DNS for the name of 127.0.0.1.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from ray.train.torch import TorchConfig
from ray.train.torch.config import _set_torch_distributed_env_vars, _TorchBackend
from torch.distributed import FileStore, init_process_group  # type: ignore[attr-defined]


@dataclass(kw_only=True)
class FileRendezvous(TorchConfig):  # type: ignore[misc]
    folder: Path

    @property
    def backend_cls(self) -> type:
        return _FileBackend


class _FileBackend(_TorchBackend):  # type: ignore[misc]
    def on_start(self, worker_group: Any, backend_config: FileRendezvous) -> None:
        worker_group.execute(_set_torch_distributed_env_vars)
        # A new file each time, since restarted workers must not read the old addresses.
        worker_group.execute(_join, backend_config.folder / uuid.uuid4().hex, backend_config)


def _join(file: Path, config: FileRendezvous) -> None:
    import ray.train

    context = ray.train.get_context()
    file.parent.mkdir(parents=True, exist_ok=True)
    init_process_group(
        config.backend,
        store=FileStore(str(file), context.get_world_size()),
        rank=context.get_world_rank(),
        world_size=context.get_world_size(),
        timeout=timedelta(seconds=config.timeout_s),
    )
