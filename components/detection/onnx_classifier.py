"""A classifier's int8 copy on ONNX Runtime. It needs no PyTorch, and so starts quickly too."""

import json
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.core.errors import UserError, first_line
from components.core.scores import OVERLAP, probabilities
from components.core.turns import pause
from components.storage.filesystem import require_readable

ONNX_FILE = "model.int8.onnx"
IDS = "input_ids"
# For each core: enough to keep it busy, and few enough that other work soon gets it after a pause.
WINDOWS_AHEAD = 4


class OnnxClassifier:
    """Each core reads whole windows, which wastes less than sharing out each matrix product."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        threads = threads or cpu_count()
        self.cores, self.most_ahead = ThreadPoolExecutor(threads), WINDOWS_AHEAD * threads
        try:
            session = self.cores.submit(_session, folder / ONNX_FILE)
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self.session = session.result()
        except Exception as error:  # Neither library has a narrower kind.
            require_readable(folder)
            raise UserError(f"The model in {folder} is damaged: {first_line(error)}") from error
        about = self.session.get_modelmeta().custom_metadata_map
        self.attributes: list[str] = json.loads(about["attributes"])
        window = int(about["window"])
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(window, stride=int(window * OVERLAP))
        # A comment that spells out a control token, such as `</s>`, is still only text.
        self.tokenizer.encode_special_tokens = True

    def predict_logits(self, texts: Iterable[str]) -> NDArray[np.float32]:
        """The log-odds of whole texts. The first are being read while the last are prepared."""
        ahead: deque[Future[NDArray[np.float32]]] = deque()

        def start(ids: list[int]) -> Future[NDArray[np.float32]]:
            if len(ahead) == self.most_ahead:
                ahead.popleft().result()
            pause()
            ahead.append(self.cores.submit(self._predict_window, ids))
            return ahead[-1]

        started = [[*map(start, self._windows(text))] for text in texts]
        worst = [np.max([window.result() for window in own], axis=0) for own in started]
        return np.array(worst, np.float32).reshape(-1, len(self.attributes))

    def score(self, texts: Sequence[str]) -> list[float]:
        return probabilities(self.predict_logits(texts)[:, 0]).tolist()

    def _windows(self, text: str) -> Iterator[list[int]]:
        first = self.tokenizer.encode(text)
        return (window.ids for window in (first, *first.overflowing))

    def _predict_window(self, ids: list[int]) -> NDArray[np.float32]:
        return self.session.run(None, {IDS: np.array([ids], np.int64)})[0][0, 0]


def _session(file: Path) -> Any:
    # Unless this is set before the import, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # It would fuse the graph into slower kernels, and keep a plan for each length of text.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
