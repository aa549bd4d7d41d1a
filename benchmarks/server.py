"""`unbarb serve` against another version of it, on one model and in one run.

python benchmarks/server.py RUN COMMENTS.parquet OTHER_CHECKOUT
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from http_load import closed_loop, memory, open_loop, running_server

COMMENTS, SECONDS_OF_OVERLOAD, LARGEST_BYTES = 1000, 15, 20_480


def measure(run: str, texts: list[str], checkout: str | None) -> dict[str, float]:
    started = time.perf_counter()
    with running_server(run, checkout) as server:
        figures = {"seconds to start": time.perf_counter() - started}
        rate, slowest = closed_loop(server, texts, clients=32)
        figures |= {"comments a second": rate, "99th percentile, ms": slowest}

        largest = " ".join(texts).encode()[:LARGEST_BYTES].decode(errors="ignore")
        with ThreadPoolExecutor(1) as pool:
            beside = pool.submit(closed_loop, server, [largest] * 4, clients=2)
            short = open_loop(server, ["Thank you for the help."], rate=10, seconds=5)
            beside.result()
        figures["slowest short one beside the largest, ms"] = max(wait for _, wait in short)

        started = time.perf_counter()
        sent = open_loop(server, texts, 2 * rate, SECONDS_OF_OVERLOAD)
        waits = [wait for outcome, wait in sent if outcome == "200"]
        figures["share of capacity at twice that"] = (
            len(waits) / (time.perf_counter() - started) / rate
        )
        figures["their 99th percentile, ms"] = np.quantile(waits, 0.99)
        return figures | {"GiB": memory(server)}


def main(run: str, comments: str, other: str) -> None:
    texts = list(pd.read_parquet(comments).text.sample(COMMENTS, random_state=0))
    table = pd.DataFrame({"this": measure(run, texts, None), "other": measure(run, texts, other)})
    print(table.assign(ratio=table.this / table.other).round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
